"""An edition's name, split into its parts."""

import re
from typing import NamedTuple

from venuecrawler.extract.acronyms import Acronym, find_acronyms
from venuecrawler.extract.ordinals import find_ordinals
from venuecrawler.extract.titles import Title, find_titles
from venuecrawler.names.acronyms import has_acronym_shape
from venuecrawler.names.vocabulary import is_sponsor
from venuecrawler.names.years import YEAR

LONGEST_HEADING = 1000
_SPONSORED = re.compile(r"(?:ACM|IEEE|USENIX) $")
_HOSTED = re.compile(r"(?:\b(?:at|with)(?: the)?|@) ?$")


class Heading(NamedTuple):
    ordinal: int | None
    title: str | None
    acronym: str | None
    year: int | None


def parse_heading(text: str) -> Heading:
    """Split a name such as "The 9th Workshop on Slow Sorting (WSS'18)"."""
    text = text[:LONGEST_HEADING]
    events = find_titles(text)
    title = _likeliest(events[0]) if events else None
    acronym = max(find_acronyms(text), key=lambda a: _merit(text, a), default=None)
    if acronym and _merit(text, acronym) < 0:
        acronym = None
    written = YEAR.search(text)
    year = acronym.year if acronym else None
    if written and not (year and str(year) in text):
        year = int(written[0])
    return Heading(_ordinal(text, title), title.text if title else None, _name(text, acronym), year)


def _likeliest(readings: list[Title]) -> Title:
    return next(
        (title for title in readings if title.closing not in ("link", "lower")), readings[0]
    )


def _ordinal(text: str, title: Title | None) -> int | None:
    for ordinal in find_ordinals(text, 0, title.span[1] if title else len(text)):
        following = text[ordinal.span[1] :]
        if re.match(r"\s+(?!anniversary|birthday)\w", following, re.I):
            return ordinal.number
    return None


def _merit(text: str, acronym: Acronym) -> int:
    start, end = acronym.span
    is_shaped = has_acronym_shape(acronym.text)
    before = _SPONSORED.sub("", text[:start]).strip()
    stands_apart = not before or before[-1] in "(,.:|-–—["
    if not (is_shaped or stands_apart):
        return -1
    return (
        4 * (acronym.in_brackets or text[start - 1 : start] == "(")
        + 2 * bool(acronym.year)
        + is_shaped
        + stands_apart
        - 3 * bool(_HOSTED.search(text, 0, start))
        - 3 * (is_sponsor(acronym.text) and not acronym.year and text[end : end + 1] != ")")
    )


def _name(text: str, acronym: Acronym | None) -> str | None:
    if acronym is None:
        return None
    sponsor = _SPONSORED.match(text[: acronym.span[0]])
    return sponsor[0] + acronym.text if sponsor and acronym.year else acronym.text
