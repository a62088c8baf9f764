"""A possible column: its rules, and what they found on the sample of pages."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from icnde.extractors.rules import Cut, Rule
from icnde.extractors.template.labels import caption
from icnde.extractors.template.layout import Text

Cells = dict[int, tuple[str, ...]]


@dataclass(eq=False)
class Candidate:
    """The first rule that finds something on a page gives that page's value.

    `soundness` is the log-odds, against its rivals, that it reads just one field and all of it.
    A runner-up reads more or less of some texts than a likelier column does.
    `part` numbers the pieces cut from a longer text; `alias` is the site's own name for the field.
    """

    rules: tuple[Rule, ...]
    texts: tuple[Text, ...]
    frailty: int = 0
    soundness: float = 0
    is_runner_up: bool = False
    part: int = 0
    alias: str = ""

    @property
    def is_list(self) -> bool:
        return self.rules[0].gives_list

    @property
    def is_data(self) -> bool:
        """Whether it reads embedded data, not the page's markup."""
        return self.rules[0].read in ("schema", "json")

    @property
    def is_shown(self) -> bool:
        """Whether it reads text that a visitor sees, not an attribute or embedded data."""
        rule = self.rules[0]
        return rule.read == "text" or self.texts[0].end > self.texts[0].number

    @cached_property
    def pages(self) -> set[int]:
        return {text.page for text in self.texts}

    @cached_property
    def cells(self) -> Cells:
        found: dict[int, list[str]] = {}
        for text in self.texts:
            found.setdefault(text.page, []).append(text.value)
        rule = self.rules[0]
        if rule.join or rule.cut or rule.split:
            finish = Rule("", None, rule.cut, join=rule.join, split=rule.split).values
            return {page: tuple(cell) for page, values in found.items() if (cell := finish(values))}
        return {page: tuple(values) for page, values in found.items()}

    @cached_property
    def values(self) -> list[str]:
        return [value for cell in self.cells.values() for value in cell]

    @cached_property
    def firsts(self) -> list[Text]:
        """The first text on each page."""
        if len(self.pages) == len(self.texts):
            return list(self.texts)
        return list({text.page: text for text in reversed(self.texts)}.values())[::-1]

    @cached_property
    def label(self) -> str:
        """The commonest label, if at least half of the pages have one."""
        captions = Counter([caption(text) for text in self.firsts if text.label])
        return captions.most_common(1)[0][0] if captions.total() * 2 >= len(self.pages) else ""

    @cached_property
    def is_constant(self) -> bool:
        return len(set(self.cells.values())) <= 1

    def with_cut(self, cut: Cut | None, split: str = "") -> "Candidate":
        return replace(self, rules=tuple(r._replace(cut=cut, split=split) for r in self.rules))


def agreement(one: Cells, other: Cells) -> float:
    """The share of the pages that have both on which they are equal."""
    shared = len(one.keys() & other.keys())
    return len(one.items() & other.items()) / shared if shared else 0


def modal_share(items: Iterable[Hashable]) -> float:
    listed = list(items)
    if not listed or listed.count(listed[0]) == len(listed):
        return bool(listed)
    return max(Counter(listed).values()) / len(listed)
