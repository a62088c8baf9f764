"""The thesis's extraction (section 3.5): one pattern for the name and one for the dates."""

import re
from datetime import date

from venuecrawler.items import Edition, Venue
from venuecrawler.names.years import expand_year
from venuecrawler.page import Page

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_MONTH = "|".join(_MONTHS)
_SUFFIX = r"\s{0,3}(?:st|nd|rd|th)"
# Figure 9: "1st International Conference on Very Large Data Bases (VLDB 2015)".
_NAME = re.compile(
    rf"\b(?:(?P<ordinal>\d{{1,3}}){_SUFFIX}|\d{{4}})\s{{1,3}}"
    r"(?P<title>[a-zA-Z]+\s[a-zA-Z\s\-']{3,200}?)\s{0,3}[(,:–-]\s{0,3}"
    r"\b(?P<acronym>[A-Z]{2,20})[\s']{0,2}(?P<year>\d{4}|\d\d)\b"
)
# Figure 10: "August 31 - September 4, 2015".
_DATES = re.compile(
    rf"({_MONTH})\s{{1,2}}(\d\d?)(?:{_SUFFIX})?\s{{0,3}}(?:to|[-–])\s{{0,3}}"
    rf"({_MONTH})?\s{{0,2}}(\d\d?)(?:{_SUFFIX})?\s{{0,3}},?\s(\d{{4}}|\d\d)\b"
)


def read_edition(page: Page, year: int | None, venue: Venue | None) -> Edition:
    """Return each pattern's first match in the edition's year; a numbered name comes first."""
    edition = Edition(year=year, url=page.url)
    if venue:
        edition.venue_id, edition.venue = venue.id, venue.label
    text = f"{page.title}\n{page.text}"
    _read_name(edition, text)
    if venue and not edition.acronym:
        _find_listed_acronym(edition, text, venue)
    _read_dates(edition, text)
    return edition


def _read_name(edition: Edition, text: str) -> None:
    for match in sorted(_NAME.finditer(text), key=lambda found: not found["ordinal"]):
        if edition.year in (None, expand_year(match["year"])):
            edition.year = expand_year(match["year"])
            edition.ordinal = int(match["ordinal"]) if match["ordinal"] else None
            edition.title, edition.acronym = " ".join(match["title"].split()), match["acronym"]
            _cite(edition, match, *(f for f in ("ordinal", "title", "acronym") if match[f]))
            return


def _find_listed_acronym(edition: Edition, text: str, venue: Venue) -> None:
    """Which of its names a page goes by is how the thesis dates a rename (section 3.7)."""
    listed = "|".join(map(re.escape, (*venue.acronyms, *venue.former_acronyms)))
    year = str(edition.year)
    if listed and (match := re.search(rf"\b({listed})[\s'-]{{0,2}}(?:{year}|{year[2:]})\b", text)):
        edition.acronym = match[1]
        _cite(edition, match, "acronym")


def _read_dates(edition: Edition, text: str) -> None:
    for match in _DATES.finditer(text):
        year = expand_year(match[5])
        try:
            start = date(year, _MONTHS.index(match[1]) + 1, int(match[2]))
            end = date(year, _MONTHS.index(match[3] or match[1]) + 1, int(match[4]))
        except ValueError:
            continue
        if edition.year in (None, year) and start <= end:
            edition.year = year
            edition.start_date, edition.end_date = start.isoformat(), end.isoformat()
            _cite(edition, match, "start_date", "end_date")
            return


def _cite(edition: Edition, match: re.Match[str], *fields: str) -> None:
    edition.evidence |= dict.fromkeys(fields, " ".join(match[0].split()))
