"""DBLP and Wikidata as witnesses: which series a venue is, and the editions that they list."""
