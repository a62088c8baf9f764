"""One field of one site as the default method sees it, and the same field on other sites."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, compress
from operator import not_
from typing import NamedTuple

from icnde.clean.annotations import Annotations
from icnde.clean.markup import VERBATIM, strip_markup
from icnde.clean.rules import Rule, compile_rules
from icnde.clean.sample import Cell, texts_of

_STUDIED_RECORDS = 160
_SHORT_LIST = 4
# Unlike a fixed stride, steps of the golden ratio never fall into step with the data.
_SPREAD = [n * 0.6180339887498949 % 1 for n in range(_STUDIED_RECORDS)]
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def share_of(facts: Iterable[object]) -> float:
    truths = list(map(bool, facts))
    return sum(truths) / len(truths) if truths else 0.0


def share_with_digits(texts: Iterable[str]) -> float:
    return share_of(map(_DIGIT.search, texts))


class Trial(NamedTuple):
    """What some rules would do to a column."""

    rules: list[Rule]
    before: list[str]
    after: list[str]
    share: float

    def removed(self) -> list[str]:
        first = self.rules[0]
        skipped = len(first.text.strip()) if first.action == "prefix" else 0
        return [
            old.removesuffix(new)
            if self.rules[-1].action in ("prefix", "through")
            else old[:skipped] + old[skipped:].replace(new, " ", 1)
            for old, new in zip(self.before, self.after, strict=True)
        ]


class Column:
    """`values` are a few hundred, spread over the sample, with the rules so far applied."""

    def __init__(self, field: str, cells: list[Cell], annotations: Annotations) -> None:
        self.field = field
        self.annotations = annotations
        self.rules: list[Rule] = []
        self.size = len(cells)
        self._cells = cells
        self._texts, self._text_owners = _studied_texts(cells)
        self._study()

    def learn(self, rules: Sequence[Rule]) -> None:
        self.rules += rules
        for fact in ("kind", "known_values", "word_shares"):
            self.__dict__.pop(fact, None)
        self._study()

    def try_out(self, rules: Iterable[Rule]) -> Trial:
        """The share is of the records or of the distinct values, whichever is greater.

        So neither a frequent placeholder such as `N/A` nor the other members of a list hide
        what the template adds.
        """
        key = tuple(rules)
        if key not in self._trials:
            self._trials[key] = self._try_out(list(key))
        return self._trials[key]

    def _try_out(self, rules: list[Rule]) -> Trial:
        edit = compile_rules(rules, self.annotations)
        distinct = set(self.values)
        cut = {value: new for value in distinct if (new := edit(value)[0]) != value}
        before = [value for value in self.values if value in cut]
        touched = {n for n, value in zip(self._owners, self.values, strict=True) if value in cut}
        share = max(len(touched) / self.records, len(cut) / len(distinct))
        return Trial(rules, before, [cut[value] for value in before], share)

    @cached_property
    def kind(self) -> str | None:
        return self.annotations.kind_of(self.values)

    @cached_property
    def known_values(self) -> set[str]:
        """Every value of the sample, not only those studied, for other sites to compare with."""
        texts = set(chain.from_iterable(map(texts_of, set(self._cells))))
        return set(map(str.casefold, self._edited(list(map(strip_markup, texts)))))

    @cached_property
    def word_shares(self) -> dict[str, float]:
        counts = Counter(words("\n".join(value[:300] for value in self.values)))
        return {word: count / self.records for word, count in counts.items()}

    def _edited(self, texts: list[str]) -> list[str]:
        if not self.rules:
            return texts
        edit = compile_rules(self.rules, self.annotations)
        return [edit(text)[0] for text in texts]

    def _study(self) -> None:
        self._trials: dict[tuple[Rule, ...], Trial] = {}
        self.values, self._owners = self._edited(self._texts), self._text_owners
        if any(verbatim := list(map(VERBATIM.match, self.values))):
            editable = list(map(not_, verbatim))
            self.values = list(compress(self.values, editable))
            self._owners = list(compress(self._owners, editable))
        # In long lists, what each record holds once is no longer a mark of the template.
        self.records = max(len(set(self._owners)), len(self.values) // _SHORT_LIST)


def _studied_texts(cells: list[Cell]) -> tuple[list[str], list[int]]:
    """Texts from all over the sample, without markup, and the record that each is from."""
    if len(cells) > _STUDIED_RECORDS:
        cells = [cells[int(position * len(cells))] for position in _SPREAD]
    per_record = _SHORT_LIST * _STUDIED_RECORDS // len(cells)
    texts, owners = [], []
    for owner, cell in enumerate(cells):
        for text in (cell,) if isinstance(cell, str) else cell[:per_record]:
            if plain := strip_markup(text).strip():
                texts.append(plain)
                owners.append(owner)
    return texts, owners
