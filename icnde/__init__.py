"""Extract records from template pages and clean scraped values, with no rules to write.

docs/api.md describes the public names.
"""

from typing import TYPE_CHECKING

from icnde.exports import lazy_exports

if TYPE_CHECKING:
    from icnde.clean import Cleaner
    from icnde.errors import InputError
    from icnde.extractors import Wrapper, WrapperMismatch, learn, load_wrapper, save_wrappers
    from icnde.files import read_records, write_records

__version__ = "0.3.0"
__all__ = [
    "Cleaner",
    "InputError",
    "Wrapper",
    "WrapperMismatch",
    "learn",
    "load_wrapper",
    "read_records",
    "save_wrappers",
    "write_records",
]
__getattr__ = lazy_exports(
    __name__,
    {
        "Cleaner": "icnde.clean",
        "InputError": "icnde.errors",
        "Wrapper": "icnde.extractors",
        "WrapperMismatch": "icnde.extractors",
        "learn": "icnde.extractors",
        "load_wrapper": "icnde.extractors",
        "read_records": "icnde.files",
        "save_wrappers": "icnde.extractors",
        "write_records": "icnde.files",
    },
)
