"""Dates and date ranges, as people write them."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise, zip_longest
from typing import NamedTuple

from venuecrawler.extract.numeric_dates import Days, numeric_days
from venuecrawler.extract.tables import HAS_CJK, MONTHS, WEEKDAYS, any_of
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


# Month names are first overwritten with private characters, one for each month, so that one short
# grammar serves every language.
_MASK = 0xE000
_CALENDAR_WORD = re.compile(
    rf"(?<![^\W\d]){any_of(word[:3] for word in (*MONTHS, *WEEKDAYS))}[a-zа-яα-ωіє]*"
)
_EVERYDAY_WORDS = frozenset("may march out set ago gen mag sett mars mart".split())
# A weekday or an hour says nothing about the day: "(Mon)", "Mi.,", "(水)", "@ 9:00 am".
_ASIDE = re.compile(
    r"\( {3,10}(?:\.|-feira)?\)|-feira"
    r"|\b(?:mo|di|mi|do|fr|sa|so|lun|mer|jeu|ven|sam|dim)[.,]+(?= \d)"
    r"|(?:@ |at )?\d(?<![\d:]\d)\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m)(?= ?[-~→]| to )"
)
_ASIAN_WEEKDAY = re.compile(
    r"\((?:星期|周|週)?[月火水木金土日월화수목금토일一二三四五六天](?:曜日|요일|・祝)?\)|\w(?:曜日|요일)|星期\w"
)
_MONTH = r"[\ue001-\ue00c]++"
_GAP = r"[ ,.]{0,30}+"
_DAY = r"[0-3]?\d(?!\d|[:h]\d| ?[ap]\.?m\b)(?: ?(?:st|nd|rd|th|er)(?![a-z])|[o°](?![a-z]))?+"
_WORD_TO = (
    "to|through|thru|until|till|and|all'|al?|au|ate|as?|hasta|e|y|et|und|bis|tot|t/m|do|по|до|и"
)
_SIGN_TO = "-++|[&/~+→至到、・]|から|부터"
_TO = rf"{_GAP}\n?(?:{_SIGN_TO}|(?:{_WORD_TO})(?![a-zа-я]))(?: ?(?:to|the|el|le|zum) )?\n?{_GAP}"
_YEAR = (
    rf"(?:{_GAP}(?:del? |of |[-/|] ?|\n|\n\n(?=\d{{4}}\n))?((?:19|20)\d\d(?!\d|[:/]\d))"
    r"|,? ?'(\d\d)\b)?"
)
_DAY_LIST = rf"{_DAY}(?:(?:{_TO}|, ?){_DAY}){{0,6}}"
# A banner stacks the days, the month and the year.
_STACKED = rf"\n\n?(?={_MONTH}\.?(?:,? \d{{4}})?\n)"
_DAY_FIRST = (
    rf"(?<![\w:])(?<![^l]')({_DAY_LIST})(?:[ ,.-]{{0,20}}+(?:of |de |d')?|{_STACKED})({_MONTH})"
    rf"(?!\.? {_DAY}(?:{_TO}\d|{_GAP}\d{{4}})){_YEAR}"
)
_MONTH_FIRST = (
    rf"({_MONTH})(?:[ ,.]{{0,7}}+(?:the )?|\n\n?(?=\d\d? ?- ?\d\d?(?:, \d{{4}})?\n))"
    rf"({_DAY}(?:(?:{_TO}|, ?){_DAY}(?! (?:of )?{_MONTH}(?! ?\d\d?\b))){{0,6}}){_YEAR}"
)
_NAMED = re.compile(rf"(?=[\d\ue001-\ue00c])(?:{_DAY_FIRST}|{_MONTH_FIRST})")
_YEAR_BEFORE = re.compile(r"(?<![\d-])((?:19|20)\d\d),? \Z")
_AND = re.compile(r"&|\b(?:and|e|y|et|und)\b")
_JOINS = re.compile(rf"{_TO}|\s+(?:ends?|until)(?: date| on)?:?\s+")
_NUMBER = re.compile(r"\d+")


def find_dates(text: str, year: int | None) -> list[DateRange]:
    """Return each date or range in order. One with no year takes `year`, or is skipped."""
    masked = _CALENDAR_WORD.sub(_mask, fold(text))
    masked = _ASIDE.sub(_blank, masked)
    if not masked.isascii() and HAS_CJK.search(text):
        masked = _ASIAN_WEEKDAY.sub(_blank, masked)
    parts = sorted([*_named(masked, text), *numeric_days(masked)], key=lambda days: days.span)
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


def _joined(masked: str, first: Days, last: Days, year: int | None) -> DateRange | None:
    link = _JOINS.fullmatch(masked, first.span[1], last.span[0])
    found = _range(first, last, year) if link else None
    if link and found and _AND.search(link[0]) and (found.end - found.start).days > _LONGEST_PAIR:
        return None
    return found


def _blank(aside: re.Match[str]) -> str:
    return " " * len(aside[0])


def _mask(word: re.Match[str]) -> str:
    if month := MONTHS.get(word[0]):
        return chr(_MASK + month) * len(word[0])
    return " " * len(word[0]) if word[0] in WEEKDAYS else word[0]


def _named(masked: str, text: str) -> Iterator[Days]:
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
        yield Days(year, ord(match[month_group][0]) - _MASK, days[0], days[-1], match.span())


def _range(first: Days, last: Days, default_year: int | None) -> DateRange | None:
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
