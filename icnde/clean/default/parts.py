"""A second attribute or a note beside the value: `Ian Mahinmi #28 C`, `12. The Long Room`."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from icnde.clean.annotations import QUANTITIES
from icnde.clean.default import constants
from icnde.clean.default.column import (
    GLANCE,
    Candidate,
    Column,
    Features,
    share_of,
    share_with_digits,
)
from icnde.clean.default.constants import kinds_named, plenty
from icnde.clean.default.peers import Peers
from icnde.clean.default.vocabulary import COUNTED, VARIANTS, attributes_in, words
from icnde.clean.rules import Rule, placeholders

_COMMON = 0.25
_FEWEST = 3
_MAX_NOTES = 8
# Among fewer titles, a year may be all that tells two apart without the sample showing it.
_THOUSANDS = 1000
_CLEAR_MARKS = (" | ", "; ", " #", " • ", " · ", "\n")
_DASHES = (" - ", " – ", " — ", " / ")
_NOTE = re.compile(r"(?<=.)(?:\([^(){}]+\)|\[[^][{}]+\])\Z")
_NUMBERING = re.compile(r"(?m)^(#?)\d{1,4}(\. ?|\) | - |、| )(?=[^\W\da-z])")
_JOINING_WORD = re.compile(r"(?<=[^\s,]) [a-z]{2,12}(?= )|(?: [|/•·]|[,;])? [^\W\d_]{2,20}:(?= )")
_DATELINE = re.compile(
    r"[^\n]{0,40}?(\w+\.(?i:com|co|id|net)\b|\([A-Z]\w+\))[^\n]{0,30}?([-–—]+)\s"
)
_COUNTED = re.compile(r"\d( [^\W\d]+)\Z")
_TIME = re.compile(r"\d[:h.]\d\d\b(?![.\d])|\d ?[ap]m\b")
_FOOTNOTE = re.compile(r"\[\d{1,3}\]")
_FOOTNOTES = Rule("suffix", "[{count}]")


def find(column: Column, peers: Peers) -> Iterator[Candidate]:
    if any(value[-1] == "]" and _FOOTNOTE.search(value[-6:]) for value in column.distinct):
        yield column.try_out(_FOOTNOTES)
    if len(column.distinct) < _FEWEST:
        return
    is_prose = constants.is_prose(column.distinct[:GLANCE]) > 0.5 and len(column.values[0]) > 300
    for rules in _datelines(column) if is_prose else _cuts(column, peers):
        if rules:
            yield column.try_out(*rules)


def _datelines(column: Column) -> Iterator[list[Rule]]:
    """`LYON (Agency) - ` before a news story."""
    found = [line for value in column.distinct if (line := _DATELINE.match(value))]
    for source, count in Counter(line[1] for line in found).most_common(1):
        dashes = dict.fromkeys(line[2] for line in found)
        if count >= _COMMON * len(column.distinct):
            yield [Rule("start", f"{{words}}{source}{{words}}{dash} ") for dash in dashes]


def _cuts(column: Column, peers: Peers) -> Iterator[list[Rule]]:
    """Each way to cut the values at something that many of them hold."""
    values = column.distinct[: 2 * GLANCE]
    needed = max(_COMMON * len(values), _FEWEST)
    yield from _cuts_at_notes(column, values, needed)
    text = "\n".join(value.replace("\n", "\r") for value in values)
    if not any(mark in text for mark in " .\r、"):
        return
    for sign, stop in _usual(_NUMBERING, text, needed):
        yield [Rule("start", f"{sign}{{count}}{stop}")]
    if "rating" in attributes_in(column.field):
        counted = dict.fromkeys(found[1] for v in values if (found := _COUNTED.search(v[-30:])))
        yield [Rule("end", "{number}" + word) for word in counted if _is_count("0" + word)]
    if text.count("★") >= needed:
        yield [Rule("end", "{number} ★")]
    marks = [m for m in _CLEAR_MARKS + _DASHES if text.count(m.replace("\n", "\r")) >= needed]
    if peers.columns or kinds_named(column):
        marks += [word + " " for word in _usual(_JOINING_WORD, text, needed)]
    openings = list(constants.shared_starts(column))[:1] if marks and peers.columns else []
    for mark in marks:
        yield [Rule("from", mark)]
        yield from ([Rule("start", opening), Rule("from", mark)] for opening in openings)
        if mark != " #":
            yield [Rule("through", mark)]


def _usual(pattern: re.Pattern[str], text: str, needed: float) -> list[Any]:
    """The one or two commonest matches, if they are common enough."""
    if len(found := pattern.findall(text)) < needed:
        return []
    return [match for match, count in Counter(found).most_common(2) if count >= needed]


def _cuts_at_notes(column: Column, values: list[str], needed: float) -> Iterator[list[Rule]]:
    if sum(value[-4:].isdigit() and ", " in value for value in values) >= needed:
        yield from ([Rule(action, ", {date}")] for action in ("suffix", "keep"))
    notes = [n[0] for value in values if value[-1] in ")]" and (n := _NOTE.search(value))]
    if not notes or (len(notes) < needed and not values[0][:9].isdigit()):
        return
    kind = column.annotations.kind_of([note[1:-1] for note in notes])
    usual = Counter(notes).most_common(_MAX_NOTES)
    opening, closing = usual[0][0][0], usual[0][0][-1]
    if kind:
        yield from (
            [Rule(action, f"{opening}{{{kind}}}{closing}")] for action in ("suffix", "keep")
        )
    elif len(usual) > 1 and sum(count for _, count in usual) == len(notes) > len(usual):
        yield [Rule("suffix", note) for note, _ in usual if not placeholders(note)]
    else:
        yield [Rule("suffix", opening + "{text}" + closing)]


def signs(candidate: Candidate, peers: Peers) -> Features:
    column, (action, mark) = candidate.column, candidate.rules[-1]
    is_on_all, gain = candidate.share >= 0.9, peers.gain(candidate)
    is_clear = mark in _CLEAR_MARKS or mark in ("({date})", "({year})", "#{count} ")
    removed = [part.strip(" \n()[]|;•·/-–—") for part in candidate.removed[:GLANCE]]
    is_numbering = action == "start" and "{count}" in mark and mark != "{count} "
    return {
        "is on nearly all values": is_on_all,
        "has a clear mark": is_clear,
        "leaves what other sites have": gain,
        "leaves some of what other sites have": gain > 0 and (is_on_all or is_clear),
        "takes numbers that other sites lack": is_clear and peers.lack_removed_numbers(candidate),
        "leaves the kind that the field is named for": candidate.kind in kinds_named(column),
        "leaves an ISBN": candidate.kind == "isbn",
        "takes a count of ratings": "rating" in attributes_in(column.field)
        and all(map(_is_count, removed)),
        "takes what a twin field is named for": _is_for_twin(candidate),
        "takes what another field holds": mark in ("\n", " | ", " — ", " • ", " · ")
        and action == "from"
        and _is_in_other_field(removed, column),
        "takes a number on a line of its own": mark == "\n"
        and column.annotations.kind_of(removed) == "number"
        and share_with_digits(candidate.rests) < 0.5,
        "takes stars from a name": mark.endswith("★")
        and "rating" not in attributes_in(column.field),
        "takes a running number": is_numbering
        and is_on_all
        and len(set(candidate.removed)) >= 0.9 * len(column.values),
        "takes a year from thousands of titles": (action, mark) == ("suffix", "({year})")
        and len(set(column.cells)) >= _THOUSANDS,
        "takes footnote marks": candidate.rules == (_FOOTNOTES,)
        and share_of(not rest.islower() or " " in rest for rest in candidate.rests),
        "takes words from a date or number": candidate.kind in kinds_named(column)
        and candidate.kind not in (*QUANTITIES, None)
        and (action == "keep" or mark.strip() in ("|", "•", "·", "-", "–", "")),
        "takes a dateline": "{words}" in mark,
        "takes prose from a category": action in ("from", "suffix") and _leaves_category(candidate),
        "leaves many values": plenty(candidate.variety),
    }


def doubts(candidate: Candidate, peers: Peers) -> Features:
    column, (action, mark) = candidate.column, candidate.rules[-1]
    is_year = (action, mark) == ("suffix", "({year})")
    return {
        "is missing from some values": 1 - candidate.share,
        "leaves few values": 1 / candidate.variety,
        "makes different titles the same": is_year
        and min(10 * (1 - candidate.variety / len(candidate.before)), 1),
        "splits a measure or range": not mark.endswith(": ") and _splits_a_measure(candidate),
        "leaves spellings of one name": constants.is_one_name(candidate.after),
        "leaves an open bracket": share_of(map(constants.splits_brackets, candidate.rests)),
        "takes a time or a state": candidate.kind is not None
        and share_of(
            _TIME.search(part) or VARIANTS.issuperset(words(part))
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
        "has words that other sites keep": peers.use_removed_words(candidate),
    }


def _is_count(text: str) -> bool:
    """`based on 1,204 ratings`."""
    last = words(text)[-1:]
    return any(map(str.isdigit, text)) and not COUNTED.isdisjoint(last)


def _twins(column: Column) -> list[Column]:
    """The other fields with the same text, each of which means another part of it."""
    return [c for c in column.site.columns if c is not column and c.texts[:3] == column.texts[:3]]


def _is_for_twin(candidate: Candidate) -> bool:
    """`Tor; 2nd edition (May 1, 2006)` in both `publisher` and `date`."""
    column = candidate.column
    if candidate.rules[-1].action not in ("from", "suffix") or kinds_named(column):
        return False
    is_set_off = candidate.rules[-1].text in _CLEAR_MARKS or candidate.rules[-1].action == "suffix"
    return (
        is_set_off
        and any(map(kinds_named, _twins(column)))
        and share_with_digits(column.texts) > 0.9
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
        and (is_grade or len(bare.intersection(candidate.after)) >= _FEWEST)
        and share_of(rest in bare or (is_grade and rest.isupper()) for rest in candidate.after)
        >= 0.8
        and share_of(len(words(part)) > 1 for part in candidate.removed[:GLANCE]) >= 0.5
    )


def _splits_a_measure(candidate: Candidate) -> bool:
    """Numbers on both sides belong together: `24 City / 32 Hwy`, `175 lb (79 kg)`, `$5 - $7`."""
    removed = candidate.removed[:GLANCE]
    if candidate.kind in (None, "number", "height", "year", "price"):
        has_numbers = min(share_with_digits(candidate.rests), share_with_digits(removed)) >= 0.8
        is_amount = candidate.kind in ("number", "price")
        return (has_numbers or is_amount) and not all(map(_is_count, removed))
    other_parts = [part.strip(" ()[]|;/-–—") for part in removed]
    return candidate.column.annotations.kind_of(other_parts) == candidate.kind
