"""Read the editions that a crawl wrote, or that `enrich` stored in an authority file."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from icnde.errors import InputError
from venuecrawler.authority.readers.fields import CONVERTERS
from venuecrawler.authority.readers.workbook import EDITIONS, PAPERS, papers_by_edition, records_in
from venuecrawler.items import FACTS, Edition
from venuecrawler.names.folding import words

# Version 2 added fields and the status `listed`, so version 1 reads as it is.
HISTORY_VERSION = 2

# The evidence and the confidence stay in the crawl's feed.
_STORED = ("year", *FACTS, "status", "inferred", "postponed", "deadlines", "papers", "papers_url")


def read_editions(path: str | Path) -> list[Edition]:
    """Return the records of a feed. Where a venue and year recurs, the later record stands."""
    latest = {}
    # A CSV feed has its papers in a table of their own.
    beside = Path(f"{str(path).removesuffix('.csv')}.papers.csv")
    papers = papers_by_edition(records_in(beside, PAPERS)) if beside.is_file() else {}
    for where, record in records_in(path, EDITIONS):
        if papers and (own := papers.get((str(record.get("venue_id")), str(record.get("year"))))):
            record["papers"] = own
        values = typed_fields(record, where)
        if "venue_id" not in values or not ("year" in values or "year" in map(field_name, record)):
            cause = "has no venue_id or no year; give the file that the crawl wrote"
            raise InputError(f"{where} {cause}")
        edition = edition_with(values)
        latest[edition.venue_id, edition.year] = edition
    return list(latest.values())


def stored_form(edition: Edition) -> dict[str, Any]:
    """Return what an authority file keeps of an edition."""
    stored = {name: value for name in _STORED if (value := getattr(edition, name))}
    if sources := other_sources(edition):
        stored["sources"] = sources
    return stored


def other_sources(edition: Edition) -> dict[str, str]:
    """Return the sources of the fields that did not come from the home page."""
    url = edition.url
    return {name: source for name, source in edition.sources.items() if source and source != url}


def stored_editions(
    stored: object, version: object, venue_id: str, where: str
) -> tuple[Edition, ...]:
    """Return the editions that `enrich` wrote into an authority file."""
    if str(version) not in map(str, range(1, HISTORY_VERSION + 1)):
        raise InputError(f"{where}: its history is of version {version}; upgrade venuecrawler")
    if not isinstance(stored, list) or not all(isinstance(item, dict) for item in stored):
        raise InputError(f"{where}: its editions are cut short or damaged")
    editions = (edition_with(typed_fields(item, where) | {"venue_id": venue_id}) for item in stored)
    return tuple(sorted(editions, key=lambda edition: edition.year or 0))


def edition_with(values: Mapping[str, Any]) -> Edition:
    """A record that states no confidence was written by a person, and is trusted."""
    return Edition(**values) if "confidence" in values else Edition(**values, confidence=1.0)


def typed_fields(record: Mapping[str, object], where: str) -> dict[str, Any]:
    """Return the edition fields to which `record` gives a value, each in its type."""
    values = {}
    for heading, value in record.items():
        if not value and value != 0:
            continue
        name = heading if heading in CONVERTERS else field_name(heading)
        if name not in CONVERTERS or (type(value) is str and value.isspace()):
            continue
        try:
            values[name] = CONVERTERS[name](value)
        except ValueError as expected:
            raise InputError(f"{where}: {name} is {value!r:.60}, not {expected}") from None
    return values


@lru_cache(maxsize=256)
def field_name(heading: str) -> str:
    return "_".join(words(heading))
