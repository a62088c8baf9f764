"""Dates and date ranges, as people write them."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise, zip_longest
from typing import NamedTuple

from venuecrawler.extract.tables import MONTHS, WEEKDAYS, any_of
from venuecrawler.names.folding import fold
from venuecrawler.names.years import expand_year

LONGEST_RANGE_DAYS = 45
# "Between March 30 and April 3" is one range; days further apart are two dates.
_LONGEST_PAIR = 7


class DateRange(NamedTuple):
    """A single day has `start == end`. `span` is its place in the text."""

    start: date
    end: date
    span: tuple[int, int]
    states_year: bool


class _Days(NamedTuple):
    """Days of one month: a whole range, or one end of a range across months."""

    year: int | None
    month: int
    first: int
    last: int
    span: tuple[int, int]


# Month names are first overwritten with private characters, one for each month, so that one short
# grammar serves every language.
_MASK = 0xE000
_CALENDAR_WORD = re.compile(rf"(?<![a-z]){any_of(w[:3] for w in (*MONTHS, *WEEKDAYS))}[a-z]*")
_EVERYDAY_WORDS = frozenset(["may", "march", "out", "set", "ago", "gen", "mag", "sett", "mars"])
_MONTH = r"[\ue001-\ue00c]++"
_GAP = r"[ ,.]{0,14}+"
_DAY = r"[0-3]?\d(?!\d|[:h]\d| ?[ap]\.?m\b)(?: ?(?:st|nd|rd|th|er)(?![a-z])|[o°](?![a-z]))?+"
_WORD_TO = r"to|through|thru|until|till|and|al?|au|ate|as?|hasta|e|y|et|und|bis|zum|tot"
_TO = rf"{_GAP}\n?(?:-++|[&/~+]|(?:{_WORD_TO})(?![a-z]))(?: ?(?:the|el|le|zum) )?\n?{_GAP}"
_YEAR = rf"(?:{_GAP}(?:del? |of |[-/] ?|\n)?((?:19|20)\d\d(?!\d|[:/]\d))|,? ?'(\d\d)\b)?"
_DAY_LIST = rf"{_DAY}(?:(?:{_TO}|, ?){_DAY}){{0,6}}"
_DAY_FIRST = (
    rf"(?<![\w:'])({_DAY_LIST})[ ,.-]{{0,3}}(?:of |de )?({_MONTH})"
    rf"(?!\.? {_DAY}(?:{_TO}\d|{_GAP}\d{{4}})){_YEAR}"
)
_MONTH_FIRST = (
    rf"({_MONTH})[ ,.]{{0,7}}+(?:the )?"
    rf"({_DAY}(?:(?:{_TO}|, ?){_DAY}(?! (?:of )?{_MONTH}(?! ?\d\d?\b))){{0,6}}){_YEAR}"
)
_NAMED = re.compile(rf"(?=[\d\ue001-\ue00c])(?:{_DAY_FIRST}|{_MONTH_FIRST})")
_YEAR_FIRST = re.compile(
    r"((?:19|20)\d\d)(?:[-/.]| ?年 ?)([01]?\d)(?:[-/.]| ?月 ?)([0-3]?\d)(?!\d)日?"
    r"(?: ?[-~至] ?([0-3]?\d)(?![\d:./月-])日?)?"
)
_YEAR_LAST = re.compile(
    r"(\d(?<![\d./]\d)\d?)(?:\.? ?(?:-|a|bis) ?(\d\d?))?([./])(\d\d?)\3 ?((?:19|20)\d\d)(?!\d)"
)
# One end of a range that leaves its year to the other: "30.09.-" and "-7月2日".
_OPENING_DAY = re.compile(
    r"(\d(?<![\d./]\d)\d?)[./](\d\d?)\.?(?= ?(?:-|a|bis) ?\d\d?[./]\d\d?[./]\d{4})"
)
_CLOSING_DAY = re.compile(r"(\d(?<![\d年]\d)\d?)月(\d\d?)日")
_YEAR_BEFORE = re.compile(r"(?<![\d-])((?:19|20)\d\d),? \Z")
_AND = re.compile(r"&|\b(?:and|e|y|et|und)\b")
_EMPTY_BRACKETS = re.compile(r"\( {3,10}\.?\)")
_JOINS = re.compile(_TO)
_NUMBER = re.compile(r"\d+")


def find_dates(text: str, year: int | None) -> list[DateRange]:
    """Return each date or range in order. One with no year takes `year`, or is skipped."""
    masked = _CALENDAR_WORD.sub(_mask, fold(text))
    masked = _EMPTY_BRACKETS.sub(lambda brackets: " " * len(brackets[0]), masked)
    parts = sorted([*_named(masked, text), *_numeric(masked)], key=lambda days: days.span)
    ranges: list[DateRange] = []
    for first, following in zip_longest(parts, parts[1:]):
        if ranges and first.span[0] < ranges[-1].span[1]:
            continue
        before = _YEAR_BEFORE.search(masked, max(0, first.span[0] - 6), first.span[0])
        assumed = int(before[1]) if before else year
        joined = following and _joined(masked, first, following, assumed)
        if found := joined or _range(first, first, assumed):
            ranges.append(found)
    return ranges


def _joined(masked: str, first: _Days, last: _Days, year: int | None) -> DateRange | None:
    link = _JOINS.fullmatch(masked, first.span[1], last.span[0])
    found = _range(first, last, year) if link else None
    if link and found and _AND.search(link[0]) and (found.end - found.start).days > _LONGEST_PAIR:
        return None
    return found


def _mask(word: re.Match[str]) -> str:
    if month := MONTHS.get(word[0]):
        return chr(_MASK + month) * len(word[0])
    return " " * len(word[0]) if word[0] in WEEKDAYS else word[0]


def _named(masked: str, text: str) -> Iterator[_Days]:
    for match in _NAMED.finditer(masked):
        day_group, month_group, year_group = (1, 2, 3) if match[1] else (6, 5, 7)
        full_year, short_year = match.group(year_group, year_group + 1)
        year = int(full_year) if full_year else expand_year(short_year) if short_year else None
        if year is None and text[slice(*match.span(month_group))] in _EVERYDAY_WORDS:
            continue
        days = [int(day) for day in _NUMBER.findall(match[day_group])]
        is_list = len(days) > 2 or re.search(r"\d\w*, ?\d", match[day_group])
        if is_list and any(later - day != 1 for day, later in pairwise(days)):
            # A stray number stands on the side away from the month.
            pair = 1 if len(days) == 2 else 2
            days = days[-pair:] if match[1] else days[:pair]
        yield _Days(year, ord(match[month_group][0]) - _MASK, days[0], days[-1], match.span())


def _numeric(masked: str) -> Iterator[_Days]:
    for match in _YEAR_FIRST.finditer(masked):
        year, month, day = map(int, match.group(1, 2, 3))
        yield _Days(year, month, day, int(match[4] or day), match.span())
    for match in _YEAR_LAST.finditer(masked):
        first, last, month = int(match[1]), int(match[2] or match[1]), int(match[4])
        if match[3] == "." or match[2] or first > 12 or first == month:
            yield _Days(int(match[5]), month, first, last, match.span())
        elif month > 12:
            yield _Days(int(match[5]), first, month, month, match.span())
    for match in _OPENING_DAY.finditer(masked):
        yield _Days(None, int(match[2]), int(match[1]), int(match[1]), match.span())
    for match in _CLOSING_DAY.finditer(masked) if "月" in masked else ():
        yield _Days(None, int(match[1]), int(match[2]), int(match[2]), match.span())


def _range(first: _Days, last: _Days, default_year: int | None) -> DateRange | None:
    wraps = first.month > last.month
    start_year = first.year or (last.year - wraps if last.year else default_year)
    if start_year is None:
        return None
    try:
        start = date(start_year, first.month, first.first)
        end = date(last.year or start_year + wraps, last.month, last.last)
    except ValueError:
        return None
    if not 0 <= (end - start).days <= LONGEST_RANGE_DAYS:
        return None
    return DateRange(start, end, (first.span[0], last.span[1]), bool(first.year or last.year))
