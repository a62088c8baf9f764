"""An authority file as the user wrote it: each venue beside the row or element it came from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from icnde.errors import InputError
from icnde.files import Format, RecordFile
from icnde.files.formats import format_named_by
from icnde.files.inputs import Source
from icnde.files.limits import MAX_WHOLE_FILE, too_large
from venuecrawler.authority.names import distinct, name_key
from venuecrawler.authority.readers import columns, pvaf, records, tables, workbook
from venuecrawler.authority.readers.typed import typed_names
from venuecrawler.items import Venue

_XML_STARTS = (b"<?xml", b"<!", b"<pub", b"\xff\xfe<", b"\xfe\xff\x00<")


@dataclass(frozen=True, slots=True)
class Entry:
    """`venue` is None for a row that names none, which `enrich` still has to keep."""

    venue: Venue | None
    original: dict[str, Any] | pvaf.Element


@dataclass(frozen=True, slots=True)
class AuthorityFile:
    """`venues` have only the user's own names, not those that their editions add.

    `has_more_than_entries`: a layout that no output keeps, such as a title, sheets or no header.
    """

    venues: list[Venue]
    entries: list[Entry]
    form: Format | pvaf.Element
    has_more_than_entries: bool = False
    is_our_workbook: bool = False


def read_authority(path: str | Path, fields: Mapping[str, str] = {}) -> AuthorityFile:
    """Read a list. `fields` say what the columns with those headings hold."""
    name = str(path)
    form: Format | pvaf.Element
    has_more = is_ours = False
    if content := _xml_content(Path(path)):
        form = pvaf.parse(content, name)
        entries = [Entry(pvaf.venue_from(e, name), e) for e in pvaf.venue_elements(form)]
    else:
        file = RecordFile(path)
        form = file.format
        if form.kind in ("json", "jsonl"):
            entries = []
            for where, each in file.located():
                each = (
                    {columns.mapped(name, fields): v for name, v in each.items()}
                    if fields
                    else each
                )
                entries.append(Entry(records.venue_from(each, where), each))
        elif is_ours := workbook.is_enriched(named := file.sheets()):
            rows = workbook.venue_records(named, name)
            entries = [Entry(records.venue_from(each, where), each) for where, each in rows]
            has_more = workbook.has_additions(named)
        else:
            sheets = list(named.values())
            found = _tables(file, sheets, path, fields)
            entries = list(_table_entries(found, name))
            is_guessed = any(table.is_guessed for table in found)
            has_more = is_guessed or sum(map(len, sheets)) > len(entries) + 1
    venues = _one_per_id([entry.venue for entry in entries if entry.venue], name)
    if not venues:
        raise InputError(
            f"{name} lists no venues: expected <pub-venue> elements, or a column or field "
            'named "acronym" or "title"; --map gives another heading that meaning'
        )
    return AuthorityFile(venues, entries, form, has_more, is_ours)


def _xml_content(path: Path) -> bytes | None:
    # A pipe can be read only once, so it is taken for a list.
    if not path.is_file():
        return None
    with Source(path).binary() as file:
        start = file.read(1024)
        is_xml = start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(_XML_STARTS)
        is_table = b"<html" in start.lower() or path.suffix.lower() == ".xls"
        if is_table or not (is_xml or path.suffix.lower() == ".xml"):
            return None
        content = start + file.read(MAX_WHOLE_FILE)
    if len(content) > MAX_WHOLE_FILE:
        raise too_large(str(path), MAX_WHOLE_FILE, "split it")
    return content


def _tables(
    file: RecordFile, sheets: Sequence[tables.Rows], path: str | Path, fields: Mapping[str, str]
) -> list[tables.Table]:
    found = list(filter(None, (tables.find_table(rows, fields) for rows in sheets)))
    # Beside sheets with a header, one without is a summary or notes.
    if headed := [table for table in found if not table.is_guessed]:
        return headed
    if file.format.kind == "csv" and (
        names := typed_names(file.text(), bool(format_named_by(path)))
    ):
        return [tables.Table(["venue"], [[name] for name in names], is_guessed=True)]
    return found


def _table_entries(found: Sequence[tables.Table], name: str) -> Iterator[Entry]:
    seen: set[str] = set()
    # Workbooks repeat their venues in several orders; the fullest sheet sets the order.
    for table in sorted(found, key=lambda table: -len(table.rows)):
        entries = [
            _row_entry(row, f"{name}, venue {n}") for n, row in enumerate(table.records(), 1)
        ]
        yield from (entry for entry in entries if not entry.venue or entry.venue.id not in seen)
        seen.update(entry.venue.id for entry in entries if entry.venue)


def _row_entry(row: dict[str, str], where: str) -> Entry:
    return Entry(None if tables.is_footnote(row) else records.venue_from(row, where), row)


def _one_per_id(venues: list[Venue], name: str) -> list[Venue]:
    """A venue that is listed twice under the same names counts once, with the facts of both."""
    by_id: dict[str, Venue] = {}
    for venue in venues:
        first = by_id.setdefault(venue.id, venue)
        if first is venue:
            continue
        if name_key(first.label) != name_key(venue.label):
            raise InputError(f"{name}: {first.label!r} and {venue.label!r} share the id {venue.id}")
        by_id[venue.id] = replace(
            first,
            sites=distinct(first.sites + venue.sites),
            issns=distinct(first.issns + venue.issns),
            grades=_grades_of_both(first, venue),
        )
    return list(by_id.values())


def _grades_of_both(first: Venue, second: Venue) -> dict[str, str]:
    grades = dict(first.grades)
    for name, grade in second.grades.items():
        stated = grades[name].split("|") if name in grades else []
        grades[name] = "|".join(dict.fromkeys([*stated, grade]))
    return grades
