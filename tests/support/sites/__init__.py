"""Invented sites with their true records: one for each way in which pages are built.

The extractor is tested on them, and its weights are fitted on them beside the labelled real sites.
"""

from tests.support.sites import details, listings  # noqa: F401
from tests.support.sites.building import SITES, InventedSite

__all__ = ["SITES", "InventedSite"]
