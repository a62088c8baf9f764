"""The default method: make the likeliest removal in every column, until no likely one is left."""

from collections.abc import Collection, Iterable, Mapping
from functools import reduce
from heapq import nlargest

from icnde.clean.annotations import Annotations
from icnde.clean.default.column import Column, Site
from icnde.clean.default.fields import same_fields
from icnde.clean.default.judge import FAMILIES, SURE, shipped_judge
from icnde.clean.default.peers import Peers
from icnde.clean.method import ANY_SITE, MAX_WITNESSES, Learned, Offer, SiteRules, largest_sites
from icnde.clean.rules import Edit, Rule, compile_rules
from icnde.clean.sample import SiteText
from icnde.clean.tidy import tidy

_MAX_RULES = 24
_SMALL_SITE = 20
_FEWEST_POOLED, _MOST_POOLED = 3, 50


class DefaultMethod:
    tidy = staticmethod(tidy)

    def __init__(self, annotations: Annotations) -> None:
        self._annotations = annotations
        self._witnesses: dict[str, SiteText] = {}
        self._witness_sites: dict[str, Site] = {}
        self._shared: dict[str, list[Rule]] = {}

    def learn(self, sites: Mapping[str, SiteText]) -> Learned:
        new = {name: Site(name, text, self._annotations) for name, text in sites.items()}
        known = self._witness_sites | new
        self._witnesses = largest_sites({**self._witnesses, **sites})
        self._witness_sites = {name: known[name] for name in self._witnesses}
        minor = [n for n, t in sites.items() if t.pages < _SMALL_SITE or n not in self._witnesses]
        shared = self._shared_rules([sites[name] for name in minor])
        for column in (column for name in minor for column in new[name].columns):
            if column.field in shared:
                column.learn(shared[column.field])
        search = _Search()
        search.learn(new.values(), known.values())
        rules = {name: _rules_of(site) for name, site in new.items()}
        return Learned(rules | ({ANY_SITE: shared} if shared else {}), list(search.offers.values()))

    def edits(self, rules: SiteRules, site: str) -> dict[str, Edit]:
        own = rules.get(site, {})
        return {field: compile_rules(own[field], self._annotations) for field in own}

    def _shared_rules(self, texts: list[SiteText]) -> dict[str, list[Rule]]:
        """What many sites show as one. They are often one listing whose records link elsewhere."""
        if len(texts) >= _FEWEST_POOLED:
            text = reduce(SiteText.joined, texts[:: len(texts) // _MOST_POOLED + 1])
            pool = Site("", text, self._annotations)
            _Search().learn([pool], [pool])
            self._shared = _rules_of(pool)
        return self._shared


def _rules_of(site: Site) -> dict[str, list[Rule]]:
    return {column.field: list(column.rules) for column in site.columns if column.rules}


class _Search:
    """`offers` has each column's likeliest removal that was not made."""

    def __init__(self) -> None:
        self._judge = shipped_judge()
        self.offers: dict[Column, Offer] = {}

    def learn(self, new: Iterable[Site], known: Iterable[Site]) -> None:
        learners = dict.fromkeys(column for site in new for column in site.columns)
        for column in learners:
            self._exhaust(column, Peers(), ["strays"])
        for field in same_fields(c for site in known for c in site.columns if c.values):
            self._learn_field(field, learners)

    def _learn_field(self, columns: list[Column], learners: Collection[Column]) -> None:
        """The largest sites' cleaned values are evidence for the others, so they go first."""
        largest = nlargest(MAX_WITNESSES + 1, columns, key=lambda column: len(column.cells))
        first = [column for column in largest if column in learners]
        waiting = list(first)
        while waiting:
            column = waiting.pop(0)
            if self._exhaust(column, Peers([c for c in largest if c is not column and c.values])):
                waiting += [c for c in first if c is not column and c not in waiting]
        peers = Peers([column for column in largest if column.values])
        for column in columns:
            if column in learners and column not in largest:
                self._exhaust(column, peers)

    def _exhaust(self, column: Column, peers: Peers, families: Iterable[str] = FAMILIES) -> bool:
        """Learn all that is sure, and tell whether there was any."""
        known = len(column.rules)
        while column.values and len(column.rules) < _MAX_RULES:
            self.offers.pop(column, None)
            if not (likeliest := self._judge.likeliest(column, peers, families)):
                break
            probability, candidate = likeliest
            if probability < SURE:
                example = candidate.before[0], candidate.after[0]
                self.offers[column] = Offer(
                    column.site.name, column.field, candidate.rules, *example
                )
                break
            column.learn([rule for rule in candidate.rules if rule not in column.rules])
        return len(column.rules) > known
