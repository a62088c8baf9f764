"""From sites to clean records: learn, read every page, join Weir's sites, and clean."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from icnde.errors import InputError
from icnde.extractors.cleaning import distinct_fields, with_cleaning
from icnde.extractors.examples.records import Examples
from icnde.extractors.learning import learn_site
from icnde.extractors.pages import Page, Site, UnreadablePage
from icnde.extractors.sources import find_sites, same_site
from icnde.extractors.weir.integration import integrate, overlapping
from icnde.extractors.wrappers.applying import Outcome, collect, start_reading, workers
from icnde.extractors.wrappers.wrapper import Record, Table, Wrapper

PAGES_TO_RECOGNISE = 5

logger = logging.getLogger(__name__)


class Extraction(NamedTuple):
    """`records` has one for each page: `site`, `page` and the fields that were found."""

    records: list[Record]
    wrappers: list[Wrapper]


class _Started(NamedTuple):
    site: Site
    wrapper: Wrapper
    outcomes: Iterator[Outcome]
    overlaps: dict[str, set[str]]


def learn(
    pages: str | Path | Iterable[str | bytes],
    method: str = "default",
    examples: Iterable[Mapping[str, Any]] | None = None,
) -> Wrapper:
    """The wrapper of one site, given its folder or WARC, or the HTML of its pages."""
    if isinstance(pages, str | Path):
        sites = find_sites([pages])
    else:
        sites = [Site("pages", [Page(str(number), html) for number, html in enumerate(pages)])]
    if len(sites) > 1:
        raise InputError(f"{pages} holds {len(sites)} sites; use extract_sites for several")
    return extract_sites(sites, method, examples, jobs=1).wrappers[0]


def extract_sites(
    sites: Sequence[Site],
    method: str = "default",
    examples: Iterable[Mapping[str, Any]] | None = None,
    identifiers: Iterable[str] = (),
    raw: bool = False,
    jobs: int | None = None,
) -> Extraction:
    """Learn each site's wrapper and apply it. `jobs` is the most processes; all cores if None."""
    known = None if examples is None else Examples(examples)
    with workers(sites, jobs) as pool:
        started = list(_start_each(sites, method, known, pool))
        tables = [
            Table(site, wrapper, collect(wrapper, site, outcomes, saved=False))
            for site, wrapper, outcomes, _ in started
        ]
    if method == "weir" and not known and len(tables) > 1:
        overlaps = {each.site.name: each.overlaps for each in started}
        names = integrate({t.site.name: t.records for t in tables}, overlaps, identifiers)
        tables = [_renamed(table, names[table.site.name]) for table in tables]
    if not raw:
        tables = with_cleaning(tables, known)
        if method == "default" and not known:
            tables = [
                _renamed(table, {name: name for name in distinct_fields(table)}) for table in tables
            ]
    return _finish(tables, raw)


def apply_wrappers(
    wrappers: Sequence[Wrapper], sites: Sequence[Site], raw: bool = False, jobs: int | None = None
) -> Extraction:
    """Read each site with the saved wrapper of its name, or else with the one that fits best."""
    with workers(sites, jobs) as pool:
        chosen = [(site, _wrapper_for(site, wrappers)) for site in sites]
        started = [(s, wrapper, start_reading(wrapper, s, pool)) for s, wrapper in chosen]
        tables = [Table(s, w, collect(w, s, outcomes, saved=True)) for s, w, outcomes in started]
    return _finish(tables, raw)


def _start_each(
    sites: Sequence[Site], method: str, examples: Examples | None, pool: Executor | None
) -> Iterator[_Started]:
    """A site that cannot be learned is an error only if no site can."""
    failures = []
    for site in sites:
        try:
            wrapper, columns = learn_site(site, method, examples)
        except InputError as error:
            failures.append(error)
            continue
        overlaps = overlapping(columns) if method == "weir" else {}
        yield _Started(site, wrapper, start_reading(wrapper, site, pool), overlaps)
    if failures and len(failures) == len(sites):
        raise failures[0]
    for failure in failures:
        logger.warning("%s; this site is left out", failure)


def _renamed(table: Table, names: Mapping[str, str]) -> Table:
    if list(names) == list(names.values()) == list(table.wrapper.fields):
        return table
    fields = {new: table.wrapper.fields[old] for old, new in names.items()}
    records = [{new: r[old] for old, new in names.items() if old in r} for r in table.records]
    return Table(table.site, replace(table.wrapper, fields=fields), records)


def _finish(tables: list[Table], raw: bool) -> Extraction:
    records = [
        {"site": site.name, "page": page.name, **(record if raw else wrapper.clean(record))}
        for site, wrapper, rows in tables
        for page, record in zip(site.pages, rows, strict=True)
    ]
    return Extraction(records, [table.wrapper for table in tables])


def _wrapper_for(site: Site, wrappers: Sequence[Wrapper]) -> Wrapper:
    named = [wrapper for wrapper in wrappers if same_site(wrapper.site, site.name)] or wrappers
    if len(named) == 1:
        return named[0]
    roots = []
    for page in site.pages[:PAGES_TO_RECOGNISE]:
        with suppress(UnreadablePage):
            roots.append(page.parse())
    return max(named, key=lambda w: sum(len(w.read(root)) for root in roots) / len(w.fields))
