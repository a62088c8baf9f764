"""Find each edition of a conference on the web, and read it.

docs/api.md describes the public names.
"""

from typing import TYPE_CHECKING

from icnde import __version__
from icnde.exports import lazy_exports

if TYPE_CHECKING:
    from icnde.errors import InputError
    from venuecrawler.api import CrawlError, find_editions
    from venuecrawler.authority.lists import read_venues
    from venuecrawler.authority.readers.editions import read_editions
    from venuecrawler.citations.matcher import Matcher
    from venuecrawler.extract.edition import read_edition
    from venuecrawler.history import claims_of, resolve
    from venuecrawler.items import Claim, Edition, Venue
    from venuecrawler.page import parse_page
    from venuecrawler.spiders.venues import VenuesSpider

__all__ = [
    "Claim",
    "CrawlError",
    "Edition",
    "InputError",
    "Matcher",
    "Venue",
    "VenuesSpider",
    "__version__",
    "claims_of",
    "find_editions",
    "parse_page",
    "read_edition",
    "read_editions",
    "read_venues",
    "resolve",
]
__getattr__ = lazy_exports(
    __name__,
    {
        "Claim": "venuecrawler.items",
        "CrawlError": "venuecrawler.api",
        "Edition": "venuecrawler.items",
        "InputError": "icnde.errors",
        "Matcher": "venuecrawler.citations.matcher",
        "Venue": "venuecrawler.items",
        "VenuesSpider": "venuecrawler.spiders.venues",
        "claims_of": "venuecrawler.history",
        "find_editions": "venuecrawler.api",
        "parse_page": "venuecrawler.page",
        "read_edition": "venuecrawler.extract.edition",
        "read_editions": "venuecrawler.authority.readers.editions",
        "read_venues": "venuecrawler.authority.lists",
        "resolve": "venuecrawler.history",
    },
)
