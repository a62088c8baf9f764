"""CSV and JSON Lines: the user's own rows, with fields added to each."""

from collections.abc import Iterator, Mapping
from typing import Any

from icnde.errors import InputError
from icnde.files import Format, write_records
from venuecrawler.authority.findings import (
    FOUND_FIELDS,
    catalogue_links,
    found_values,
    name_periods,
    years_held,
)
from venuecrawler.authority.readers import columns, pvaf
from venuecrawler.authority.readers.editions import HISTORY_VERSION
from venuecrawler.authority.readers.records import record_of
from venuecrawler.authority.readers.source import AuthorityFile, Entry
from venuecrawler.authority.writers.history import history_of
from venuecrawler.history.fate import fate_of
from venuecrawler.history.renames import find_renames
from venuecrawler.items import Venue

_ADDED = (
    *(f"found_{field}" for field in (*FOUND_FIELDS, "dblp", "wikidata", "fate")),
    *("years_held", "names_in_use", "renames", "editions", "history_version"),
)
# Without the byte order mark, Excel garbles accented letters.
_FORMATS = {
    "csv": Format("csv", byte_order_mark=True),
    "jsonl": Format("jsonl"),
    "json": Format("json"),
}
_READ_TAGS = {"idClass", "id", "pub-type", "name-remark", *pvaf.TAGS.values()}


def write_list(
    file: AuthorityFile, venues: Mapping[str, Venue], kind: str, output: str | None
) -> None:
    """Write the enriched list as `csv`, `json` or `jsonl`, in the input's style if it is one."""
    like = file.form if isinstance(file.form, Format) and file.form.kind == kind else _FORMATS[kind]
    write_records(to_records(file, venues, kind), output, like)


def to_records(
    file: AuthorityFile, venues: Mapping[str, Venue], kind: str
) -> Iterator[dict[str, Any]]:
    """Yield a record for each of the file's entries. `venues` are its venues, enriched, by id."""
    as_table = kind in ("csv", "xlsx")
    for entry in file.entries:
        record = _own_fields(entry)
        if entry.venue:
            venue = venues[entry.venue.id]
            # With its id written down, a venue keeps its history when its title is edited.
            # A workbook's other sheets refer to it by this column, whatever the list calls its own.
            ids = columns.roles(tuple(record)).get("id", ())
            if kind == "xlsx" or not any(record[heading] for heading in ids):
                record["venue_id"] = venue.id
            record |= dict.fromkeys(_ADDED) if as_table else {}
            record |= _added_fields(venue, in_words=kind == "xlsx")
        yield _for_spreadsheet(record) if as_table else record


def _own_fields(entry: Entry) -> dict[str, Any]:
    if isinstance(entry.original, dict):
        record = entry.original
        taken = [name for name in _ADDED if record.get(name)]
        if taken and not record.get("history_version"):
            raise InputError(f"the list has its own {taken[0]!r}, which enrich adds; rename it")
        return {name: value for name, value in record.items() if name not in _ADDED}
    texts = pvaf.own_texts(entry.original).items()
    others = {t: v for t, v in texts if t not in _READ_TAGS and not t.startswith(pvaf.GRADE_TAGS)}
    return (record_of(entry.venue) if entry.venue else {}) | others


def _added_fields(venue: Venue, in_words: bool) -> dict[str, Any]:
    ending = fate_of(venue)
    if not (venue.editions or ending):
        return {}
    found = {
        **found_values(venue),
        **catalogue_links(venue),
        **({"fate": str(ending)} if ending else {}),
    }
    return {
        **{f"found_{field}": values for field, values in found.items()},
        "years_held": years_held(venue.editions),
        **(_history_in_words(venue) if in_words else history_of(venue)),
        "history_version": HISTORY_VERSION,
    }


def _history_in_words(venue: Venue) -> dict[str, str]:
    return {
        "names_in_use": "; ".join(map(str, name_periods(venue))),
        "renames": "; ".join(map(str, find_renames(venue.editions))),
    }


def _for_spreadsheet(record: Mapping[str, Any]) -> dict[str, Any]:
    """Names are joined with `|`, and each grade has its own column."""
    cells: dict[str, Any] = {}
    for name, value in record.items():
        if name == "grades" and isinstance(value, dict) and columns.are_grades(value):
            cells |= value
        elif (
            name != "editions"
            and isinstance(value, list | tuple)
            and all(map(_is_plain_name, value))
        ):
            cells[name] = "|".join(value)
        else:
            cells[name] = value
    return cells


def _is_plain_name(value: object) -> bool:
    return isinstance(value, str) and "|" not in value
