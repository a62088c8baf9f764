"""One module a field: each lists the mentions that could fill it, with their clues."""
