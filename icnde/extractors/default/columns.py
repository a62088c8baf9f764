"""The few columns that a site's table should have."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from icnde.extractors.default.copies import is_phrase_around, says_all
from icnde.extractors.default.importance import Importance
from icnde.extractors.default.proposals import propose
from icnde.extractors.default.selection import complete, name_stem, select, stands_in_for
from icnde.extractors.default.soundness import Soundness
from icnde.extractors.rules import says_nothing
from icnde.extractors.template.candidates import Candidate, agreement
from icnde.extractors.template.layout import Layout, Text
from icnde.extractors.template.names import data_name
from icnde.extractors.template.parts import parts_of

MAX_COLUMNS = 25
# The labelled sites name about a third of their useful fields, so even low odds are worth a column.
# A record has little in it that nobody wants, and a narrow table has room for a long shot.
MIN_ON_A_PAGE = -3
MIN_WITH_ROOM = -4
NARROW = 15


class Columns:
    """What can be read from a layout. `rules` are given for Weir and Trinity."""

    def __init__(
        self, layout: Layout, rules: list[Candidate] | None = None, for_examples: bool = False
    ) -> None:
        self.layout = layout
        self.soundness = Soundness(layout)
        candidates = propose(layout, for_examples) if rules is None else rules
        for candidate in candidates:
            self.soundness.rate(candidate)
        self.rated = sorted(candidates, key=lambda candidate: -candidate.soundness)

    @cached_property
    def fields(self) -> list[Candidate]:
        """One column for each thing that the pages say, and the parts of those that say more."""
        selected = select(self.rated, self.soundness, self.layout)
        whole = [column for column in selected if _says_something(column, self.layout)]
        return whole + [part for column in whole if column.is_shown for part in parts_of(column)]

    @cached_property
    def importance(self) -> Importance:
        return Importance(self.layout, self.fields)

    def best(self, most: int | None = None) -> list[Candidate]:
        """The most important first: so many, or by default those of 25 that are likely wanted."""
        ranked = sorted(((self.importance(c), c) for c in self.fields), key=lambda pair: -pair[0])
        kept: list[Candidate] = []
        for importance, column in ranked:
            has_room = self.layout.are_records or len(kept) < NARROW
            is_wanted = importance >= (MIN_WITH_ROOM if has_room else MIN_ON_A_PAGE)
            if most is None and not is_wanted and kept:
                break
            if is_wanted or not column.is_constant:
                _add(self.completed(column), kept, most or MAX_COLUMNS)
        for _, column in ranked:
            if column.rules[0].read == "schema" and not column.is_constant:
                kept = [_named_after(column, other) for other in kept]
        return kept

    def completed(self, column: Candidate) -> Candidate:
        """With rules under a like name, or else with rules that read some of the same texts."""
        if len(column.pages) == len(self.layout):
            return column
        if name := name_stem(column):
            others = self._by_name[name]
        else:
            some = (other for text in column.firsts[:3] for other in self.readers[text])
            others = sorted(dict.fromkeys(some), key=lambda other: -other.soundness)
            others += [other for other in self.fields if stands_in_for(other, column)]
        beside = (c for c in self.fields if not (name or c.is_list) and _stand_together(c, column))
        return complete(column, others, len(self.layout), {t for c in beside for t in c.texts})

    def as_list(self, column: Candidate) -> Candidate:
        """A rule that met one item on each page should take them all where there are more."""
        first = column.rules[0]
        is_pick = any(
            other.rules[0][:2] == (first.source, None) for other in self.readers[column.texts[0]]
        )
        if column.is_list or first.item != 0 or is_pick:
            return column
        return replace(column, rules=(first._replace(item=None), *column.rules[1:]))

    @cached_property
    def readers(self) -> dict[Text, list[Candidate]]:
        """The rules that read each text."""
        readers: dict[Text, list[Candidate]] = defaultdict(list)
        for candidate in self.rated:
            for text in candidate.texts:
                readers[text].append(candidate)
        return readers

    @cached_property
    def _by_name(self) -> dict[str, list[Candidate]]:
        by_name: dict[str, list[Candidate]] = defaultdict(list)
        for candidate in self.rated:
            by_name[name_stem(candidate)].append(candidate)
        return by_name


def _says_something(column: Candidate, layout: Layout) -> bool:
    """The numbers of steps do not, nor a sign, small word or link that is always the same."""
    cells = column.cells.values()
    if column.is_list and all(cell == tuple(map(str, range(1, len(cell) + 1))) for cell in cells):
        return False
    if not cells or not column.is_constant:
        return bool(cells)
    value = column.values[0]
    if column.rules[0].read == "link":
        return False
    is_small_word = value.islower() and value.isalpha() and len(cells) == len(layout)
    return not says_nothing(value) and (bool(column.label) or not is_small_word)


def _stand_together(one: Candidate, other: Candidate) -> bool:
    """Whether they are two fields: pages have both, with different values."""
    return not one.pages.isdisjoint(other.pages) and 2 * agreement(one.cells, other.cells) < 1


def _add(column: Candidate, kept: list[Candidate], most: int) -> None:
    """A column that repeats another takes its place only if it says more, or is the one shown."""
    for number, other in enumerate(kept):
        is_copy, says_more = says_all(other, column), says_all(column, other)
        if is_copy and says_more:
            kept[number] = min(other, column, key=_preference)
        elif (says_more and not _is_page_title(column)) or is_phrase_around(other, column):
            kept[number] = column
        elif not is_copy and not is_phrase_around(column, other):
            continue
        kept[number + 1 :] = [c for c in kept[number + 1 :] if not says_all(kept[number], c)]
        return
    if len(kept) < most:
        kept.append(column)


def _is_page_title(column: Candidate) -> bool:
    """What a page's title adds to a field is the site's name or section."""
    return column.texts[0].style[0] == "title"


def _preference(column: Candidate) -> tuple[bool, ...]:
    is_title = _is_page_title(column)
    return is_title, not column.is_shown, column.is_data, bool(column.part), not column.is_list


def _named_after(data: Candidate, column: Candidate) -> Candidate:
    if column.alias or column.is_data or not says_all(column, data):
        return column
    return replace(column, alias=data_name(data))
