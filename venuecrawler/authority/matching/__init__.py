"""Resolve the venue strings of citations against an authority file."""
