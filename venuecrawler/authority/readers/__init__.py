"""Read venue lists, editions and citations, as people keep them."""
