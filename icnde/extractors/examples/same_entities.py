"""FindAttrPos: choose the rule that gives the examples' values on the examples' pages."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from rapidfuzz.distance import Indel, Postfix

from icnde.extractors.default.lists import is_surely_list
from icnde.extractors.examples.profiles import name_likeness
from icnde.extractors.examples.records import words_of
from icnde.extractors.rules import Cut
from icnde.extractors.shapes import find_whole, kind_of
from icnde.extractors.template.candidates import Candidate, modal_share
from icnde.extractors.template.layout import Layout, Text
from icnde.extractors.template.prominence import Prominence

Wanted = Mapping[int, Sequence[str]]

MIN_MATCH = 0.5
FINALISTS = 60


def best_rule(
    name: str, wanted: Wanted, pool: list[Candidate], layout: Layout, prominence: Prominence
) -> Candidate | None:
    """`wanted` has the field's values by page. Of equal rules, the one that the whole sample
    shows to be steadier wins, since a few examples cannot tell them apart."""
    holders = _holders(wanted, layout)
    matches = {
        variant: match(variant, wanted)
        for candidate in pool
        if not holders.isdisjoint(candidate.texts)
        for variant in _variants(candidate, wanted, holders)
    }
    best = max(matches.values(), default=0.0)
    if best < MIN_MATCH:
        return None
    close = sorted((c for c in matches if matches[c] >= best - 0.15), key=lambda c: -c.quality)
    varied = len({tuple(values) for values in wanted.values()}) > 1

    def merit(column: Candidate) -> float:
        cut = column.rules[0].cut
        steadiness = column.quality * len(column.cells) / len(column.pages)
        steadiness *= 0.7 + 0.3 * modal_share(map(kind_of, column.values)) if cut else 1
        score = 4 * matches[column] + 1.5 * steadiness + 0.4 * name_likeness(name, column)
        score += 0.12 * prominence(column) - 0.3 * prominence.crowding(column)
        score -= 0.15 * bool(cut and cut.before)
        return score - 0.5 * (column.is_constant and not varied) + _list_merit(column, wanted)

    return max(close[:FINALISTS], key=merit)


def match(column: Candidate, wanted: Wanted) -> float:
    """From 0 to 1. A wrong value costs more than a list that is incomplete."""
    scores = []
    for page, values in wanted.items():
        got = _cell(column, page)
        precision = fmean(max(_likeness(g, v) for v in values) for g in got) if got else 0.0
        recall = fmean(max(_likeness(g, v) for g in got) for v in values) if got else 0.0
        scores.append(precision**2 * (0.75 + 0.25 * recall))
    return fmean(scores)


def _list_merit(column: Candidate, wanted: Wanted) -> float:
    """Examples with one author each do not mean that no book has two."""
    if not column.is_list:
        return 0.0
    return 0.2 if is_surely_list(column) or any(len(v) > 1 for v in wanted.values()) else -0.3


def _cell(column: Candidate, page: int) -> list[str]:
    values = [text.value for text in column.texts if text.page == page]
    cut = column.rules[0].cut
    return list(filter(None, map(cut.apply, values))) if cut else values


def _likeness(got: str, wanted: str) -> float:
    if got == wanted:
        return 1.0
    # An example may have been copied with its label.
    if wanted.endswith(got) and wanted.removesuffix(got).rstrip().endswith(":"):
        return 1.0
    one, other = words_of(got), words_of(wanted)
    if one == other:
        return 0.95
    return 0.9 * Indel.normalized_similarity(one, other, score_cutoff=0.8)


def _holders(wanted: Wanted, layout: Layout) -> set[Text]:
    return {
        text
        for page, values in wanted.items()
        for text in layout.within(layout.pages[page])
        if any(value in text.value or _likeness(text.value, value) for value in values)
    }


def _variants(candidate: Candidate, wanted: Wanted, holders: set[Text]) -> Iterator[Candidate]:
    """The rule as it is, and with each cut that would leave just the examples."""
    yield candidate
    sides = [
        around
        for text in candidate.texts
        if text in holders and (around := _around(text.value, wanted[text.page]))
    ]
    if not any(left or right for left, right in sides):
        return
    before = tuple(dict.fromkeys(_opening_mark(right) for _, right in sides if right))
    if not all(_is_template(mark, candidate) for mark in before):
        return
    for after in _closing_marks([left for left, _ in sides]):
        for from_end in _directions(after):
            yield candidate.with_cut(Cut(after, before, from_end))


def _is_template(mark: str, candidate: Candidate) -> bool:
    """A word that follows the value on the examples alone belongs to their entities."""
    return not words_of(mark) or fmean(mark in text.value for text in candidate.texts) >= 0.7


def _directions(after: str) -> tuple[bool, ...]:
    """Of two bracketed remarks, the template's is more often the last."""
    if not after:
        return (False,)
    return (True, False) if after[-1] in "([" else (False, True)


def _around(text: str, values: Sequence[str]) -> tuple[str, str] | None:
    """What stands on each side of the value, where it is not part of a longer word."""
    for value in sorted(values, key=len, reverse=True):
        if (start := find_whole(value, text)) >= 0:
            return text[:start], text[start + len(value) :]
    return None


def _closing_marks(lefts: list[str]) -> list[str]:
    """The end that all the texts before the value share: its last word, then all of it."""
    if not any(lefts):
        return [""]
    length = min(Postfix.similarity(lefts[0], left) for left in lefts)
    shared = lefts[0][len(lefts[0]) - length :]
    last_word = shared[shared.rstrip().rfind(" ") + 1 :]
    return list(dict.fromkeys(filter(None, (last_word, shared))))


def _opening_mark(right: str) -> str:
    """`; ` of `; 2nd edition`, ` (` of ` (May)`, ` for ` of ` for language`."""
    marks = next((n for n, letter in enumerate(right) if letter.isalnum()), len(right))
    if right[:marks].strip() or not right[marks:][:1].isalpha():
        return right[:marks]
    word, space, _ = right[marks:].partition(" ")
    return right[:marks] + word + space
