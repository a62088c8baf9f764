"""Read back the workbook that `enrich` wrote."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from icnde.errors import InputError
from icnde.files import RecordFile
from venuecrawler.items import DEADLINES

VENUES, EDITIONS, PAPERS, REVIEW = "Venues", "Editions", "Papers", "Needs a look"
EDITION_COLUMNS = (
    *("venue_id", "venue", "year", "status", "ordinal", "acronym", "title"),
    *("start_date", "end_date", "city", "country", "country_name"),
    *("online", "cancelled", "postponed", "url"),
    *(f"{kind}_deadline" for kind in DEADLINES),
    *("papers_url", "issns", "inferred", "sources"),
)
PAPER_COLUMNS = ("venue_id", "venue", "year", "title", "authors")
SEPARATOR = "; "

Sheets = Mapping[str, Sequence[Sequence[str]]]
Located = Iterator[tuple[str, dict[str, Any]]]


def is_enriched(sheets: Sheets) -> bool:
    """Return whether these are the sheets of a workbook that `enrich` wrote."""
    return VENUES in sheets and EDITIONS in sheets and "history_version" in sheets[VENUES][0]


def has_additions(sheets: Sheets) -> bool:
    """Return whether someone has added a sheet or a column that `enrich` would not write back."""
    known = {EDITIONS: EDITION_COLUMNS, PAPERS: PAPER_COLUMNS}
    return any(
        name not in known or not {*known[name], ""}.issuperset(rows[0])
        for name, rows in sheets.items()
        if name not in (VENUES, REVIEW)
    )


def records_in(path: str | Path, sheet: str) -> Located:
    """Yield a file's records, each with its place. Of our workbook, only those of one sheet."""
    file = RecordFile(path)
    if file.format.kind != "xlsx" or not is_enriched(sheets := file.sheets()):
        return file.located()
    return _editions(sheets, str(path)) if sheet == EDITIONS else rows_of(sheets, sheet, str(path))


def venue_records(sheets: Sheets, name: str) -> Located:
    """Yield the venues as the rows of an enriched CSV file would give them."""
    editions: dict[str, list[dict[str, Any]]] = {}
    for _, edition in _editions(sheets, name):
        editions.setdefault(edition.get("venue_id", ""), []).append(edition)
    for where, row in rows_of(sheets, VENUES, name):
        series = row.pop("catalogue_facts", "")
        if own := editions.pop(row.get("venue_id", ""), None):
            own[-1]["series"] = series
            row |= {"editions": own, "history_version": row["history_version"] or 1}
        else:
            row["editions"] = []
        yield where, row
    if editions:
        cause = f"has editions of {next(iter(editions))!r}, which is no venue_id on {VENUES}"
        raise InputError(f"{name}: the sheet {EDITIONS} {cause}")


def rows_of(sheets: Sheets, sheet: str, name: str) -> Located:
    """Yield the rows of one sheet as records. `name` is the file's, for messages."""
    header, *rows = sheets.get(sheet) or [[]]
    for number, cells in enumerate(rows, 2):
        row = {heading: cell for heading, cell in zip(header, cells, strict=False) if heading}
        yield f"{name}, {sheet}, row {number}", row


def papers_by_edition(rows: Located) -> dict[tuple[str, str], list[dict[str, Any]]]:
    """Return the rows of a table of papers by venue id and year, as the cells give them."""
    papers: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for _, row in rows:
        paper = {"title": row.get("title", ""), "authors": _parts(row.get("authors", ""))}
        papers.setdefault((row.get("venue_id", ""), row.get("year", "")), []).append(paper)
    return papers


def _editions(sheets: Sheets, name: str) -> Located:
    papers = papers_by_edition(rows_of(sheets, PAPERS, name))
    for where, row in rows_of(sheets, EDITIONS, name):
        row["papers"] = papers.get((row.get("venue_id", ""), row.get("year", "")))
        row["deadlines"] = {kind: row.pop(f"{kind}_deadline", None) for kind in DEADLINES}
        row["inferred"] = _parts(row.get("inferred", ""))
        row["sources"] = {
            field: source
            for fields, _, source in (p.partition(": ") for p in _parts(row.get("sources", "")))
            for field in fields.split(", ")
        }
        yield where, row


def _parts(cell: str) -> list[str]:
    return cell.split(SEPARATOR) if cell else []
