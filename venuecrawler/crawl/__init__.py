"""One run: its arguments, sources, plan and reports."""
