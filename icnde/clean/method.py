"""What the default method and the thesis's each supply to the cleaner."""

from collections.abc import Mapping
from typing import Protocol

from icnde.clean.rules import Edit, Rule
from icnde.clean.sample import SiteText

SiteRules = dict[str, dict[str, list[Rule]]]


class Method(Protocol):
    def tidy(self, value: str, /) -> str:
        """The filter that needs no learning. It gives the same object if nothing changes."""

    def learn(self, sites: Mapping[str, SiteText]) -> SiteRules:
        """The rules of each site, for the fields that have any."""

    def edits(self, rules: SiteRules, site: str) -> dict[str, Edit]:
        """For each of the site's fields with rules, the function that applies them."""
