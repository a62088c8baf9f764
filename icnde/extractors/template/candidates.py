"""A possible column: its rules, and what they found on the sample of pages."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from icnde.extractors.rules import Cut, Rule
from icnde.extractors.template.labels import caption
from icnde.extractors.template.layout import Text

Cells = dict[int, tuple[str, ...]]


@dataclass(eq=False)
class Candidate:
    """The first rule that finds something on a page gives that page's value."""

    rules: tuple[Rule, ...]
    texts: tuple[Text, ...]
    quality: float = 1.0
    part: int = 0

    @property
    def is_list(self) -> bool:
        return self.rules[0].item is None

    @cached_property
    def pages(self) -> set[int]:
        return {text.page for text in self.texts}

    @cached_property
    def cells(self) -> Cells:
        cut = self.rules[0].cut
        cells: Cells = {}
        for text in self.texts:
            if value := cut.apply(text.value) if cut else text.value:
                cells[text.page] = (*cells.get(text.page, ()), value)
        return cells

    @cached_property
    def values(self) -> list[str]:
        return [value for cell in self.cells.values() for value in cell]

    @cached_property
    def firsts(self) -> list[Text]:
        """The first text on each page."""
        if not self.is_list:
            return list(self.texts)
        return list({text.page: text for text in reversed(self.texts)}.values())[::-1]

    @cached_property
    def label(self) -> str:
        """The commonest label, if at least half of the pages have one."""
        captions = Counter(caption(text) for text in self.firsts if text.label)
        return captions.most_common(1)[0][0] if captions.total() * 2 >= len(self.pages) else ""

    @cached_property
    def is_constant(self) -> bool:
        return len(set(self.cells.values())) <= 1

    def with_cut(self, cut: Cut | None) -> "Candidate":
        rules = tuple(rule._replace(cut=cut) for rule in self.rules)
        return Candidate(rules, self.texts, self.quality)


def agreement(one: Cells, other: Cells) -> float:
    """The share of the pages that have both on which they are equal."""
    shared = len(one.keys() & other.keys())
    return len(one.items() & other.items()) / shared if shared else 0.0


def modal_share(items: Iterable[Hashable]) -> float:
    counts = Counter(items)
    return max(counts.values()) / counts.total() if counts else 0.0
