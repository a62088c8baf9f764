"""Facts read from a parsed page: plain functions that fetch nothing."""
