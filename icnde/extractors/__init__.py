"""Turn pages of one template into records. See docs/extraction.md."""

from icnde.extractors.extraction import Extraction, apply_wrappers, extract_sites, learn
from icnde.extractors.sources import find_sites
from icnde.extractors.wrappers.storage import load_wrapper, load_wrappers, save_wrappers
from icnde.extractors.wrappers.wrapper import Wrapper, WrapperMismatch

__all__ = [
    "Extraction",
    "Wrapper",
    "WrapperMismatch",
    "apply_wrappers",
    "extract_sites",
    "find_sites",
    "learn",
    "load_wrapper",
    "load_wrappers",
    "save_wrappers",
]
