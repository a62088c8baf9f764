"""Read the venue strings to be matched: text, BibTeX, RIS, a spreadsheet or JSON Lines."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from icnde.errors import InputError
from icnde.files import RecordFile, read_text
from icnde.files.formats import format_named_by
from venuecrawler.authority.readers.editions import field_name
from venuecrawler.authority.readers.fields import decoded
from venuecrawler.citations.readers import ris
from venuecrawler.names.folding import squeeze
from venuecrawler.names.years import YEAR

Kind = Literal["meeting", "periodical", "book"]

# Fields that hold the string, best first, and the kind of venue that each implies.
_FIELDS: dict[str, Kind | None] = {
    "text": None,
    "venue": None,
    "booktitle": "meeting",
    "journal": "periodical",
    "journaltitle": "periodical",
    "eventtitle": "meeting",
    "source_title": None,
    "publication_title": None,
    "container_title": None,
    "publication": None,
    "conference": "meeting",
    "conference_name": "meeting",
    "evento": "meeting",
    "periodico": "periodical",
    "veiculo": None,
}
# What BibTeX, RIS, Zotero, Scopus, Web of Science and Crossref call each kind of entry.
_TYPE_FIELDS = ("entry_type", "item_type", "document_type", "publication_type", "type")
_TYPE_WORDS: dict[Kind, str] = {
    "meeting": "inproceedings conference conferencepaper proceedingspaper proceedingsarticle "
    "conf cpaper c",
    "periodical": "article journalarticle articlejournal journal review jour j",
    "book": "incollection inbook book booksection bookchapter chapter chap b",
}
_KINDS = {word: kind for kind, words in _TYPE_WORDS.items() for word in words.split()}
_YEAR_FIELDS = ("year", "publication_year", "ano", "date")
_BIBTEX_ENTRY = re.compile(r"^[ \t]*@[a-z]+\s?[{(]", re.I | re.M)
# The ACM's exports give a meeting's short name, such as `WWW '20`, as its series.
_DATED_ACRONYM = re.compile(r"([A-Z][\w/&-]{1,15}) ?['’]\d\d")


class Cited(NamedTuple):
    """`others` are the fields of the input that go on to the output."""

    text: str
    others: Mapping[str, Any]
    year: int | None = None
    kind: Kind | None = None
    acronym: str | None = None


def read_citations(path: str | Path, column: str | None = None) -> Iterator[Cited]:
    """`column` names the field that holds the strings, where it has no usual name."""
    if format_named_by(path):
        return _from_records(RecordFile(path), column)
    text = read_text(path)
    if _BIBTEX_ENTRY.search(text) or str(path).lower().endswith(".bib"):
        return _from_bibtex(text, str(path), column)
    if ris.is_ris(text):
        return (_from_entry(fields, fields["venue"], None) for fields in ris.read_entries(text))
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    if lines and isinstance(decoded(lines[0]), dict):
        return (_from_line(line, f"{path}, record {n}", column) for n, line in enumerate(lines, 1))
    return (Cited(line, {}) for line in lines)


def _from_records(file: RecordFile, column: str | None) -> Iterator[Cited]:
    headings = file.columns() or []
    if len(headings) == 1 and not column and field_name(headings[0]) not in _FIELDS:
        yield Cited(headings[0], {})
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
    return _cited(str(fields.get(name, "")), others, fields, _FIELDS.get(name))


def _from_bibtex(text: str, name: str, column: str | None) -> Iterator[Cited]:
    from venuecrawler.citations.readers.bibtex import plain, read_entries

    wanted = [column.lower()] if column else list(_FIELDS)
    for fields in read_entries(text, name):
        field = next((field for field in wanted if plain(fields.get(field, ""))), "")
        fields |= {name: plain(fields.get(name, "")) for name in ("title", "series")}
        yield _from_entry(fields, plain(fields.get(field, "")), _FIELDS.get(field))


def _from_entry(fields: Mapping[str, str], text: str, implied: Kind | None) -> Cited:
    """The output keeps what a later `match` would need to answer the same."""
    others = {
        "key": fields["key"],
        "title": fields["title"],
        "year": _year(fields),
        "entry_type": fields["type"],
        "series": fields["series"],
    }
    return _cited(text, others, others, implied)


def _cited(
    text: str, others: Mapping[str, Any], fields: Mapping[str, Any], implied: Kind | None
) -> Cited:
    stated = (_KINDS.get(squeeze(str(fields[name]))) for name in _TYPE_FIELDS if name in fields)
    series = _DATED_ACRONYM.fullmatch(str(fields.get("series")))
    kind = next(filter(None, stated), None)
    # An entry's type is often a careless default, where the field that names its venue is not.
    kind = kind if kind == "book" else implied or kind
    return Cited(text, others, _year(fields), kind, series[1] if series else None)


def _year(fields: Mapping[str, Any]) -> int | None:
    found = (YEAR.search(str(fields[name])) for name in _YEAR_FIELDS if name in fields)
    return next((int(year[0]) for year in found if year), None)
