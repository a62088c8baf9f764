"""Classification by content (section 3.4): where a page mentions the venue and the year."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from venuecrawler.items import Venue
from venuecrawler.page import Page

CONTENT_CHARACTERS = 2000
LETTER = r"[^\W\d_]"
SEPARATOR = r"[\W_]"
NOTHING = r"(?!)"
NUMBER = re.compile(r"\d+")


class Signals(NamedTuple):
    year_in_url: bool
    year_in_title: bool
    acronym_in_url: bool
    acronym_in_title: bool
    title_in_text: bool
    year_in_text: bool

    @property
    def has_year_and_name(self) -> bool:
        dated = self.year_in_url or self.year_in_title or self.year_in_text
        return dated and (self.acronym_in_url or self.acronym_in_title or self.title_in_text)


def content_signals(
    venue: Venue, year: int, page: Page, characters: int = CONTENT_CHARACTERS
) -> Signals:
    """The six signals, for any of the venue's current or former names."""
    acronym, title, short_year = _patterns(venue)
    url, heading = unquote(page.url).lower(), page.title.lower()
    text = page.text[:characters].lower()

    def has_full_year(place: str) -> bool:
        # The plain search is the quick way to rule out most pages.
        return str(year) in place and str(year) in NUMBER.findall(place)

    def has_year(place: str) -> bool:
        return has_full_year(place) or f"{year % 100:02}" in short_year.findall(place)

    return Signals(
        year_in_url=has_year(url),
        year_in_title=has_year(heading),
        acronym_in_url=bool(acronym.search(url)),
        acronym_in_title=bool(acronym.search(heading)),
        title_in_text=bool(title.search(text)),
        year_in_text=has_full_year(text),
    )


@lru_cache(maxsize=256)
def _patterns(venue: Venue) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """An acronym as a word of its own, a title term by term, and the 09 of `ICFP'09`."""
    acronym = _any_of(venue.acronyms + venue.former_acronyms, f"{SEPARATOR}{{0,3}}")
    title = _any_of(venue.titles + venue.former_titles, f"{SEPARATOR}++")
    return (
        re.compile(rf"(?<!{LETTER})(?:{acronym})(?!{LETTER})"),
        re.compile(rf"(?<!{LETTER})(?:{title})(?!{LETTER})"),
        re.compile(rf"(?<!{LETTER})(?:{acronym})[ '’_-]{{0,2}}(\d\d)(?!\d)"),
    )


def _any_of(names: Iterable[str], between_terms: str) -> str:
    spellings = (between_terms.join(re.findall(r"[^\W_]+", name.lower())) for name in names)
    return "|".join(filter(None, spellings)) or NOTHING
