"""Read the user's own word on editions, and write the rows that await it."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from icnde.errors import InputError
from icnde.files import RecordFile
from venuecrawler.authority.readers.editions import field_name, stored_form, typed_fields
from venuecrawler.authority.readers.fields import CONVERTERS
from venuecrawler.items import FACTS, Edition

logger = logging.getLogger(__name__)

_USUAL_NAMES = ("corrections.csv", "corrections.xlsx", "corrections.tsv", "corrections.jsonl")
_ACTIONS = {"": "fix", "fix": "fix", "keep": "keep", "accept": "keep", "review": "review"}
_ACTIONS |= dict.fromkeys(("drop", "delete", "remove"), "drop")
_CLEAR = "-"
_REMARKS = ("", "action", "why", "note", "notes", "comment", "comments", "remarks", "reason")


@dataclass(frozen=True, slots=True)
class Correction:
    """One row. `venue` is an id or an acronym, as typed; `year` is None for a journal.

    `action` is `fix` (settle the fields in `values`), `keep` (and trust the rest) or `drop`.
    """

    venue: str
    year: int | None
    is_for_all_years: bool
    action: str
    values: Mapping[str, Any]
    where: str


def corrections_beside(editions: str | Path) -> Path | None:
    """The file that applies when none is named, so that no later run forgets it."""
    paths = (Path(editions).parent / name for name in _USUAL_NAMES)
    return next((path for path in paths if path.is_file()), None)


def read_corrections(path: str | Path | None) -> list[Correction]:
    """Return the rows of a corrections file that ask for something."""
    rows = RecordFile(path).located() if path else ()
    return [found for where, record in rows if (found := _correction(record, where))]


def review_row(edition: Edition) -> dict[str, Any]:
    """A row that does nothing in a corrections file until its action is changed."""
    # The facts go in a note, since a spreadsheet would rewrite dates in columns of their own.
    read = (f"{name}: {value}" for name, value in stored_form(edition).items() if name in FACTS)
    return {
        "action": "review",
        "venue_id": edition.venue_id,
        "venue": edition.venue,
        "year": edition.year,
        "why": " ".join(edition.flags),
        "note": "; ".join(read),
        **dict.fromkeys(FACTS),
    }


def has_edits(review: str | Path) -> bool:
    """Whether someone has worked on a file that `review_row` filled."""
    rows = ({field_name(h): v for h, v in row.items()} for row in RecordFile(review).stream())
    return any(row.get("action") != "review" or _has_values(row) for row in rows)


def _has_values(cells: Mapping[str, Any]) -> bool:
    return any(cells.get(name) for name in FACTS)


def _correction(record: Mapping[str, Any], where: str) -> Correction | None:
    cells = {field_name(heading): value for heading, value in record.items()}
    if unknown := [name for name in cells if name not in CONVERTERS and name not in _REMARKS]:
        known = ", ".join(("venue", "year", "action", *FACTS, "note"))
        raise InputError(f"{where}: unknown column {unknown[0]!r}; the columns are {known}")
    action = _ACTIONS.get(str(cells.get("action") or "").strip().lower())
    if action is None:
        raise InputError(f"{where}: the action is {cells['action']!r}, not keep, drop or review")
    if action == "review":
        if _has_values(cells):
            logger.warning("%s has values, but does nothing until its action is keep", where)
        return None
    is_for_all_years = str(cells.get("year")).strip().lower() == "all"
    if is_for_all_years:
        cells["year"] = None
    cleared = [name for name in FACTS if str(cells.get(name)).strip() == _CLEAR]
    values = typed_fields({n: value for n, value in cells.items() if n not in cleared}, where)
    venue = values.get("venue_id") or values.get("venue")
    if not venue or "year" not in cells:
        raise InputError(f"{where} needs a venue (its id or acronym) and a year")
    facts = {name: values[name] for name in FACTS if name in values}
    facts |= {name: getattr(Edition(), name) for name in cleared}
    action = "keep" if action == "fix" and not facts else action
    return Correction(venue, values.get("year"), is_for_all_years, action, facts, where)
