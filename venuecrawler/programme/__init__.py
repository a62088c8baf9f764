"""An edition's papers and deadlines: which pages to open, and what they claim."""
