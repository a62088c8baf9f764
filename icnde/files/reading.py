"""Read text, rows or records from a file, told apart by what it holds."""

import codecs
from collections.abc import Iterator
from pathlib import Path

from icnde.errors import InputError
from icnde.files import delimited, json_text
from icnde.files.delimited import NumberedRow
from icnde.files.formats import JSON_LINES, Format, format_named_by
from icnde.files.headers import as_records, split_header
from icnde.files.json_text import Record
from icnde.files.streams import Source

_ZIP_MAGIC = b"PK\x03\x04"
_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"


class RecordFile:
    """A file of records that can be gone through more than once, standard input included."""

    def __init__(self, path: str | Path) -> None:
        self._source = Source(path)
        self._sample = ""
        self.format = self._find_format(format_named_by(path))

    def __iter__(self) -> Iterator[Record]:
        if self.format.kind == "jsonl":
            return json_text.read_lines(self._source)
        if self.format.kind == "json":
            return json_text.read_document(self._source)
        return as_records(self._first_table(), self._source.name)

    def columns(self) -> list[str] | None:
        """The header of a table; None for JSON."""
        if self.format.kind in ("json", "jsonl"):
            return None
        return split_header(self._first_table())[0]

    def sheets(self) -> dict[str, list[list[str]]]:
        return {
            name: [[cell.strip() for cell in cells] for _, cells in rows]
            for name, rows in self._tables().items()
        }

    def _tables(self) -> dict[str, Iterator[NumberedRow]]:
        if self.format.kind != "xlsx":
            return {"": delimited.read_rows(self._source, self._sample)}
        from icnde.files import workbooks

        sheets = workbooks.read_sheets(self._source)
        return {name: iter(rows) for name, rows in sheets.items() if rows}

    def _first_table(self) -> Iterator[NumberedRow]:
        return next(iter(self._tables().values()), iter([]))

    def _find_format(self, named: Format | None) -> Format:
        with self._source.binary() as file:
            magic = file.read(4)
        if magic == _ZIP_MAGIC:
            return Format("xlsx")
        if magic == _OLD_EXCEL_MAGIC:
            cause = "is an old or password-protected Excel file; save it as plain XLSX or CSV"
            raise InputError(f"{self._source.name} {cause}")
        self._sample = next(self._source.batches(), "")
        start = self._sample.lstrip()
        if not start:
            return named if named and named.kind == "csv" else JSON_LINES
        is_json = named.kind in ("json", "jsonl") if named else start[0] in "[{"
        if is_json:
            return _json_format(start, named)
        separator = delimited.find_separator(self._sample) or (named or Format("csv")).separator
        return Format("csv", separator, magic.startswith(codecs.BOM_UTF8))


def _json_format(start: str, named: Format | None) -> Format:
    if start[0] == "[":
        return Format("json")
    first_line = start.partition("\n")[0].strip()
    if first_line == "{" or (named != JSON_LINES and not json_text.is_whole_value(first_line)):
        return Format("json")
    return JSON_LINES


def read_text(path: str | Path) -> str:
    """The whole of a UTF-8 file, with `\\n` for every kind of line end."""
    return Source(path).whole_text()


def read_sheets(path: str | Path) -> dict[str, list[list[str]]]:
    """The rows of each sheet that holds any, by name. A CSV file is one sheet named ''."""
    return RecordFile(path).sheets()


def read_rows(path: str | Path) -> list[list[str]]:
    """The trimmed cells of a CSV file or a workbook's first sheet, header and titles included."""
    return next(iter(read_sheets(path).values()), [])


def read_records(path: str | Path) -> Iterator[Record]:
    """The records of JSON Lines, JSON, CSV, TSV or XLSX, one at a time. `-` is standard input."""
    return iter(RecordFile(path))
