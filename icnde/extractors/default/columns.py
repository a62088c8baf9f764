"""The few columns that a site's table should have."""

import math
import re
from collections import Counter
from statistics import mode

from icnde.extractors.candidates import Candidate, agreement, modal_share
from icnde.extractors.default.selection import complete, numbers_only, select
from icnde.extractors.layout import Layout
from icnde.extractors.parts import parts_of
from icnde.extractors.prominence import Prominence
from icnde.extractors.shapes import kind_of

MAX_COLUMNS = 60
MIN_SCORE = 0.2
SAME = 0.97
# With fewer pages than this, a fact may be the same on all of them by chance.
FEW_PAGES = 30

_NAME = re.compile(r"(?:(?:[^\Wa-z][\w.'-]*+|of|the|and|&)[ ,/]*+){1,5}+")
_PHRASE = re.compile(r"(?=.*\0).*\b[a-z]{2,}\b")


def choose_columns(
    rated: list[Candidate], layout: Layout, most: int = MAX_COLUMNS
) -> list[Candidate]:
    """The most prominent first."""
    selected = select(rated, layout)
    prominence = Prominence(layout, selected)
    varying = {text.number for c in selected if not c.is_constant for text in c.texts}
    useful = [c for c in selected if c.cells and _is_data(c, layout, varying, prominence)]
    kept: list[Candidate] = []
    for score, column in _ranked(useful, prominence):
        if len(kept) >= most or (score < MIN_SCORE and len(kept) >= most / 5):
            break
        if _is_new(column, kept) and not _is_phrase_around(column, kept):
            column = numbers_only(complete(column, rated, layout))
            kept.append(column)
            if column.quality >= 0.6 and prominence.crowding(column) < 0.5:
                kept += [part for part in parts_of(column) if _is_new(part, kept)]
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


def _is_data(column: Candidate, layout: Layout, varying: set[int], prominence: Prominence) -> bool:
    if not column.is_constant:
        return not all(text.is_fixed for text in column.texts)
    if column.is_list or column.texts[0].style[0] == "title":
        return False
    text = column.texts[0]
    beside_data = not varying.isdisjoint(range(text.number - 4, text.number + 5))
    if column.label:
        return beside_data and (len(layout) <= FEW_PAGES or text.style[0] != "a")
    if len(layout) > FEW_PAGES or not _NAME.fullmatch(text.value):
        return False
    if text.is_label:
        return prominence.echo(column) > 0.8
    on_page = layout.within(layout.pages[text.page])
    repeated = sum(text.value in other.value for other in on_page) > 1
    gap = prominence.gap(column)
    if prominence.echo(column) > 0.5 or (repeated and beside_data and 0 < gap < 40):
        return True
    return abs(gap) <= 3 and (repeated or text.style[0] != "a")


def _is_phrase_around(column: Candidate, kept: list[Candidate]) -> bool:
    """`Reviews of X` says nothing that the column of X does not."""
    for other in kept:
        if other.is_list or other.is_constant or kind_of(other.values[0]) != "words":
            continue
        pages = list(column.cells.keys() & other.cells.keys())
        frames = [column.cells[page][0].replace(other.cells[page][0], "\0") for page in pages]
        if len(frames) > 2 and modal_share(frames) >= 0.8 and _PHRASE.match(mode(frames)):
            return True
    return False


def _is_new(column: Candidate, kept: list[Candidate]) -> bool:
    return not any(
        agreement(column.cells, other.cells) >= SAME
        and len(column.pages - other.pages) <= (1 - SAME) * len(column.pages)
        and not (
            column.label and other.label and column.label != other.label and column.is_constant
        )
        for other in kept
    )
