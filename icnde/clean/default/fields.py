"""Which columns are the same field on different sites, and which are one text under two names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from icnde.clean.annotations import BARE_NUMBERS
from icnde.clean.default.column import Column, share_of
from icnde.clean.records import plain_name

_COMPARED = 8
_NUMBERED = re.compile(r"(\D*)\d+")


def same_fields(columns: Iterable[Column]) -> list[list[Column]]:
    """Columns of one name, unless each site numbers them (`rule_1`) in its own order."""
    by_name: dict[str, list[Column]] = defaultdict(list)
    for column in columns:
        by_name[plain_name(column.field)].append(column)
    series: dict[tuple[str, bool], list[list[Column]]] = defaultdict(list)
    for name, namesakes in by_name.items():
        numbered = _NUMBERED.fullmatch(name)
        series[numbered[1] if numbered else name, bool(numbered)].append(namesakes)
    fields = []
    for groups in series.values():
        pairs = (pair for group in groups for pair in pairwise(group))
        if len(groups) == 1 or share_of(_agree(*pair) for pair in pairs) >= 0.5:
            fields += groups
        else:
            fields += [[column] for group in groups for column in group]
    return fields


def twins(site: Iterable[Column]) -> list[Column]:
    """Columns whose values start with, or are, those of another field of the site."""
    alike: dict[tuple[str, ...], list[Column]] = defaultdict(list)
    for column in site:
        alike[tuple(value[0] for value in column.values[:_COMPARED])].append(column)
    return [
        column
        for group in alike.values()
        for column in group
        if any(_starts_with(column, other) for other in group[:_COMPARED] if other is not column)
    ]


def _starts_with(column: Column, other: Column) -> bool:
    return all(map(str.startswith, column.values[:_COMPARED], other.values))


def _agree(one: Column, other: Column) -> bool:
    if one.kind == other.kind and one.kind not in (None, *BARE_NUMBERS):
        return True
    return not one.known_values.isdisjoint(other.known_values)
