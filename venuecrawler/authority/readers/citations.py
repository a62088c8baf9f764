"""Read the venue strings to be matched: text, BibTeX, a spreadsheet or JSON Lines."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from icnde.errors import InputError
from icnde.files import RecordFile, read_text
from icnde.files.formats import format_named_by
from venuecrawler.authority.readers.editions import field_name
from venuecrawler.authority.readers.fields import decoded
from venuecrawler.text.years import YEAR

# Fields that hold the string, best first, and whether each implies a periodical.
_FIELDS: dict[str, bool | None] = {
    "text": None,
    "venue": None,
    "booktitle": False,
    "journal": True,
    "journaltitle": True,
    "eventtitle": False,
    "source_title": None,
    "publication_title": None,
    "container_title": None,
    "publication": None,
    "conference": False,
    "conference_name": False,
    "evento": False,
    "periodico": True,
    "veiculo": None,
}
_YEAR_FIELDS = ("year", "publication_year", "ano", "date")
_BIBTEX_ENTRY = re.compile(r"^[ \t]*@[a-z]+\s?[{(]", re.I | re.M)


class Cited(NamedTuple):
    """`others` are the fields of the input that go on to the output."""

    text: str
    year: int | None
    periodical: bool | None
    others: Mapping[str, Any]


def read_citations(path: str | Path, column: str | None = None) -> Iterator[Cited]:
    """`column` names the field that holds the strings, where it has no usual name."""
    if format_named_by(path):
        return _from_records(RecordFile(path), column)
    text = read_text(path)
    if _BIBTEX_ENTRY.search(text) or str(path).lower().endswith(".bib"):
        return _from_bibtex(text, str(path), column)
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    if lines and isinstance(decoded(lines[0]), dict):
        return (_from_line(line, f"{path}, record {n}", column) for n, line in enumerate(lines, 1))
    return (Cited(line, None, None, {}) for line in lines)


def _from_records(file: RecordFile, column: str | None) -> Iterator[Cited]:
    headings = file.columns() or []
    if len(headings) == 1 and not column and field_name(headings[0]) not in _FIELDS:
        yield Cited(headings[0], None, None, {})
        column = headings[0]
    for where, record in file.located():
        yield _from_record(record, where, column)


def _from_line(line: str, where: str, column: str | None) -> Cited:
    if not isinstance(record := decoded(line), dict):
        raise InputError(f"{where}: not a JSON object")
    return _from_record(record, where, column)


def _from_record(record: Mapping[str, Any], where: str, column: str | None) -> Cited:
    fields = {field_name(heading): value for heading, value in record.items()}
    wanted = [field_name(column)] if column else list(_FIELDS)
    if fields.keys().isdisjoint(wanted):
        found = ", ".join(record)
        raise InputError(
            f"{where} has no field {wanted[0]!r}; name one with --column: {found:.200}"
        )
    name = next((name for name in wanted if fields.get(name)), "")
    others = {} if len(record) == 1 else record
    return Cited(str(fields.get(name, "")), _year(fields), _FIELDS.get(name), others)


def _from_bibtex(text: str, name: str, column: str | None) -> Iterator[Cited]:
    from venuecrawler.authority.readers.bibtex import plain, read_entries

    wanted = [column.lower()] if column else list(_FIELDS)
    for key, fields in read_entries(text, name):
        field = next((field for field in wanted if plain(fields.get(field, ""))), "")
        year = _year(fields)
        others = {"key": key, "title": plain(fields.get("title", "")), "year": year}
        yield Cited(plain(fields.get(field, "")), year, _FIELDS.get(field), others)


def _year(fields: Mapping[str, Any]) -> int | None:
    found = (YEAR.search(str(fields[name])) for name in _YEAR_FIELDS if name in fields)
    return next((int(year[0]) for year in found if year), None)
