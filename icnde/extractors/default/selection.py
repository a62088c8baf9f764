"""Choose, from overlapping rules, one column for each field."""

from collections.abc import Callable

from icnde.extractors.default.lists import may_be_list, owned_texts
from icnde.extractors.default.quality import purity
from icnde.extractors.rules import Cut
from icnde.extractors.shapes import kind_of, outline
from icnde.extractors.template.candidates import Candidate, agreement
from icnde.extractors.template.labels import caption, inline_label, stem
from icnde.extractors.template.layout import Layout, Text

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
    lists = _claim(steady, may_be_list)
    singles = _claim(steady, lambda candidate: not candidate.is_list)
    for items in lists:
        owned = owned_texts(items)
        singles = [c for c in singles if c.quality > items.quality + 0.1 or not _lies_in(owned, c)]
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


def _claim(candidates: list[Candidate], qualifies: Callable[[Candidate], bool]) -> list[Candidate]:
    taken: set[Text] = set()
    chosen = []
    for candidate in candidates:
        if not _lies_in(taken, candidate) and qualifies(candidate):
            taken.update(candidate.texts)
            chosen.append(candidate)
    return chosen


def _lies_in(texts: set[Text], candidate: Candidate) -> bool:
    return len(texts.intersection(candidate.texts)) > MAX_OVERLAP * len(candidate.texts)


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
    if column.label:
        return _under_like_label(column, other)
    if other.label or column.is_list != other.is_list:
        return []
    if len(column.pages & other.pages) < max(3, len(column.pages) / 3):
        return []
    if agreement(column.cells, other.cells) < 0.95:
        return []
    extra = [text for text in other.texts if text.page not in column.pages]
    kinds = {kind_of(text.value) for text in column.texts}
    alike = all(kind_of(t.value) in kinds and not t.is_fixed and not t.label for t in extra)
    return extra if alike else []


def _under_like_label(column: Candidate, other: Candidate) -> list[Text]:
    """`Director:` on some pages and `Directors:` on others."""
    if stem(column.label) != stem(other.label):
        return []
    if not column.pages.isdisjoint(other.pages) and agreement(column.cells, other.cells) < 0.9:
        return []
    captions = {caption(text) for text in other.firsts if text.page not in column.pages}
    if set(map(stem, captions)) != {stem(column.label)}:
        return []
    return [text for text in other.texts if text.page not in column.pages]
