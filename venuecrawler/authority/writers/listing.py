"""CSV and JSON Lines: the user's own rows, with fields added to each."""

from collections.abc import Iterator, Mapping
from typing import Any

from icnde.errors import InputError
from venuecrawler.authority.findings import FOUND_FIELDS, found_values, years_held
from venuecrawler.authority.readers import columns, pvaf
from venuecrawler.authority.readers.editions import HISTORY_VERSION
from venuecrawler.authority.readers.records import record_of
from venuecrawler.authority.readers.source import AuthorityFile, Entry
from venuecrawler.authority.writers.history import history_of
from venuecrawler.items import Venue

_ADDED = (
    *(f"found_{field}" for field in FOUND_FIELDS),
    *("years_held", "names_in_use", "renames", "editions", "history_version"),
)
_READ_TAGS = {"idClass", "id", "pub-type", *pvaf.TAGS.values()}


def to_records(
    file: AuthorityFile, venues: Mapping[str, Venue], as_table: bool
) -> Iterator[dict[str, Any]]:
    for entry in file.entries:
        record = _own_fields(entry)
        if entry.venue:
            venue = venues[entry.venue.id]
            # With its id written down, a venue keeps its history when its title is edited.
            if not any(record[heading] for heading in columns.roles(tuple(record)).get("id", ())):
                record["venue_id"] = venue.id
            record |= dict.fromkeys(_ADDED) if as_table else {}
            record |= _added_fields(venue)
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


def _added_fields(venue: Venue) -> dict[str, Any]:
    if not venue.editions:
        return {}
    return {
        **{f"found_{field}": values for field, values in found_values(venue).items()},
        "years_held": years_held(venue.editions),
        **history_of(venue),
        "history_version": HISTORY_VERSION,
    }


def _for_spreadsheet(record: Mapping[str, Any]) -> dict[str, Any]:
    """Names are joined with `|`, and each grade has its own column."""
    cells: dict[str, Any] = {}
    for name, value in record.items():
        if name == "grades" and isinstance(value, dict) and columns.are_grades(value):
            cells |= value
        elif isinstance(value, list | tuple) and all(map(_is_plain_name, value)):
            cells[name] = "|".join(value)
        else:
            cells[name] = value
    return cells


def _is_plain_name(value: object) -> bool:
    return isinstance(value, str) and "|" not in value
