"""Bibliographies in, venues and grades out."""
