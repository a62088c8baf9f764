"""Settle a name that several venues share, by the year and edition number in the string."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from venuecrawler.authority.names import name_key
from venuecrawler.extract.ordinals import find_ordinals
from venuecrawler.items import Edition, Venue
from venuecrawler.names.years import expand_year

# A number that is one end of a range, or follows a full stop, is a page or part of a DOI.
_FULL_YEAR = re.compile(r"(?<![\d./])(?<!\d-)(?<!--)(?:19[4-9]|20[0-4])\d(?!\d|[-–]+\d{3})")
_SHORT_YEAR = re.compile(r"(?:['’`] ?|(?<=[A-Z]{2})[- ]?)(\d\d)(?!\w)")
# Few series meet less often than every other year.
_LONGEST_INTERVAL = 2


class When(NamedTuple):
    year: int | None
    ordinal: int | None


class Fit(IntEnum):
    CONTRADICTED = 0
    NOT_SEEN = 1
    UNKNOWN = 2
    SEEN = 3
    CONFIRMED = 4


def read_when(text: str, year: int | None) -> When:
    """The year in the string goes before `year`, which may be that of a late printing."""
    if full := _FULL_YEAR.search(text):
        year = int(full[0])
    elif short := _SHORT_YEAR.search(text):
        year = expand_year(short[1])
    return When(year, next((o.number for o in find_ordinals(text, 0, len(text))), None))


def survivors(fits: Sequence[Fit]) -> list[bool]:
    """Which candidates remain. A venue that was never crawled yields only to proof."""
    best = max(fits)
    if best == Fit.SEEN:
        return [fit >= Fit.UNKNOWN for fit in fits]
    if best == Fit.UNKNOWN:
        return [fit >= Fit.NOT_SEEN for fit in fits]
    return [fit == best for fit in fits]


def fit(venue: Venue, when: When, text: str) -> Fit:
    """How well the venue's history agrees with a string that names it."""
    editions = [edition for edition in venue.editions if edition.year]
    if not editions or when == (None, None):
        return Fit.UNKNOWN
    if when.year:
        meant = next((edition for edition in editions if edition.year == when.year), None)
    else:
        meant = next((edition for edition in editions if edition.ordinal == when.ordinal), None)
    if meant is None:
        return Fit.CONTRADICTED if _is_impossible(when, editions) else Fit.NOT_SEEN
    if _had_other_name(meant, editions, name_key(text)):
        return Fit.CONTRADICTED
    if when.year and when.ordinal and meant.ordinal:
        return Fit.CONFIRMED if when.ordinal == meant.ordinal else Fit.CONTRADICTED
    return Fit.SEEN


def _is_impossible(when: When, editions: Sequence[Edition]) -> bool:
    """Whether the numbered editions leave no room for the one in the string."""
    numbered = [(e.year, e.ordinal) for e in editions if e.year and e.ordinal]
    if not numbered or not when.year:
        return False
    before = max((pair for pair in numbered if pair[0] < when.year), default=None)
    after = min((pair for pair in numbered if pair[0] > when.year), default=None)
    lowest, highest = before[1] + 1 if before else 1, after[1] - 1 if after else 9999
    if after and not before and after[0] - when.year > highest * _LONGEST_INTERVAL:
        return True
    return lowest > highest or (when.ordinal is not None and not lowest <= when.ordinal <= highest)


def _had_other_name(meant: Edition, editions: Sequence[Edition], typed: str) -> bool:
    """Whether the string has a name of the venue's other years, and none of this one's."""

    def is_named(edition: Edition) -> bool:
        return any(name and name_key(name) in typed for name in (edition.acronym, edition.title))

    return bool(meant.acronym) and not is_named(meant) and any(map(is_named, editions))
