"""Rank a page's lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from icnde.extractors.listing.features import Evidence
from icnde.extractors.listing.groups import Group, find_groups
from icnde.extractors.listing.outline import Outline
from icnde.extractors.listing.selector import RecordSelector
from icnde.extractors.listing.xpaths import records_xpath
from icnde.extractors.pages import Element
from icnde.extractors.weights import Features, score

LISTS = 20


@dataclass(eq=False)
class RecordList:
    """Repeated records of a page. `score` compares it with the page's other lists."""

    group: Group
    evidence: Evidence
    others: Sequence[Element]

    @cached_property
    def features(self) -> Features:
        return self.evidence.of_group(self.group)

    @cached_property
    def score(self) -> float:
        return score("main list", self.features)

    @cached_property
    def page_features(self) -> Features:
        return self.evidence.of_page(self.group, self.features, self.score)

    @property
    def listing_odds(self) -> float:
        """The log-odds that the page exists for this list, and is not about one thing."""
        return score("listing", self.page_features)

    @cached_property
    def selector(self) -> RecordSelector:
        return RecordSelector(records_xpath(self.group, self.others), self.group.siblings)

    def records(self) -> list[Element]:
        """One element for each record. One that spans siblings is a copy of them in a `record`."""
        return self.selector.records(self.group.outline.root)

    def values(self) -> list[list[str]]:
        """Each member's texts and addresses, which is cheaper than `records`."""
        return [self.group.outline.values[start:end] for start, end in self.group.ranges]


def find_lists(
    root: Element, others: Sequence[Element] = (), most: int = LISTS
) -> list[RecordList]:
    """The `most` largest groups of repeated records in the tree, the likeliest main list first.

    They may overlap. `others` are pages of the same template, which show what is furniture.
    """
    outline = Outline(root)
    evidence = Evidence(outline, others[0] if others else None)
    lists = [RecordList(group, evidence, others) for group in find_groups(outline, most)]
    return sorted(lists, key=lambda found: -found.score)
