"""Decide which page is an edition's official one."""
