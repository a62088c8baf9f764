"""Words, years and sponsors, as every package compares them."""
