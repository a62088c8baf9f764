"""Every file that the project reads or writes passes through here. See docs/files.md."""

from icnde.files.formats import Format
from icnde.files.formulas import escape_formula
from icnde.files.outputs import atomic_output
from icnde.files.reading import RecordFile, read_records, read_rows, read_sheets, read_text
from icnde.files.writing import write_records

__all__ = [
    "Format",
    "RecordFile",
    "atomic_output",
    "escape_formula",
    "read_records",
    "read_rows",
    "read_sheets",
    "read_text",
    "write_records",
]
