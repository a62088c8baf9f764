"""Symbols that the template left at either end: `: Bantam`, `$59,465 |`, `2.1 ounces ( )`."""

import re
from collections.abc import Iterator

from icnde.clean.default.column import Candidate, Column, Features, share_of
from icnde.clean.default.constants import plenty
from icnde.clean.default.peers import Peers
from icnde.clean.rules import Rule

# These join two things, so one that has nothing on its other side is a leftover.
_JOINERS = "|:;,：；，、｜•·»›"
# These can be part of a value (`< 2-year`, `A-`, `* * *`), so only spaced ones are tried.
_ORNAMENTS = "<>-–—―*/\\«‹►▶→"
_INVISIBLE = "\u200b\u200e\u200f\ufeff"

_LEADING = re.compile(
    rf"[{re.escape(_JOINERS)}]{{1,3}}\s|[|,：，、｜•·](?=[^\W\d])|:(?=[A-Z\d$])"
    rf"|[{re.escape(_ORNAMENTS)}]{{1,3}}\s|[{_INVISIBLE}]"
)
_TRAILING = re.compile(
    rf"(?:[{re.escape(_JOINERS[:-2])}]{{1,2}}|\s[{re.escape(_ORNAMENTS)}»›]{{1,3}}|\s\(\s?\)|\s\[\s?\]|（）|[{_INVISIBLE}])\Z"
)
_UNWRAPPING = {"(": Rule("unwrap", "({text})"), "[": Rule("unwrap", "[{date}]")}
_MARKS = frozenset(_JOINERS + _ORNAMENTS + _INVISIBLE + "()[]）")


class Stray:
    """The evidence on one such symbol."""

    @staticmethod
    def find(column: Column, peers: Peers) -> Iterator[Candidate]:
        starts = [value for value in column.distinct if value[0] in _MARKS]
        ends = [value for value in column.distinct if value[-1] in _MARKS]
        if not (starts or ends):
            return iter(())
        found = [("prefix", _LEADING.match(value)) for value in starts]
        found += [("suffix", _TRAILING.search(value[-5:])) for value in ends]
        rules = [Rule(action, re.sub(r"\s", " ", mark[0])) for action, mark in found if mark]
        rules += [_UNWRAPPING[value[0]] for value in starts if value[0] in _UNWRAPPING]
        return map(column.try_out, dict.fromkeys(rules))

    def __init__(self, candidate: Candidate, peers: Peers) -> None:
        self.candidate, self.peers = candidate, peers

    def signs(self) -> Features:
        candidate = self.candidate
        action, text = candidate.rules[0]
        symbol = text.strip()[0]
        is_wrapped = action == "unwrap"
        return {
            "is a separator": symbol in _JOINERS,
            "is a comma": symbol in ",，、",
            "is a separator at the start": symbol in _JOINERS and action == "prefix",
            "is empty brackets": symbol in "([（" and not is_wrapped,
            "is brackets around every value": is_wrapped and candidate.share >= 0.95,
            "is brackets around a date": is_wrapped and candidate.kind in ("date", "year"),
            "stands apart": action == "suffix"
            and share_of(old[: -len(text.strip())][-1] in " \n.,)" for old in candidate.before),
            "share of values": candidate.share * (not is_wrapped),
            "is on many values": plenty(len(candidate.before)),
            "leaves what other values are": not set(candidate.untouched).isdisjoint(
                candidate.after
            ),
        }

    def doubts(self) -> Features:
        candidate = self.candidate
        (action, text), rests = candidate.rules[0], candidate.rests
        symbol = text.strip()[0]
        is_ornament = symbol in _ORNAMENTS
        if action == "prefix":
            is_by_number = share_of(rest.lstrip("$£€")[:1].isdigit() for rest in rests)
        else:
            is_by_number = float(candidate.kind is not None)
        return {
            "is on one value": len(candidate.before) == 1 and candidate.share < 1,
            "is empty brackets on one value": symbol in "([（"
            and len(candidate.before) == 1
            and candidate.share < 0.2,
            "is an ornament on few values": symbol in _ORNAMENTS + _INVISIBLE
            and candidate.share < 0.4,
            "is a colon or semicolon on few values": symbol in ":;：；" and candidate.share < 0.25,
            "is a sign, a bound or an open range": (is_ornament and symbol != "/") * is_by_number,
            "is brackets around an amount": action == "unwrap"
            and candidate.kind in ("number", "price"),
            "is brackets around some values": action == "unwrap" and candidate.share < 0.95,
            "ends a clause": action == "suffix"
            and text in tuple(",;:，；：、")
            and share_of(map(_is_clause, rests)),
            "is at both ends": symbol not in "<>,"
            and share_of(symbol in (rest[0], rest[-1]) for rest in rests),
            "leaves only symbols": share_of(not any(map(str.isalnum, rest)) for rest in rests),
            "also opens later lines": action == "prefix"
            and is_ornament
            and share_of(f"\n{symbol}" in rest.replace(" ", "") for rest in rests),
            "is in code": candidate.column.code_share,
        }


def _is_clause(text: str) -> bool:
    """A line of verse or a piece of a sentence, whose comma is its own."""
    if "。" in text:
        return True
    found = text.split()
    return 2 < len(found) < 16 and sum(map(str.islower, found)) * 2 > len(found)
