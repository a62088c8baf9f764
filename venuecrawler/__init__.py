"""Find each edition of a conference on the web, and read it."""
