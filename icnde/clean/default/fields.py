"""Which columns are the same field on different sites."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from icnde.clean.annotations import BARE_NUMBERS
from icnde.clean.default.column import HALF, Column, share_of
from icnde.clean.records import plain_name

_NUMBERED = re.compile(r"(\D*)\d+")


def same_fields(columns: Iterable[Column]) -> dict[str, list[Column]]:
    """The columns of each plain name, unless each site numbers them (`rule_1`) in its own order."""
    by_name: dict[str, list[Column]] = defaultdict(list)
    for column in columns:
        by_name[plain_name(column.field)].append(column)
    series: dict[str, list[str]] = defaultdict(list)
    for name in by_name:
        if numbered := _NUMBERED.fullmatch(name):
            series[numbered[1]].append(name)
    for names in series.values():
        pairs = (pair for name in names for pair in pairwise(by_name[name]))
        if len(names) > 1 and share_of(_agree(*pair) for pair in pairs) < HALF:
            for name in names:
                del by_name[name]
    return dict(by_name)


def _agree(one: Column, other: Column) -> bool:
    if one.kind == other.kind and one.kind not in (None, *BARE_NUMBERS):
        return True
    return not one.known_values.isdisjoint(other.known_values)
