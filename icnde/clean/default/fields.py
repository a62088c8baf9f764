"""Which columns are the same field on different sites."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from icnde.clean.annotations import BARE_NUMBERS
from icnde.clean.default.column import Column, share_of
from icnde.clean.records import plain_name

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


def _agree(one: Column, other: Column) -> bool:
    if one.kind == other.kind and one.kind not in (None, *BARE_NUMBERS):
        return True
    return not one.known_values.isdisjoint(other.known_values)
