"""A second attribute or a note beside the value: `Ian Mahinmi #28 C`, `12. The Long Room`."""

import re

from icnde.clean.annotations import QUANTITIES
from icnde.clean.default import constants, cuts
from icnde.clean.default.column import (
    GLANCE,
    HALF,
    MOST,
    NEARLY_ALL,
    Candidate,
    Column,
    Features,
    share_of,
    share_with_digits,
)
from icnde.clean.default.cuts import CLEAR_MARKS, FEWEST, FOOTNOTES, is_count, kinds_named
from icnde.clean.default.peers import Peers
from icnde.clean.default.vocabulary import VARIANTS, WEEKDAYS, attributes_in, words

# Among fewer titles, a year may be all that tells two apart without the sample showing it.
_THOUSANDS = 1000
_STATES = VARIANTS | WEEKDAYS
_TIME = re.compile(r"\d[:h.]\d\d\b(?![.\d])|\d ?[ap]m\b")
_DATE = re.compile(r"\b(?:19|20)\d\d\b|\d:\d\d|\d \w+ ago\b")
_BETWEEN_ATTRIBUTES = (" | ", " • ", " · ", " - ", " – ", "\n", " by ", " on ")


class Part:
    """The evidence on one way to cut the values."""

    find = staticmethod(cuts.find)

    def __init__(self, candidate: Candidate, peers: Peers) -> None:
        self.candidate, self.peers = candidate, peers

    def signs(self) -> Features:
        candidate = self.candidate
        column, (action, mark) = candidate.column, candidate.rules[-1]
        is_on_all, gain = candidate.share >= NEARLY_ALL, self.peers.gain(candidate)
        is_clear = mark in CLEAR_MARKS or mark in ("({date})", "({year})", "#{count} ")
        removed = [part.strip(" \n()[]|;•·/-–—") for part in candidate.removed[:GLANCE]]
        is_numbering = action == "start" and "{count}" in mark and mark != "{count} "
        return {
            "leaves what other sites have": gain,
            "leaves some of what other sites have": gain > 0 and (is_on_all or is_clear),
            "takes numbers that other sites lack": is_clear
            and self.peers.lack_removed_numbers(candidate),
            "takes a note from an ISBN": candidate.kind == "isbn" and action == "suffix",
            "takes a count of ratings": "rating" in attributes_in(column.field)
            and all(map(is_count, removed)),
            "takes what a twin field is named for": _is_for_twin(candidate),
            "takes what another field holds": mark in ("\n", " | ", " — ", " • ", " · ")
            and action == "from"
            and _is_in_other_field(removed, column),
            "takes a number on a line of its own": mark == "\n"
            and column.annotations.kind_of(removed) == "number"
            and share_with_digits(candidate.rests) < HALF,
            "takes a score from a name": "{score}" in mark and _is_score(candidate),
            "takes the site's name": (action == "through" or mark.endswith("{words}"))
            and share_of(constants.names_site(part, column) for part in removed) >= MOST,
            "takes a date from a name": action == "from"
            and not attributes_in(column.field).isdisjoint(("author", "maker", "place"))
            and _is_dated(removed, candidate.rests),
            "takes a running number": is_numbering
            and is_on_all
            and len(set(candidate.removed)) >= NEARLY_ALL * len(column.values),
            "takes a year from thousands of titles": (action, mark) == ("suffix", "({year})")
            and len(set(column.cells)) >= _THOUSANDS,
            "takes footnote marks": candidate.rules == (FOOTNOTES,)
            and share_of(not rest.islower() or " " in rest for rest in candidate.rests),
            "leaves the kind that the field is for": candidate.kind in kinds_named(column)
            and candidate.kind not in QUANTITIES
            and (action == "keep" or mark in _BETWEEN_ATTRIBUTES),
            "takes a name from a date": mark in _BETWEEN_ATTRIBUTES
            and "date" in attributes_in(column.field)
            and _is_dated(candidate.rests, removed),
            "takes a dateline": mark.startswith("{words}"),
            "takes prose from a category": action in ("from", "suffix")
            and _leaves_category(candidate),
        }

    def doubts(self) -> Features:
        candidate = self.candidate
        column, (action, mark) = candidate.column, candidate.rules[-1]
        is_year = (action, mark) == ("suffix", "({year})")
        return {
            "is missing from some values": ("{score}" not in mark) * (1 - candidate.share),
            "leaves few values": 1 / candidate.variety,
            "makes different titles the same": is_year
            and min(10 * (1 - candidate.variety / len(candidate.before)), 1),
            "splits a measure or range": not (mark.endswith(": ") or "{score}" in mark)
            and _splits_a_measure(candidate),
            "leaves spellings of one name": constants.is_one_name(candidate.after),
            "takes a day, a time or a state": candidate.kind is not None
            and share_of(
                _TIME.search(part) or _STATES.issuperset(words(part))
                for part in candidate.removed[:GLANCE]
            ),
            "takes a scale": mark in (" of ", " out ", " / "),
            "takes the day of a date": "{count}" in mark and column.kind is not None,
            "takes a bare number": mark == "{count} ",
            "takes a year before a name": mark == "{count} "
            and column.annotations.kind_of(list(map(str.strip, candidate.removed))) == "year",
            "cuts a list": action in ("from", "through")
            and share_of(value.count(mark) > 1 for value in candidate.before[:GLANCE]),
            "is in a list": len(column.values) > column.records,
            "is a step of a path": column.holds_paths,
            "is in code": column.code_share,
            "has a twin field": bool(_twins(column)) and not kinds_named(column),
            "has words that other sites keep": self.peers.use_removed_words(candidate),
        }


def _is_score(candidate: Candidate) -> bool:
    """With no star or count beside it, `Acme4.2` has a score only in a field for firms."""
    is_marked = candidate.rules[0].text != "{score}"
    is_name = (
        share_of(len(words(rest)) > 0 and not rest[0].isdigit() for rest in candidate.rests) > MOST
    )
    return is_name and (is_marked or "maker" in attributes_in(candidate.column.field))


def _is_dated(dates: list[str], names: list[str]) -> bool:
    """Whether the first parts are dates in any language, and the others no part of a date."""
    is_plain = (not WEEKDAYS.issuperset(words(name)) and name[:1].isalpha() for name in names)
    has_names = share_of(is_plain) > NEARLY_ALL and share_with_digits(names) < 0.2
    return has_names and share_of(map(_DATE.search, dates)) > NEARLY_ALL


def _twins(column: Column) -> list[Column]:
    """The other fields with the same text, each of which means another part of it."""
    return [c for c in column.site.columns if c is not column and c.texts[:3] == column.texts[:3]]


def _is_for_twin(candidate: Candidate) -> bool:
    """`Tor; 2nd edition (May 1, 2006)` in both `publisher` and `date`."""
    column = candidate.column
    if candidate.rules[-1].action not in ("from", "suffix") or kinds_named(column):
        return False
    is_set_off = candidate.rules[-1].text in CLEAR_MARKS or candidate.rules[-1].action == "suffix"
    return (
        is_set_off
        and any(map(kinds_named, _twins(column)))
        and share_with_digits(column.texts) > NEARLY_ALL
    )


def _is_in_other_field(removed: list[str], column: Column) -> bool:
    others = ({value[:12] for value in c.distinct} for c in column.site.columns if c is not column)
    return any(share_of(part[:12] in starts for part in removed) >= 0.7 for starts in others)


def _leaves_category(candidate: Candidate) -> bool:
    """`R for language` beside a bare `R`."""
    bare = set(candidate.untouched)
    is_grade = "rating" in attributes_in(candidate.column.field) and not candidate.kind
    return (
        len(candidate.before) >= 5 * candidate.variety
        and (is_grade or len(bare.intersection(candidate.after)) >= FEWEST)
        and share_of(rest in bare or (is_grade and rest.isupper()) for rest in candidate.after)
        >= MOST
        and share_of(len(words(part)) > 1 for part in candidate.removed[:GLANCE]) >= HALF
    )


def _splits_a_measure(candidate: Candidate) -> bool:
    """Numbers on both sides belong together: `24 City / 32 Hwy`, `175 lb (79 kg)`, `$5 - $7`."""
    removed = candidate.removed[:GLANCE]
    if candidate.kind in (None, "number", "height", "year", "price"):
        has_numbers = min(share_with_digits(candidate.rests), share_with_digits(removed)) >= MOST
        is_amount = candidate.kind in ("number", "price")
        return (has_numbers or is_amount) and not all(map(is_count, removed))
    other_parts = [part.strip(" ()[]|;/-–—") for part in removed]
    return candidate.column.annotations.kind_of(other_parts) == candidate.kind
