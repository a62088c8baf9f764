"""Match entries against several lists at once, each perhaps in editions of several years."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from icnde.errors import InputError
from venuecrawler.authority.lists import read_venues
from venuecrawler.citations.entry import Entry, Match
from venuecrawler.citations.matcher import Matcher
from venuecrawler.items import Venue
from venuecrawler.names.folding import words
from venuecrawler.names.years import YEAR
from venuecrawler.weights import Fitted

_LABELLED = re.compile(r"([^\W\d][\w -]*)(?::(\d{4}))?=(.+)")
# Words of a file's name that do not say whose list it is.
_ANY_LIST = frozenset("all list lists conf conferences journals rank ranking rankings".split())


class ListFile(NamedTuple):
    """One file. `year` is the first in which its grades are in force."""

    path: str
    name: str
    is_named: bool
    year: int | None
    venues: list[Venue]


def read_list(argument: str, columns: Mapping[str, str] = {}) -> ListFile:
    """Read `FILE`, `NAME=FILE` or `NAME:YEAR=FILE`. The file's name gives what is left out."""
    label = None if Path(argument).exists() else _LABELLED.fullmatch(argument)
    path = label[3] if label else argument
    stem = Path(path.removesuffix(".gz")).stem
    year = YEAR.search(label[2] if label and label[2] else stem)
    name = label[1] if label else stem
    return ListFile(path, name, bool(label), year and int(year[0]), read_venues(path, columns))


class Ranking:
    """A list in one or more editions, oldest first."""

    def __init__(self, files: list[ListFile], others: Sequence[ListFile], model: Fitted) -> None:
        self.files = sorted(files, key=lambda file: file.year or 0)
        years = [file.year for file in files]
        if len(files) > 1 and (None in years or len(set(years)) < len(years)):
            raise InputError(
                f"{' and '.join(file.path for file in files)} are both called {files[0].name}: "
                "write NAME=FILE for different lists, or NAME:YEAR=FILE for editions of one"
            )
        first = self.files[0]
        self.name = first.name if first.is_named or not files[1:] else _shared_word(*files[:2])
        graded = (name for file in files for venue in file.venues for name in venue.grades)
        #: The names of its grades. Those of editions lose their years, so that they line up.
        self.grade_names = list(dict.fromkeys(map(self._grade_name, dict.fromkeys(graded))))
        self._matchers = [
            Matcher(
                file.venues,
                model=model,
                others=[venue for other in others if other is not file for venue in other.venues],
            )
            for file in self.files
        ]

    def in_force(self, year: int | None) -> int:
        """Return the position of a year's edition: the first if none is older, None's the last."""
        older = [n for n, file in enumerate(self.files) if not year or (file.year or 0) <= year]
        return max(older, default=0)

    def match(self, entry: Entry) -> tuple[Match, ListFile]:
        """Return the answer by the edition in force in the entry's year, and that edition."""
        position = self.in_force(entry.year)
        found = self._matchers[position].match_entry(entry)
        if found.year and self.in_force(found.year) != position:
            position = self.in_force(found.year)
            found = self._matchers[position].match_entry(entry)
        return found, self.files[position]

    def with_own_grade_names(self, found: Match) -> Match:
        """Return the answer with its grades under the names in `grade_names`."""
        if len(self.files) == 1:
            return found
        return replace(found, grades={self._grade_name(n): g for n, g in found.grades.items()})

    def _grade_name(self, name: str) -> str:
        return _undated(name) if self.files[1:] else name


def rankings_of(files: Sequence[ListFile], model: Fitted) -> list[Ranking]:
    """Group the files that are editions of one list."""
    groups: list[list[ListFile]] = []
    for file in files:
        if group := next((group for group in groups if _are_editions(group[0], file)), None):
            group.append(file)
        else:
            groups.append([file])
    return [Ranking(group, files, model) for group in groups]


def _are_editions(one: ListFile, other: ListFile) -> bool:
    """Whether two files have one name, or else share a word of it and a grade, in other years."""
    if one.is_named or other.is_named or one.name == other.name:
        return one.name == other.name
    grades, kinds = (
        [{key for venue in file.venues for key in keys(venue)} for file in (one, other)]
        for keys in (lambda v: map(_undated, v.grades), lambda v: [v.is_periodical])
    )
    is_dated = one.year and other.year and one.year != other.year
    is_alike = grades[0] & grades[1] and kinds[0] & kinds[1] and _shared_word(one, other)
    return bool(is_dated and is_alike)


def _shared_word(one: ListFile, other: ListFile) -> str:
    """Return the longest word that both names have; `CORE2021` and `ICORE2026` have `core`."""
    ours, theirs = (set(words(YEAR.sub(" ", file.name))) - _ANY_LIST for file in (one, other))
    shared = [min(a, b, key=len) for a in ours for b in theirs if a.endswith(b) or b.endswith(a)]
    return max(sorted(word for word in shared if len(word) > 2), key=len, default="")


def _undated(name: str) -> str:
    return "_".join(words(YEAR.sub(" ", name))) or name
