"""Put each site of an extractor's output beside its truth."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from icnde.errors import InputError
from icnde.evaluate.truth import SiteTruth, page_key
from icnde.extractors.cells import Entity
from icnde.extractors.sources import same_site

# Each page's values.
Column = dict[str, list[str]]

logger = logging.getLogger(__name__)


class SiteOutput(NamedTuple):
    truth: SiteTruth
    columns: dict[str, Column]
    # Each page as the output spells it.
    pages: dict[str, str]


def pair_sites(
    records: Iterable[Mapping[str, Any]], truths: list[SiteTruth], output_pages_only: bool = False
) -> list[SiteOutput]:
    """Sites that only one side has are not scored, nor are pages that the truth does not list."""
    outputs: dict[str, SiteOutput] = {}
    truth_of: dict[str, SiteTruth | None] = {}
    for position, record in enumerate(records, 1):
        name, spelled, fields = Entity.from_record(record)
        if name not in truth_of:
            truth_of[name] = _truth_named(name, truths)
            _check_one_to_one(name, truth_of)
        truth, page = truth_of[name], page_key(spelled, position)
        if truth is None or page not in truth.pages:
            continue
        site = outputs.setdefault(truth.name, SiteOutput(truth, defaultdict(dict), {}))
        if page in site.pages:
            raise InputError(f"page {spelled} of {name or 'the site'} appears twice in the output")
        site.pages[page] = spelled or page
        for column, values in fields.items():
            site.columns[column][page] = values
    if not outputs:
        raise InputError(
            "no record of the output has the `site` and `page` of one in the truth (the output "
            f"has {_some(truth_of)}; the truth has {_some(truth.name for truth in truths)})"
        )
    if unknown := [name for name, truth in truth_of.items() if truth is None]:
        logger.warning("not scored, since the truth does not have them: %s", _some(unknown))
    sites = list(outputs.values())
    if output_pages_only:
        return [cut for site in sites if (cut := _on_own_pages(site)).truth.attributes]
    if absent := sum(len(site.truth.pages) - len(site.pages) for site in sites):
        advice = "count as missed; --output-pages-only leaves them out"
        logger.warning("%d pages of the truth are not in the output and %s", absent, advice)
    return sites


def _truth_named(name: str, truths: list[SiteTruth]) -> SiteTruth | None:
    if len(truths) == 1 and not (name and truths[0].name):
        return truths[0]
    matches = [t for t in truths if t.name == name] or [
        t for t in truths if same_site(t.name, name)
    ]
    if len(matches) > 1:
        names = " or ".join(truth.name for truth in matches)
        raise InputError(f'the site "{name}" may be {names}; give the truth of one domain')
    return matches[0] if matches else None


def _check_one_to_one(name: str, truth_of: Mapping[str, SiteTruth | None]) -> None:
    if truth := truth_of[name]:
        for other, its_truth in truth_of.items():
            if its_truth is truth and not same_site(other, name) and name and other:
                advice = "give the output of one domain"
                raise InputError(f"{other} and {name} both fit the truth of {truth.name}; {advice}")


def _on_own_pages(site: SiteOutput) -> SiteOutput:
    attributes = {
        attribute: kept
        for attribute, pages in site.truth.attributes.items()
        if (kept := {page: values for page, values in pages.items() if page in site.pages})
    }
    return site._replace(truth=replace(site.truth, pages=set(site.pages), attributes=attributes))


def _some(names: Iterable[str]) -> str:
    listed = [name or "no site" for name in names] or ["no records"]
    return ", ".join(listed[:4]) + (", ..." if listed[4:] else "")
