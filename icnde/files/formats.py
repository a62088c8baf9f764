"""The formats of record files, and the suffixes that name them."""

from pathlib import Path
from typing import Literal, NamedTuple


class Format(NamedTuple):
    """A kind of file, with the details that a rewritten copy should keep.

    `xlsx` stands for every kind of workbook, and for tables in HTML.
    """

    kind: Literal["jsonl", "json", "csv", "xlsx"]
    separator: str = ","
    byte_order_mark: bool = False
    line_end: str = "\r\n"
    is_one_object: bool = False


JSON_LINES = Format("jsonl")

_BY_SUFFIX = {
    ".jsonl": JSON_LINES,
    ".jl": JSON_LINES,
    ".ndjson": JSON_LINES,
    ".jsonlines": JSON_LINES,
    ".json": Format("json"),
    ".csv": Format("csv"),
    ".tsv": Format("csv", "\t"),
    ".tab": Format("csv", "\t"),
    ".xlsx": Format("xlsx"),
    ".xlsm": Format("xlsx"),
    ".xls": Format("xlsx"),
    ".ods": Format("xlsx"),
}


def format_named_by(path: str | Path) -> Format | None:
    return _BY_SUFFIX.get(Path(str(path).lower().removesuffix(".gz")).suffix)
