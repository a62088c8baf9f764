"""Write an enriched authority file, keeping all that the user had in it."""
