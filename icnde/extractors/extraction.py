"""From sites to clean records: learn, join Weir's sites, clean, and read every page."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from icnde.errors import InputError
from icnde.extractors.cleaning import distinct_fields, with_cleaning
from icnde.extractors.examples.records import Examples
from icnde.extractors.learning import Learned, Options, learn_site
from icnde.extractors.pages import Page, Response, Site, UnreadablePage
from icnde.extractors.sources import find_sites, same_site
from icnde.extractors.weir.integration import integrate, overlapping
from icnde.extractors.wrappers.applying import Outcome, read_pages, read_site, workers
from icnde.extractors.wrappers.wrapper import Record, Wrapper

PAGES_TO_RECOGNISE = 5

logger = logging.getLogger(__name__)


class Extraction(NamedTuple):
    """Each of `records` has its `site` and `page`, and the fields that were found."""

    records: list[Record]
    wrappers: list[Wrapper]


def learn(
    pages: str | Path | Iterable[str | bytes | Response],
    method: str = "default",
    examples: Iterable[Mapping[str, Any]] | None = None,
    *,
    kind: str | None = None,
    records: str | None = None,
    columns: int | None = None,
) -> Wrapper:
    """The wrapper of one site, given its folder or WARC, or its pages as HTML or as responses.

    `kind` is `listing` or `details`, and `records` the XPath of a listing's records; both are
    otherwise decided from the pages. `columns` is the most fields to give.
    """
    if isinstance(pages, str | Path):
        sites = find_sites([pages])
    else:
        sites = [Site("pages", [_page(number, page) for number, page in enumerate(pages)])]
    if len(sites) > 1:
        raise InputError(f"{pages} holds {len(sites)} sites; use extract_sites for several")
    options = Options(
        method, None if examples is None else Examples(examples), kind, records, columns
    )
    return learn_sites(sites, options)[0].wrapper


def extract_sites(
    sites: Sequence[Site],
    method: str = "default",
    examples: Iterable[Mapping[str, Any]] | None = None,
    identifiers: Iterable[str] = (),
    raw: bool = False,
    jobs: int | None = None,
    *,
    kind: str | None = None,
    records: str | None = None,
    columns: int | None = None,
) -> Extraction:
    """Learn each site's wrapper and apply it. `jobs` is the most processes; all cores if None."""
    options = Options(
        method, None if examples is None else Examples(examples), kind, records, columns
    )
    learned = learn_sites(sites, options, identifiers, raw, jobs)
    return Extraction(list(stream_records(learned, raw, jobs)), [each.wrapper for each in learned])


def apply_wrappers(
    wrappers: Sequence[Wrapper], sites: Sequence[Site], raw: bool = False, jobs: int | None = None
) -> Extraction:
    """Read each site with the saved wrapper of its name, or else with the one that fits best."""
    paired = pair_wrappers(wrappers, sites)
    return Extraction(list(stream_records(paired, raw, jobs)), [each.wrapper for each in paired])


def learn_sites(
    sites: Sequence[Site],
    options: Options,
    identifiers: Iterable[str] = (),
    raw: bool = False,
    jobs: int | None = None,
) -> list[Learned]:
    """A site that cannot be learned is an error only if no site can."""
    learned, overlaps, failures = [], {}, []
    for site in sites:
        try:
            each, columns = learn_site(site, options)
        except InputError as error:
            failures.append(error)
            continue
        learned.append(each)
        if options.method == "weir" and not options.examples:
            overlaps[site.name] = overlapping(columns)
    if failures and not learned:
        raise failures[0]
    for failure in failures:
        logger.warning("%s; this site is left out", failure)
    if len(overlaps) > 1:
        learned = _integrated(learned, overlaps, identifiers, jobs)
    if not raw:
        has_parts = options.method == "default" and not options.examples
        learned = with_cleaning(learned, keep_whole=has_parts)
        if has_parts:
            learned = [_renamed(each, {n: n for n in distinct_fields(each)}) for each in learned]
    return learned


def pair_wrappers(wrappers: Sequence[Wrapper], sites: Sequence[Site]) -> list[Learned]:
    return [Learned(site, _wrapper_for(site, wrappers), {}) for site in sites]


def stream_records(sites: Sequence[Learned], raw: bool, jobs: int | None) -> Iterator[Record]:
    """Page by page, so that memory does not grow with the site."""
    with workers(sum(len(each.site.pages) - len(each.known) for each in sites), jobs) as pool:
        for site, wrapper, known, _ in sites:
            for page, record in read_site(wrapper, site, known, pool, saved=not known):
                fields = record if raw else wrapper.clean(record)
                yield {"site": site.name, "page": page.name, **fields}


def _page(number: int, page: str | bytes | Response) -> Page:
    if isinstance(page, str | bytes):
        return Page(str(number), page)
    return Page(page.url, page.text, address=page.url)


def _integrated(
    sites: list[Learned],
    overlaps: Mapping[str, Mapping[str, set[str]]],
    identifiers: Iterable[str],
    jobs: int | None,
) -> list[Learned]:
    """Weir compares the sites' entities, so it needs every page read first."""
    with workers(sum(len(each.site.pages) for each in sites), jobs) as pool:
        sites = [
            each._replace(known=dict(enumerate(read_pages(each.wrapper, each.site.pages, pool))))
            for each in sites
        ]
    records = {
        each.site.name: [{} if isinstance(o, str) else o[0] for o in each.known.values()]
        for each in sites
    }
    names = integrate(records, overlaps, identifiers)
    return [_renamed(each, names[each.site.name]) for each in sites]


def _renamed(site: Learned, names: Mapping[str, str]) -> Learned:
    def renamed(outcome: Outcome) -> Outcome:
        if isinstance(outcome, str):
            return outcome
        return [
            {new: record[old] for old, new in names.items() if old in record} for record in outcome
        ]

    if list(names) == list(names.values()) == list(site.wrapper.fields):
        return site
    fields = {new: site.wrapper.fields[old] for old, new in names.items()}
    known = {number: renamed(outcome) for number, outcome in site.known.items()}
    return site._replace(wrapper=replace(site.wrapper, fields=fields), known=known)


def _wrapper_for(site: Site, wrappers: Sequence[Wrapper]) -> Wrapper:
    named = [wrapper for wrapper in wrappers if same_site(wrapper.site, site.name)] or wrappers
    if len(named) == 1:
        return named[0]
    roots = []
    for page in site.pages[:PAGES_TO_RECOGNISE]:
        with suppress(UnreadablePage):
            roots.append(page.parse())

    def fullness(wrapper: Wrapper) -> float:
        fullest = (max(map(len, wrapper.read_all(root)), default=0) for root in roots)
        return sum(fullest) / len(wrapper.fields)

    return max(named, key=fullness)
