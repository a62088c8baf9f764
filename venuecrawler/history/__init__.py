"""What a venue's editions say together: numbers, gaps and renames."""
