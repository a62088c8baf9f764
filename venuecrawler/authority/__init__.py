"""Venue records: read, enrich and match."""
