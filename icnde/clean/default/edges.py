"""Symbols left at either end of a value by the template: `: Bantam`, `$59,465 |`."""

import re
from collections import Counter

from icnde.clean.default.column import Column, share_of
from icnde.clean.rules import Rule

# These join two things, so one that has nothing on its other side is a leftover.
_JOINERS = "|:;,：；，、｜•·»›"
# These can be part of a value (`< 2-year`, `A-`, `* * *`), so they must be spaced and common.
_ORNAMENTS = "<>-–—*/\\«‹►▶→="
_SYMBOLS = frozenset(_JOINERS + _ORNAMENTS)

_LEADING = re.compile(
    rf"[{re.escape(_JOINERS)}]{{1,3}}\s|[|,：，、｜•·](?=[^\W\d])|:(?=[A-Z\d$])"
    rf"|[{re.escape(_ORNAMENTS)}]{{1,3}}\s"
)
_TRAILING = re.compile(rf"(?:[{re.escape(_JOINERS[:-2])}]|\s[{re.escape(_ORNAMENTS)}»›]{{1,3}})\Z")
_SOURCE_CODE = re.compile(r"[={]|\w\(")
_JOINER_SHARE = 0.01
_ORNAMENT_SHARE = 0.4
_UNWRAPPING = {"(": Rule("unwrap", "({text})"), "[": Rule("unwrap", "[{date}]")}
_MARKS = _SYMBOLS.union(_UNWRAPPING)


def find(column: Column) -> list[Rule]:
    if _MARKS.isdisjoint([end for value in column.values for end in (value[0], value[-1])]):
        return []
    starts = (_LEADING.match(value) for value in column.values if value[0] in _SYMBOLS)
    ends = (_TRAILING.search(value[-5:]) for value in column.values if value[-1] in _SYMBOLS)
    seen = Counter(Rule("prefix", re.sub(r"\s", " ", found[0])) for found in starts if found)
    seen.update(Rule("suffix", re.sub(r"\s", " ", found[0])) for found in ends if found)
    return [rule for rule in seen if _is_leftover(rule, column)] or _enclosing_brackets(column)


def _is_leftover(rule: Rule, column: Column) -> bool:
    trial = column.try_out([rule])
    if share_of(any(map(str.isalnum, rest)) for rest in trial.after) < 0.8:
        return False
    symbol = rule.text.strip()[0]
    if rule == Rule("suffix", ";") and share_of(map(_SOURCE_CODE.search, trial.after)) > 0.5:
        return False
    if symbol in _JOINERS:
        return trial.share >= 0.25 or (trial.share >= _JOINER_SHARE and len(trial.before) > 1)
    if trial.share < _ORNAMENT_SHARE or any(symbol == rest[0] for rest in trial.after):
        return False
    inner_ends = (
        rest.lstrip("$£€")[:1] if rule.action == "prefix" else rest[-1] for rest in trial.after
    )
    # Beside a number it is a sign, a bound or an open range.
    return symbol == "/" or share_of(map(str.isdigit, inner_ends)) < 0.5


def _enclosing_brackets(column: Column) -> list[Rule]:
    """Square ones may hold a list, and round ones a negative amount; those stay."""
    rule = _UNWRAPPING.get(column.values[0][0])
    if rule is None or (trial := column.try_out([rule])).share < 0.95 or len(set(trial.after)) < 3:
        return []
    return [] if column.annotations.kind_of(trial.after) in ("number", "price") else [rule]
