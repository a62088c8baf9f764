"""Tell which format the user asked for."""

from pathlib import Path

from icnde.errors import InputError
from icnde.files import Format
from icnde.files.formats import format_named_by
from icnde.files.outputs import is_same_file
from venuecrawler.authority.readers.source import AuthorityFile

_SUFFIXES = {".marcxml": "marc", ".marc.xml": "marc", ".mrx": "marc", ".xml": "xml"}
_SUFFIXES |= {".mrc": "mrc", ".marc": "mrc"}
_NAMES = "name a .xlsx, .csv, .tsv, .jsonl, .json, .xml, .marcxml or .mrc file"


def output_kind(file: AuthorityFile, source: str, output: str | None, asked: str | None) -> str:
    """Return `xml`, `marc`, `mrc` or a kind of table: as asked, as named, or as the input is."""
    own = file.form.kind if isinstance(file.form, Format) else "xml"
    name = (output or "").lower().removesuffix(".gz")
    listed, is_in_place = format_named_by(name), is_same_file(source, output)
    named = next((kind for end, kind in _SUFFIXES.items() if name.endswith(end)), None)
    if Path(name).suffix and not (asked or named or listed or is_in_place):
        raise InputError(f"cannot write {output}: {_NAMES}")
    kind = asked or named or (listed.kind if listed else own.replace("xlsx", "csv"))
    is_other_workbook = kind == "xlsx" and not (output or "").lower().endswith(".xlsx")
    if is_other_workbook or (listed and listed.kind != kind):
        raise InputError(f"cannot write {output or 'standard output'} as {kind}; {_NAMES}")
    # Someone else's workbook has formats and formulas.
    has_more = file.has_more_than_entries or (own == "xlsx" and not file.is_our_workbook)
    if is_in_place and (kind != own or has_more):
        raise InputError(f"{source} holds more than enrich would write back; name another output")
    return kind
