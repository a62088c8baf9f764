"""Chapter 5: scores before and after cleaning, their t-test, and the sweep of theta and phi."""

import warnings
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from icnde.clean import Cleaner
from icnde.evaluate.metrics import Rules, Score, contenders, score_sites, summarise, summarise_by
from icnde.evaluate.pairing import Column, SiteOutput

SHARES = [step / 10 for step in range(1, 11)]


class Gain(NamedTuple):
    """Of F1, in per cent of what it was. `p_value` is None where the test is not defined."""

    percent: float | None
    p_value: float | None


@dataclass
class Evaluation:
    """One output's scores at each stage, the first being the baseline."""

    name: str
    stages: dict[str, list[Score]]
    # For `theta` and `phi`: the F1 at each share.
    sweeps: dict[str, dict[float, float]] = field(default_factory=dict)

    @property
    def baseline(self) -> list[Score]:
        return next(iter(self.stages.values()))

    def gain(self, stage: str) -> Gain:
        after = self.stages[stage]
        return Gain(self.percent_over_baseline(summarise(after).f1), t_test(self.baseline, after))

    def percent_over_baseline(self, f1: float) -> float | None:
        before = summarise(self.baseline).f1
        return 100 * (f1 / before - 1) if before else None


class CleaningExperiment:
    """As in the thesis, each attribute's column is chosen first, and a domain is cleaned as one."""

    def __init__(self, sites: list[SiteOutput], rules: Rules) -> None:
        self._rules = rules
        self._domains: dict[str, list[SiteOutput]] = defaultdict(list)
        for site in sites:
            self._domains[site.truth.domain].append(_aligned(site, rules))

    def scores(self, method: str, theta: float, phi: float) -> list[Score]:
        cleaner = Cleaner(method, theta=theta, phi=phi)
        cleaned = (site for sites in self._domains.values() for site in _clean(sites, cleaner))
        return score_sites(cleaned, self._rules)

    def sweep(self, theta: float, phi: float) -> dict[str, dict[float, float]]:
        """Each threshold from 10% to 100%, with the other held."""
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return {
                "phi": {s: summarise(self.scores("thesis", theta, s)).f1 for s in SHARES},
                "theta": {s: summarise(self.scores("thesis", s, phi)).f1 for s in SHARES},
            }


def t_test(before: list[Score], after: list[Score]) -> float | None:
    """The two-tailed p of the paired t-test on the sites' F1."""
    one, other = summarise_by("site", before), summarise_by("site", after)
    differences = [other[site].f1 - one[site].f1 for site in one if site in other]
    if len({round(difference, 9) for difference in differences}) < 2:
        return None
    from scipy.stats import ttest_1samp

    return float(ttest_1samp(differences, 0).pvalue)


def _aligned(site: SiteOutput, rules: Rules) -> SiteOutput:
    """Only each attribute's best column as it stands, and the one that cleaning may make best."""
    names = []
    for attribute in site.truth.attributes:
        scores = contenders(site, attribute, rules)
        names.append(max(scores, key=lambda score: score.merit).column)
        names.append(max(scores, key=lambda score: score.promise).column)
    return site._replace(columns={name: site.columns[name] for name in names if name})


def _clean(sites: list[SiteOutput], cleaner: Cleaner) -> list[SiteOutput]:
    places = [(number, page) for number, site in enumerate(sites) for page in site.pages]
    records = cleaner.fit_transform(
        {"site": sites[number].truth.name}
        | {name: cells[page] for name, cells in sites[number].columns.items() if page in cells}
        for number, page in places
    )
    columns: list[dict[str, Column]] = [{name: {} for name in site.columns} for site in sites]
    for (number, page), record in zip(places, records, strict=True):
        for name in record.keys() & columns[number].keys():
            columns[number][name][page] = list(record[name])
    return [site._replace(columns=own) for site, own in zip(sites, columns, strict=True)]
