"""Write the format that the user asked for."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from icnde.errors import InputError
from icnde.files import Format, write_records
from icnde.files.formats import format_named_by
from icnde.files.outputs import is_same_file, write_bytes
from venuecrawler.authority.readers.source import AuthorityFile
from venuecrawler.authority.writers.listing import to_records
from venuecrawler.authority.writers.pvaf_xml import to_xml
from venuecrawler.items import Venue

_XML_SUFFIXES = {".marcxml": "marc", ".marc.xml": "marc", ".mrx": "marc", ".xml": "xml"}
# Without the byte order mark, Excel garbles accented letters.
_FORMATS = {
    "csv": Format("csv", byte_order_mark=True),
    "jsonl": Format("jsonl"),
    "json": Format("json"),
}


def output_kind(file: AuthorityFile, source: str, output: str | None, asked: str | None) -> str:
    """`xml`, `marc`, `csv`, `json` or `jsonl`: as asked, else as named, else as the input."""
    own = file.form.kind if isinstance(file.form, Format) else "xml"
    name = (output or "").lower().removesuffix(".gz")
    listed = format_named_by(name)
    named = next((kind for end, kind in _XML_SUFFIXES.items() if name.endswith(end)), None)
    kind = asked or named or (listed.kind if listed else own.replace("xlsx", "csv"))
    if kind == "xlsx" or (listed and listed.kind != kind):
        raise InputError(f"cannot write {output} as {kind}; name a .csv, .jsonl, .xml or .marcxml")
    if is_same_file(source, output) and (kind != own or file.has_more_than_entries):
        raise InputError(f"{source} holds more than enrich would write back; name another output")
    return kind


def write_enriched(
    file: AuthorityFile, venues: Sequence[Venue], kind: str, source: str, output: str | None
) -> None:
    by_id = {venue.id: venue for venue in venues}
    if kind == "xml":
        write_bytes([to_xml(file, by_id)], output)
    elif kind == "marc":
        from venuecrawler.authority.writers.marc import to_marcxml

        # The input's date, not today's, so that a second run writes the same bytes.
        entered = (
            date.fromtimestamp(Path(source).stat().st_mtime) if source != "-" else date.today()
        )
        write_bytes(to_marcxml(venues, entered), output)
    else:
        like = (
            file.form
            if isinstance(file.form, Format) and file.form.kind == kind
            else _FORMATS[kind]
        )
        write_records(to_records(file, by_id, as_table=kind == "csv"), output, like)
