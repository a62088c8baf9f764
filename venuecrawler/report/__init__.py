"""Show editions to people: a timeline page and a calendar."""
