"""Learned rules: kept as JSON, and applied to pages."""
