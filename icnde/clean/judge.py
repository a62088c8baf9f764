"""The default method: learn rules for every column until no more are found."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from icnde.clean import affixes, edges, labels, parts
from icnde.clean.annotations import Annotations
from icnde.clean.column import Column
from icnde.clean.model import SiteRules
from icnde.clean.records import plain_name
from icnde.clean.rules import Rule

# More sites add little evidence, and the work would grow with their square.
_MAX_PEERS = 8
_MAX_ROUNDS = 12

Cells = Mapping[str, Mapping[str, list[list[str]]]]


def learn(cells: Cells, annotations: Annotations) -> SiteRules:
    sites = {
        site: [Column(field, texts, annotations) for field, texts in fields.items()]
        for site, fields in cells.items()
    }
    fields: dict[str, list[Column]] = defaultdict(list)
    twins: set[Column] = set()
    for columns in sites.values():
        twins.update(_twins(columns))
        for column in columns:
            if column.values:
                fields[plain_name(column.field)].append(column)
    for columns in fields.values():
        _learn_field(columns, twins)
    return {
        site: rules
        for site, columns in sites.items()
        if (rules := {column.field: column.rules for column in columns if column.rules})
    }


def _learn_field(columns: list[Column], twins: Collection[Column]) -> None:
    """Each site's cleaned values are evidence for the others, so the rounds repeat."""
    for column in columns:
        _learn_from_symbols(column, ())
    largest = sorted(columns, key=lambda column: -column.size)[: _MAX_PEERS + 1]
    for _ in range(_MAX_ROUNDS):
        known = sum(len(column.rules) for column in columns)
        known_labels = _labels(largest)
        for column in columns:
            peers = [peer for peer in largest if peer is not column and peer.values]
            _learn_from_symbols(column, known_labels)
            if column.values and (rules := _from_words(column, peers, known_labels, twins)):
                column.learn(rules)
        if sum(len(column.rules) for column in columns) == known:
            return


def _learn_from_symbols(column: Column, known_labels: Collection[str]) -> None:
    while column.values and (
        rules := _new(edges.find(column), column) or _new(labels.find(column, known_labels), column)
    ):
        column.learn(rules)


def _from_words(
    column: Column, peers: list[Column], known_labels: Collection[str], twins: Collection[Column]
) -> list[Rule]:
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


def _twins(columns: list[Column]) -> list[Column]:
    alike: dict[tuple[str, ...], list[Column]] = defaultdict(list)
    for column in columns:
        alike[tuple(column.values[:5])].append(column)
    return [column for group in alike.values() if len(group) > 1 for column in group]
