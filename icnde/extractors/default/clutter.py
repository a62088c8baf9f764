"""Recognise columns that hold the template's own words, or repeat what another column says."""

import re
from collections import Counter
from statistics import fmean

from icnde.extractors.shapes import kind_of
from icnde.extractors.template.candidates import Candidate, agreement, modal_share
from icnde.extractors.template.labels import inline_label
from icnde.extractors.template.layout import Layout
from icnde.extractors.template.prominence import Prominence

# With no more pages than this, a fact may be the same on all of them by chance.
FEW_PAGES = 30
SAME = 0.97

_INVITATION = re.compile(
    r"(?:add|back to|be the|browse|buy|check|click|compare|explore|find|follow|forgot|get|go to"
    r"|learn|log ?in|more|other|read|related|research|search|see|send|share|shop|show|sign|view"
    r"|visit|watch|write) ",
    re.IGNORECASE,
)
_FRAGMENT = re.compile(r"[.,&+] |[a-z]{1,6}$|\D*\b(?:at|by|for|from|in|of|on|to|with)$|.*\?$")
_CONTROLS = {"button", "option", "textarea"}
_NAME = re.compile(r"(?:(?:[^\Wa-z][\w.'-]*+|of|the|and|&)[ ,/]*+){1,5}+")
_WORD = re.compile(r"[^\W\d_]{2,}")


class Clutter:
    def __init__(self, layout: Layout, columns: list[Candidate], prominence: Prominence) -> None:
        self._layout, self._prominence = layout, prominence
        self._varying = {t.number for c in columns if not c.is_constant for t in c.texts}

    def is_template(self, column: Candidate) -> bool:
        if not column.cells or column.texts[0].style[0] in _CONTROLS or _is_interface(column):
            return True
        few_pages = len(self._layout) <= FEW_PAGES
        if column.is_constant:
            return column.is_list or not self._is_shared_fact(column, few_pages)
        if not few_pages and not column.label and modal_share(column.cells.values()) >= 0.93:
            return True
        return all(text.is_fixed for text in column.texts)

    def repeats(self, column: Candidate, kept: list[Candidate]) -> bool:
        if any(is_copy(column, other) for other in kept):
            return True
        is_heading = abs(self._prominence.gap(column)) <= 5 and column.texts[0].style[0] != "a"
        if column.label or is_heading or kind_of(column.values[0]) == "prose":
            return False
        return any(_is_phrase_around(column, other) for other in kept)

    def _is_shared_fact(self, column: Candidate, few_pages: bool) -> bool:
        """Ten players of one team all have the same team, and it is still a fact about each."""
        text = column.texts[0]
        beside_data = not self._varying.isdisjoint(range(text.number - 4, text.number + 5))
        if column.label:
            return beside_data and (few_pages or text.style[0] != "a")
        if not few_pages or text.style[0] == "title" or not _NAME.fullmatch(text.value):
            return False
        echo, gap = self._prominence.echo(column), self._prominence.gap(column)
        if text.is_label:
            return echo > 0.8
        on_page = self._layout.within(self._layout.pages[text.page])
        repeated = sum(text.value in other.value for other in on_page) > 1
        if echo > 0.5 or (repeated and beside_data and 0 < gap < 40):
            return True
        return abs(gap) <= 3 and (repeated or text.style[0] != "a")


def is_copy(column: Candidate, other: Candidate) -> bool:
    """Two labels with the same answer throughout, such as `No`, are still two fields."""
    if len(column.pages - other.pages) > (1 - SAME) * len(column.pages):
        return False
    if column.is_constant and column.label and other.label and column.label != other.label:
        return False
    cells = column.cells
    if inline_label(column.values[0]):
        cells = {
            p: (v[0].removeprefix(inline_label(v[0])).strip(), *v[1:]) for p, v in cells.items()
        }
    return max(agreement(column.cells, other.cells), agreement(cells, other.cells)) >= SAME


def _is_interface(column: Candidate) -> bool:
    """Links and notices say the same few things; titles that open with a verb are many."""
    values = [cell[0] for cell in column.cells.values()]
    repetitive = len(set(values)) < 0.7 * len(values)
    if fmean(_INVITATION.match(value) is not None for value in values) > 0.6:
        return repetitive or column.texts[0].style[0] == "a"
    if not repetitive or (column.label and all(map(str.isalpha, values))):
        return False
    return fmean(_FRAGMENT.match(value[-200:]) is not None for value in values) > 0.5


def _is_phrase_around(column: Candidate, other: Candidate) -> bool:
    """`Reviews of X` says nothing that the column of X does not."""
    if other.is_list or other.is_constant or len(other.values[0]) < 4:
        return False
    rests = [
        cell[0].replace(other.cells[page][0], " ")
        for page, cell in column.cells.items()
        if page in other.cells and other.cells[page][0] in cell[0]
    ]
    if len(rests) < max(3, 0.8 * len(column.cells)) or kind_of(other.values[0]) != "words":
        return False
    is_subject = len(set(other.values)) * 2 > len(other.values) and other.quality > 0.8
    words = Counter(word for rest in rests for word in set(_WORD.findall(rest)))
    fixed = [word for word, count in words.items() if count >= 0.8 * len(rests)]
    is_frame = modal_share(rests) >= 0.8 and any(word.islower() for word in fixed)
    return is_frame or (is_subject and bool(fixed))
