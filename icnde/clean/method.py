"""What the default method and the thesis's each supply to the cleaner."""

from collections.abc import Mapping
from heapq import nlargest
from typing import NamedTuple, Protocol

from icnde.clean.rules import Edit, Rule
from icnde.clean.sample import SiteText

SiteRules = dict[str, dict[str, list[Rule]]]

# The rules under this name are for every site that has none under its own.
ANY_SITE = "*"
# More sites add little evidence, and the work would grow with their square.
MAX_WITNESSES = 8


class Offer(NamedTuple):
    """Rules that were not adopted, since the text may carry meaning, with what they would do."""

    site: str
    field: str
    rules: tuple[Rule, ...]
    before: str
    after: str


class Learned(NamedTuple):
    rules: SiteRules
    offers: list[Offer]


class Method(Protocol):
    def tidy(self, value: str, /) -> str:
        """The filter that needs no learning. It gives the same object if nothing changes."""

    def learn(self, sites: Mapping[str, SiteText]) -> Learned:
        """Each site's rules by field. The largest sites of earlier calls are further evidence."""

    def edits(self, rules: SiteRules, site: str) -> dict[str, Edit]:
        """For each of the site's fields with rules, the function that applies them."""


def largest_sites(sites: Mapping[str, SiteText]) -> dict[str, SiteText]:
    return dict(nlargest(MAX_WITNESSES, sites.items(), key=lambda site: site[1].pages))
