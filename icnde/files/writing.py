"""Write records as JSON Lines, JSON, CSV or TSV."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

from icnde.errors import InputError
from icnde.files.formats import JSON_LINES, Format, format_named_by
from icnde.files.formulas import FORMULA_STARTS, escape_formula
from icnde.files.json_text import encode
from icnde.files.outputs import write_bytes

T = TypeVar("T")
Records = Iterable[Mapping[str, Any]]

_BATCH = 500
_OTHER_FORMATS = (".bib", ".ris", ".xml", ".html", ".ics", ".pdf", ".docx", ".parquet")


def write_records(
    records: Records,
    path: str | Path | None,
    like: Format = JSON_LINES,
    columns: Sequence[str] | None = None,
) -> None:
    """Write to `path` in the format that its suffix names, or to standard output for None.

    `like` is the format where no suffix names one, and gives a `.csv` file its separator.
    A table has a column for every field of any record, unless `columns` lists them.
    """
    write_bytes(_encoded(records, _choose_format(path or "-", like), columns), path)


def _choose_format(path: str | Path, like: Format) -> Format:
    named = format_named_by(path) or like
    if (named.kind == "xlsx" and str(path) != "-") or str(path).lower().endswith(_OTHER_FORMATS):
        raise InputError(f"cannot write {path}: name a .csv, .tsv, .json or .jsonl file")
    swaps_tabs = (named.separator == "\t") != (like.separator == "\t")
    return like if like.kind == named.kind and not swaps_tabs else named


def _encoded(records: Records, form: Format, columns: Sequence[str] | None) -> Iterator[bytes]:
    if form.kind == "jsonl" or form.is_one_object:
        return (b"\n".join(map(encode, batch)) + b"\n" for batch in _batched(records))
    if form.kind == "json":
        return _json_array(records)
    if columns is None:
        return _table_of_any_fields(records, form)
    return _table(records, form, columns)


def _json_array(records: Records) -> Iterator[bytes]:
    yield b"["
    for number, batch in enumerate(_batched(records)):
        yield (b",\n" if number else b"\n") + b",\n".join(map(encode, batch))
    yield b"\n]\n"


def _table_of_any_fields(records: Records, form: Format) -> Iterator[bytes]:
    """The header must name fields that only the last record has, so the rows wait on disk."""
    import tempfile

    columns: dict[str, None] = {}
    with tempfile.TemporaryFile() as spool:
        for record in records:
            columns.update(dict.fromkeys(record))
            spool.write(encode({field: _cell(value) for field, value in record.items()}) + b"\n")
        spool.seek(0)
        yield from _table(map(json.loads, spool), form, list(columns))


def _table(records: Records, form: Format, columns: Sequence[str]) -> Iterator[bytes]:
    if not columns:
        return
    if form.byte_order_mark:
        yield "\ufeff".encode()
    rows = (
        [
            value if type(value) is str and value[:1] not in FORMULA_STARTS else _safe_cell(value)
            for value in map(record.get, columns)
        ]
        for record in records
    )
    for batch in _batched(chain([list(map(escape_formula, columns))], rows)):
        lines = _Lines()
        # Only with its own line end does the writer quote both kinds of line break.
        csv.writer(lines, delimiter=form.separator).writerows(batch)
        yield "".join([line[:-2] + form.line_end for line in lines]).encode(
            errors="backslashreplace"
        )


class _Lines(list[str]):
    write = list.append


def _safe_cell(value: object) -> str:
    return escape_formula(_cell(value))


def _cell(value: object) -> str:
    """Lists, objects, numbers and truth values are written as JSON; null is an empty cell."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="backslashreplace").decode()
    return "" if value is None else encode(value).decode()


def _batched(items: Iterable[T]) -> Iterator[list[T]]:
    items = iter(items)
    while batch := list(islice(items, _BATCH)):
        yield batch
