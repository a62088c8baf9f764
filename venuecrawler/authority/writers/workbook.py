"""XLSX: sheets of venues, editions, papers and what needs a look."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from icnde.files.spreadsheets import Link, Sheet, write_workbook
from venuecrawler.authority.corrections import REVIEW_COLUMNS
from venuecrawler.authority.readers.editions import other_sources
from venuecrawler.authority.readers.source import AuthorityFile
from venuecrawler.authority.readers.workbook import (
    CHECKED_COLUMNS,
    EDITION_COLUMNS,
    EDITIONS,
    PAPER_COLUMNS,
    PAPERS,
    REVIEW,
    SEPARATOR,
    VENUES,
    checksums,
)
from venuecrawler.authority.writers.listing import to_records
from venuecrawler.history.fate import series_of
from venuecrawler.items import DEADLINES, Edition, Venue
from venuecrawler.names.countries import country_names

_LINKS = ("url", "page", "found_dblp", "found_wikidata", "found_sites")
_CHECKED = [EDITION_COLUMNS.index(column) for column in CHECKED_COLUMNS]


def to_workbook(
    file: AuthorityFile,
    venues: Mapping[str, Venue],
    review: Iterable[Mapping[str, Any]],
    path: str,
) -> None:
    """Write the workbook. `review` has the rows of a corrections file."""
    rows = list(_venue_rows(file, venues))
    columns = list(dict.fromkeys(name for row in rows for name in row))
    editions = [(venue, edition) for venue in venues.values() for edition in venue.editions]
    papers = (
        (venue.id, venue.label, edition.year, paper["title"], SEPARATOR.join(paper["authors"]))
        for venue, edition in editions
        for paper in edition.papers
    )
    actions = {"action": ["review", "keep", "fix", "drop"]}
    sheets = {
        VENUES: Sheet(columns, (_cells(row, columns) for row in rows)),
        EDITIONS: Sheet(EDITION_COLUMNS, (_edition_cells(*each) for each in editions)),
        PAPERS: Sheet(PAPER_COLUMNS, papers),
        REVIEW: Sheet(REVIEW_COLUMNS, (_cells(row, REVIEW_COLUMNS) for row in review), actions),
    }
    write_workbook(path, sheets)


def _venue_rows(file: AuthorityFile, venues: Mapping[str, Venue]) -> Iterator[dict[str, Any]]:
    for entry, row in zip(file.entries, to_records(file, venues, "xlsx"), strict=True):
        if entry.venue:
            row["editions"] = len(venues[entry.venue.id].editions)
            row["catalogue_facts"] = series_of(venues[entry.venue.id]) or None
        yield row


def _cells(row: Mapping[str, Any], columns: Sequence[str]) -> list[object]:
    values = ((name, row.get(name)) for name in columns)
    return [Link(v) if name in _LINKS and v and "|" not in str(v) else v for name, v in values]


def _edition_cells(venue: Venue, edition: Edition) -> list[object]:
    """The cells of EDITION_COLUMNS."""
    by_source: dict[str, list[str]] = {}
    for name, source in other_sources(edition).items():
        by_source.setdefault(source, []).append(name)
    cells: list[object] = [
        *(venue.id, venue.label, edition.year, edition.status),
        *(edition.ordinal, edition.acronym, edition.title),
        *(_day(edition.start_date), _day(edition.end_date)),
        *(edition.city, edition.country, country_names().get(edition.country or "")),
        *(edition.online or None, edition.cancelled or None, edition.postponed or None),
        edition.url and Link(edition.url),
        *(_day(edition.deadlines.get(kind)) for kind in DEADLINES),
        edition.papers_url and Link(edition.papers_url),
        SEPARATOR.join(edition.issns),
        SEPARATOR.join(edition.inferred),
        SEPARATOR.join(f"{', '.join(names)}: {source}" for source, names in by_source.items()),
    ]
    return [*cells, " ".join(checksums(cells[index] for index in _CHECKED))]


def _day(iso: str | None) -> date | None:
    return date.fromisoformat(iso) if iso else None
