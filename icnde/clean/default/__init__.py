"""The default method. Each module looks for one kind of noise; `method` runs them in turn."""
