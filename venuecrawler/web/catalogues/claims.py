"""Turn the series that a venue is into claims, and into what steers its walk."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from venuecrawler.items import Claim
from venuecrawler.names.acronyms import same_acronym
from venuecrawler.names.titles import same_title
from venuecrawler.web.catalogues.matching import Match, Proof
from venuecrawler.web.catalogues.volumes import read_facts
from venuecrawler.web.reply import Hit, Listing

#: How sure each proof makes an edition. An acronym alone falls under the line for a flag.
PROBABILITY = {
    Proof.ACRONYM_ALONE: 0.45,
    Proof.CLOSE_TITLE: 0.85,
    Proof.TITLE_ALONE: 0.9,
    Proof.AN_EDITION: 0.95,
    Proof.BOTH: 0.98,
}


def listing_of(matches: Sequence[Match], down: Mapping[str, bool]) -> Listing:
    """Join the matches, the earlier speaking first. `down` tells if each failure may pass."""
    claims: list[Claim] = []
    sites: list[Hit] = []
    for match in matches:
        facts = {year: read_facts(volume, match.names) for year, volume in match.editions.items()}
        claims += _claims(match, facts)
        sites += map(Hit, match.series.sites)
        sites += [
            Hit(v.entry.site, str(year)) for year, v in match.editions.items() if v.entry.site
        ]
    sure = [match for match in matches if match.proof > Proof.ACRONYM_ALONE]
    years = [year for match in sure for year in match.editions]
    years += [entry.year_held or entry.year_filed or 0 for match in sure for entry in match.entries]
    if any(years):
        claims.append(Claim(None, "series.last_year", max(years), origin="catalogue"))
    return Listing(claims, sites, not down, any(down.values()))


def _claims(match: Match, facts: dict[int, dict[str, Any]]) -> Iterator[Claim]:
    series, probability = match.series, PROBABILITY[match.proof]
    about_series = series.ids | series.facts | {"former_names": _former_names(match, facts)}
    for name, value in about_series.items():
        if value and match.proof > Proof.ACRONYM_ALONE:
            yield Claim(None, f"series.{name}", value, series.url, "catalogue")
    for year, volume in match.editions.items():
        url, quote = volume.entry.url, volume.entry.title
        yield Claim(year, "held", True, url, "catalogue", quote, probability)
        for name, value in facts[year].items():
            yield Claim(year, name, value, url, "catalogue", quote)


def _former_names(match: Match, facts: dict[int, dict[str, Any]]) -> list[dict[str, Any]]:
    """The former names that the catalogue states, each with the years of the editions so called."""
    former = []
    for acronym, title in match.series.former_names:
        is_renamed = acronym and not any(same_acronym(acronym, a) for a in match.series.acronyms)
        years = [
            year
            for year, each in facts.items()
            if same_title(each.get("title", ""), title)
            or (is_renamed and same_acronym(each.get("acronym", ""), acronym))
        ]
        span = {"first": min(years, default=None), "last": max(years, default=None)}
        former.append({"acronym": acronym or None, "title": title, **span})
    return former
