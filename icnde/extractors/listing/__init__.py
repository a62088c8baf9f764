"""Find the repeated records of a listing page."""

from icnde.extractors.listing.finding import RecordList, find_lists
from icnde.extractors.listing.selector import RecordSelector

__all__ = ["RecordList", "RecordSelector", "find_lists"]
