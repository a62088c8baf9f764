"""What a venue's name is: one vocabulary, one test of an acronym, one comparison of titles."""
