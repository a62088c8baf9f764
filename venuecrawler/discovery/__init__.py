"""What to search for and fetch next, and when to stop."""
