"""The default method: learn rules for every column until no more are found."""

from collections.abc import Collection, Mapping
from itertools import chain

from icnde.clean.annotations import Annotations
from icnde.clean.default import affixes, edges, fields, labels, parts
from icnde.clean.default.column import Column
from icnde.clean.markup import strip_markup
from icnde.clean.method import MAX_WITNESSES, SiteRules, largest_sites
from icnde.clean.rules import Edit, Rule, compile_rules
from icnde.clean.sample import SiteText

_MAX_ROUNDS = 12
_FEWEST_VALUES = 3


class DefaultMethod:
    tidy = staticmethod(strip_markup)

    def __init__(self, annotations: Annotations) -> None:
        self._annotations = annotations
        self._witnesses: dict[str, SiteText] = {}
        self._witness_columns: dict[str, list[Column]] = {}

    def learn(self, sites: Mapping[str, SiteText]) -> SiteRules:
        columns = {
            site: [Column(field, cells, self._annotations) for field, cells in text.cells.items()]
            for site, text in sites.items()
        }
        twins = {twin for own in columns.values() for twin in fields.twins(own)}
        new = {column for column in chain.from_iterable(columns.values()) if column.values}
        for column in new:
            _learn_from_symbols(column, ())
        known = self._witness_columns | columns
        with_text = (column for column in chain.from_iterable(known.values()) if column.values)
        for same_field in fields.same_fields(with_text):
            _learn_field(same_field, new, twins)
        self._witnesses = largest_sites({**self._witnesses, **sites})
        self._witness_columns = {site: known[site] for site in self._witnesses}
        return {
            site: {column.field: list(column.rules) for column in own if column.rules}
            for site, own in columns.items()
        }

    def edits(self, rules: SiteRules, site: str) -> dict[str, Edit]:
        own = rules.get(site, {})
        return {field: compile_rules(own[field], self._annotations) for field in own}


def _learn_field(columns: list[Column], new: Collection[Column], twins: Collection[Column]) -> None:
    chosen = set(sorted(columns, key=lambda column: -column.size)[: MAX_WITNESSES + 1])
    largest = [column for column in columns if column in chosen]
    _learn_together([column for column in largest if column in new], largest, twins)
    # The others are no one's evidence, so they need not wait for one another.
    known_labels = _labels(largest)
    for column in columns:
        if column in new and column not in chosen:
            for _ in range(_MAX_ROUNDS):
                if not _learn_more(column, largest, known_labels, twins):
                    break


def _learn_together(
    columns: list[Column], evidence: list[Column], twins: Collection[Column]
) -> None:
    """Each site's cleaned values are evidence for the others, so the rounds repeat."""
    for _ in range(_MAX_ROUNDS):
        known_labels = _labels(evidence)
        if not sum(_learn_more(column, evidence, known_labels, twins) for column in columns):
            return


def _learn_more(
    column: Column, evidence: list[Column], known_labels: Collection[str], twins: Collection[Column]
) -> bool:
    """Whether the column gains a rule."""
    known = len(column.rules)
    if known_labels and (rules := _new(labels.find(column, known_labels), column)):
        column.learn(rules)
        _learn_from_symbols(column, known_labels)
    peers = [peer for peer in evidence if peer is not column and peer.values]
    if rules := _from_words(column, peers, known_labels, twins):
        column.learn(rules)
        _learn_from_symbols(column, known_labels)
    return len(column.rules) > known


def _learn_from_symbols(column: Column, known_labels: Collection[str]) -> None:
    while column.values and (
        rules := _new(edges.find(column), column) or _new(labels.find(column, known_labels), column)
    ):
        column.learn(rules)


def _from_words(
    column: Column, peers: list[Column], known_labels: Collection[str], twins: Collection[Column]
) -> list[Rule]:
    if len(column.values) < _FEWEST_VALUES:
        return []
    rules = [] if column.kind else _new(affixes.find(column, peers, known_labels), column)
    return rules or _new(parts.find(column, peers, column in twins), column)


def _new(rules: list[Rule], column: Column) -> list[Rule]:
    return [rule for rule in rules if rule not in column.rules]


def _labels(columns: list[Column]) -> set[str]:
    return {
        labels.wording(rule.text)
        for column in columns
        for rule in column.rules
        if rule.action == "prefix" and rule.text[0].isalpha() and rule.text[-1] in ":："
    }
