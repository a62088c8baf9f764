"""Recognise a column that says nothing which another does not."""

import re
from functools import lru_cache
from statistics import fmean, mode

from icnde.extractors.shapes import PROSE, kind_of
from icnde.extractors.template.candidates import Candidate, modal_share
from icnde.extractors.template.labels import inline_label

# A copy may differ on one page in twenty, where a site's own data is inconsistent.
SAME = 0.95
# The words around a repeated value are a fixed phrase if this share of the pages have them.
FIXED_PHRASE = 0.8

_UNSPOKEN = re.compile(r"^(?:https?:)?//[^/]+(?=/.)|[\s,]+")
_LOWER_WORD = re.compile(r"\b[a-z]{2,}")


def says_all(column: Candidate, other: Candidate) -> bool:
    """Whether `column` says all that `other` does. Two labels with one answer are two fields."""
    if column.label and other.label and column.label != other.label and other.is_shown:
        return False
    if _is_start_of(other, column):
        return True
    allowed = (1 - SAME) * len(other.cells)
    for page, cell in other.cells.items():
        if not _covers(gist(column.cells.get(page, ())), gist(cell)):
            allowed -= 1
            if allowed < 0:
                return False
    return True


def is_phrase_around(column: Candidate, other: Candidate) -> bool:
    """`Reviews of X` says nothing that the column of X does not."""
    if other.is_list or other.is_constant or not other.is_shown or column.is_list:
        return False
    page, (first, *_) = next(iter(column.cells.items()))
    if page not in other.cells or other.cells[page][0] not in first or kind_of(first) == "url":
        return False
    tag = column.texts[0].style[0]
    if tag in ("h1", "@href", "@src") or (column.label and column.is_shown):
        return False
    rests = [
        cell[0].replace(other.cells[page][0], " ") if page in other.cells else cell[0]
        for page, cell in column.cells.items()
    ]
    if column.is_shown and tag != "title":
        is_framed = kind_of(other.values[0]) == "words" and bool(_LOWER_WORD.search(rests[0]))
    else:
        is_framed = rests[0] != first
    return is_framed and modal_share(rests) >= FIXED_PHRASE


@lru_cache(maxsize=1 << 14)
def gist(cell: tuple[str, ...]) -> str:
    """The same for a list and its items joined, and for an address with and without its host."""
    text = "".join(cell)
    return _UNSPOKEN.sub("", text.removeprefix(inline_label(text)))


def _is_start_of(part: Candidate, whole: Candidate) -> bool:
    """The first item of a labelled list, or the first paragraph of a text, is no field of its own.

    One with few values, such as `Private` or `Public`, is, and so is an address before plain words.
    """
    if part.is_list or not part.label or part.label != whole.label or not part.is_shown:
        return False
    if not whole.is_list and kind_of(max(whole.values, key=len)) != "prose":
        return False
    if whole.is_list and kind_of(part.values[0]) != mode(map(kind_of, _items(whole))):
        return False
    starts = (gist(whole.cells.get(page, ())).startswith(gist(c)) for page, c in part.cells.items())
    return 2 * len(set(part.values)) > len(part.values) and fmean(starts) >= FIXED_PHRASE


def _items(column: Candidate) -> list[str]:
    return [item for cell in column.cells.values() for item in cell]


def _covers(whole: str, part: str) -> bool:
    """Equal, or `part` is `whole` cut short."""
    if whole == part:
        return True
    start = part.removesuffix("…").removesuffix("...")
    return (start != part or len(part) > PROSE // 2) and whole.startswith(start)
