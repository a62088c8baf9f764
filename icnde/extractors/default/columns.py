"""The few columns that a site's table should have."""

import math
from collections import Counter
from statistics import mode

from icnde.extractors.default.clutter import Clutter, is_copy
from icnde.extractors.default.selection import complete, numbers_only, select
from icnde.extractors.shapes import kind_of
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.layout import Layout
from icnde.extractors.template.parts import parts_of
from icnde.extractors.template.prominence import Prominence

MAX_COLUMNS = 60
MIN_SCORE = 0.3


def choose_columns(
    rated: list[Candidate], layout: Layout, most: int = MAX_COLUMNS
) -> list[Candidate]:
    """The most prominent first."""
    selected = select(rated, layout)
    prominence = Prominence(layout, selected)
    clutter = Clutter(layout, selected, prominence)
    useful = [column for column in selected if not clutter.is_template(column)]
    kept: list[Candidate] = []
    for score, column in _ranked(useful, prominence):
        if len(kept) >= most:
            break
        is_fact = column.label and column.quality > 0.5 and not prominence.crowding(column)
        if score < MIN_SCORE and len(kept) >= most / 5 and (column.is_constant or not is_fact):
            continue
        if not clutter.repeats(column, kept):
            column = numbers_only(complete(column, rated, layout))
            kept.append(column)
            if column.quality >= 0.6 and prominence.crowding(column) < 0.5:
                kept += [p for p in parts_of(column) if not any(is_copy(p, k) for k in kept)]
    return kept[:most]


def _ranked(columns: list[Candidate], prominence: Prominence) -> list[tuple[float, Candidate]]:
    """By prominence, less a little for each like column ahead, so no one table fills the room."""
    seen: Counter[object] = Counter()
    ranked = []
    for score, column in sorted(((prominence(c), c) for c in columns), key=lambda e: -e[0]):
        kind, markup = mode(map(kind_of, column.values)), column.texts[0].box.place.markup
        seen.update((kind, markup))
        score -= 0.15 * math.log2(seen[markup])
        score += 0.0 if kind in ("words", "prose") else 0.6 - 0.25 * math.log2(seen[kind])
        ranked.append((score, column))
    return sorted(ranked, key=lambda entry: -entry[0])
