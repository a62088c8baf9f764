"""What a venue's claims add up to: editions, deductions, flags and renames."""

from venuecrawler.history.records import claims_of
from venuecrawler.history.resolution import resolve

__all__ = ["claims_of", "resolve"]
