"""Choose, from overlapping rules, one column for each field."""

from itertools import pairwise

from icnde.extractors.candidates import Candidate, agreement, modal_share
from icnde.extractors.default.quality import purity
from icnde.extractors.labels import inline_label, stem
from icnde.extractors.layout import Layout, Text
from icnde.extractors.rules import Cut
from icnde.extractors.shapes import kind_of, outline

MIN_PURITY = 0.3
MAX_OVERLAP = 0.5
MAX_RULES = 4


def rate(candidates: list[Candidate], layout: Layout) -> list[Candidate]:
    """The candidates that may be a field, best first, without the labels in their values."""
    rated = []
    for candidate in candidates:
        if (pure := purity(candidate)) >= MIN_PURITY / 2:
            candidate.quality = pure * len(candidate.pages) / len(layout)
            rated.append(_without_label(candidate))
    return sorted(rated, key=lambda candidate: -round(candidate.quality, 3))


def select(rated: list[Candidate], layout: Layout) -> list[Candidate]:
    """Each text goes to the best column that claims it."""
    steady = [c for c in rated if c.quality * len(layout) >= MIN_PURITY * len(c.pages)]
    lists = _claim([c for c in steady if c.is_list and _may_be_list(c)])
    singles = _claim([c for c in steady if not c.is_list])
    for items in filter(is_true_list, lists):
        listed = set(items.texts)
        singles = [c for c in singles if not _is_item_of(c, listed, items)]
    return sorted(lists + singles, key=lambda candidate: -candidate.quality)


def complete(column: Candidate, rated: list[Candidate], layout: Layout) -> Candidate:
    """The column with further rules for the pages that put its field somewhere else."""
    for other in rated:
        if len(column.pages) == len(layout) or len(column.rules) == MAX_RULES:
            break
        if not other.pages <= column.pages and (extra := _continuation(column, other)):
            texts = tuple(sorted((*column.texts, *extra), key=lambda text: text.number))
            rule = other.rules[0]
            quality = column.quality * (1 + len({t.page for t in extra}) / len(column.pages))
            first = column.rules[0]._replace(item=None) if other.is_list else column.rules[0]
            column = Candidate((first, *column.rules[1:], rule), texts, quality)
    return column


def numbers_only(column: Candidate) -> Candidate:
    """In a column of numbers, `Call for price` is not a value."""
    numeric = [text for text in column.texts if "0" in outline(text.value)]
    figures = sum(kind_of(text.value) not in ("words", "url") for text in numeric)
    if any(rule.item for rule in column.rules):
        return column
    if len(numeric) == len(column.texts) or figures < 0.8 * len(column.texts):
        return column
    rules = tuple(rule._replace(outline=rule.outline or "0") for rule in column.rules)
    return Candidate(rules, tuple(numeric), column.quality)


def _claim(candidates: list[Candidate]) -> list[Candidate]:
    taken: set[Text] = set()
    chosen = []
    for candidate in candidates:
        if len(taken.intersection(candidate.texts)) <= MAX_OVERLAP * len(candidate.texts):
            taken.update(candidate.texts)
            chosen.append(candidate)
    return chosen


def _is_item_of(single: Candidate, listed: set[Text], items: Candidate) -> bool:
    inside = len(listed.intersection(single.texts)) > MAX_OVERLAP * len(single.texts)
    return inside and single.quality <= items.quality + 0.1


def _may_be_list(candidate: Candidate) -> bool:
    """Texts that always come in the same number are fields of their own, unless labelled."""
    lengths = {len(cell) for cell in candidate.cells.values()}
    if len(lengths) > 1 or min(lengths, default=0) > 3:
        return True
    return lengths != {1} and bool(candidate.label) and is_true_list(candidate)


def is_true_list(candidate: Candidate) -> bool:
    """Whether the items are alike, and not several fields that share their markup."""
    firsts = candidate.firsts
    later = set(candidate.texts).difference(firsts)
    if any(text.box.end - text.box.start > 1 for text in later):
        return False
    apart = [b.number - a.number > 1 for a, b in pairwise(candidate.texts) if b in later]
    if all(apart) and not candidate.label:
        return False
    if modal_share([kind_of(text.value) for text in candidate.texts]) < 0.9:
        return False
    openers = {text.value for text in firsts}
    if len(openers) * 2 <= len(firsts) and openers.isdisjoint(text.value for text in later):
        return False
    alone = sum(len(cell) == 1 for cell in candidate.cells.values()) / len(firsts)
    return candidate.quality >= 0.5 and (alone >= 0.3 or bool(candidate.label))


def _without_label(candidate: Candidate) -> Candidate:
    texts = candidate.texts
    if texts[0].label is texts[0] or texts[0].value[0] == ":":
        starts = {inline_label(t.value) if t.label is t else t.value[0] for t in texts}
        # `City: 17 Highway: 22` would make no sense without its first label.
        several = all(": " in text.value.partition(":")[2] for text in texts)
        if len(starts) == 1 and not several:
            return candidate.with_cut(Cut(after=starts.pop()))
    return candidate


def _continuation(column: Candidate, other: Candidate) -> list[Text]:
    """The other's texts on the pages that the column misses, if they are the same field."""
    if column.rules[0].cut != other.rules[0].cut:
        return []
    extra = [text for text in other.texts if text.page not in column.pages]
    shared = len(column.pages & other.pages)
    if column.label and other.label and stem(column.label) == stem(other.label):
        if shared and agreement(column.cells, other.cells) < 0.9:
            return []
        return extra if all(t.label for t in extra if t in other.firsts) else []
    if column.is_list != other.is_list or any(text.label for text in extra):
        return []
    if column.label or shared < max(3, len(column.pages) / 3):
        return []
    kinds = {kind_of(text.value) for text in column.texts}
    alike = all(kind_of(text.value) in kinds and not text.is_fixed for text in extra)
    return extra if alike and agreement(column.cells, other.cells) >= 0.95 else []
