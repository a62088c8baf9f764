"""WARC and WACZ files as a searchable stand-in for the web."""
