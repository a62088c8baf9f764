"""The user's own word on an edition, which overrides the crawl's."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from icnde.errors import InputError
from icnde.files import RecordFile
from venuecrawler.authority.lists import Directory
from venuecrawler.authority.readers.editions import field_name, stored_form, typed_fields
from venuecrawler.authority.readers.fields import CONVERTERS
from venuecrawler.edition import FACTS, Edition, by_venue
from venuecrawler.history.ordinals import still_proven
from venuecrawler.venue import Venue

logger = logging.getLogger(__name__)

EVIDENCE = "Corrected by hand"

_USUAL_NAMES = ("corrections.csv", "corrections.xlsx", "corrections.tsv", "corrections.jsonl")
_ACTIONS = {"": "keep", "keep": "keep", "accept": "keep", "fix": "keep", "review": "review"}
_ACTIONS |= dict.fromkeys(("drop", "delete", "remove"), "drop")
_CLEAR = "-"
_REMARKS = ("", "action", "why", "note", "notes", "comment", "comments", "remarks", "reason")


@dataclass(frozen=True, slots=True)
class Correction:
    """`venue` is an id or an acronym, as typed. `year` is None for a journal's one record."""

    venue: str
    year: int | None
    is_for_all_years: bool
    drops: bool
    values: Mapping[str, Any]
    where: str

    def applied_to(self, edition: Edition) -> Edition:
        """A person has looked at the edition, so it is no longer in doubt."""
        changed = {name for name, value in self.values.items() if getattr(edition, name) != value}
        edition = replace(edition, **self.values)
        return replace(
            edition,
            status="inferred"
            if not edition.url
            else "found"
            if "url" in changed
            else edition.status,
            confidence=1.0,
            flags=[],
            inferred=[name for name in edition.inferred if name not in changed],
            evidence=edition.evidence | dict.fromkeys(sorted(changed), EVIDENCE),
        )


def corrections_beside(editions: str | Path) -> Path | None:
    """The file that applies when none is named, so that no later run forgets it."""
    paths = (Path(editions).parent / name for name in _USUAL_NAMES)
    return next((path for path in paths if path.is_file()), None)


def read_corrections(path: str | Path) -> list[Correction]:
    found = (_correction(record, where) for where, record in RecordFile(path).located())
    return [correction for correction in found if correction]


def corrected(
    editions: Iterable[Edition], corrections: Iterable[Correction], directory: Directory
) -> list[Edition]:
    """A correction for a year that has no edition adds one.

    What was deduced from a dropped or renumbered edition goes with it.
    """
    held = {key: {e.year: e for e in own} for key, own in by_venue(editions).items()}
    crawled, renumbered, confirmed = set(held), set(), set()
    for correction in corrections:
        venue = _venue_meant(correction, directory, crawled)
        by_year = held.setdefault(venue.id, {})
        for year in list(by_year) if correction.is_for_all_years else [correction.year]:
            if correction.drops or "ordinal" in correction.values:
                renumbered.add(venue.id)
            if correction.drops:
                by_year.pop(year, None)
            elif year in by_year or correction.values:
                known = by_year.get(year) or Edition(venue.id, venue.label, year)
                by_year[year] = _checked(correction.applied_to(known), correction.where)
                confirmed.add((venue.id, year))
    for venue_id in renumbered:
        by_year = held[venue_id]
        kept = {year: e for year, e in by_year.items() if (venue_id, year) in confirmed}
        held[venue_id] = {e.year: e for e in still_proven(by_year.values())} | kept
    return [edition for by_year in held.values() for edition in by_year.values()]


def review_row(edition: Edition, reasons: Sequence[str]) -> dict[str, Any]:
    """A row that does nothing in a corrections file until its action is changed."""
    # The facts go in a note, since a spreadsheet would rewrite dates in columns of their own.
    read = (f"{name}: {value}" for name, value in stored_form(edition).items() if name in FACTS)
    return {
        "action": "review",
        "venue_id": edition.venue_id,
        "venue": edition.venue,
        "year": edition.year,
        "why": " ".join(reasons),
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
    return Correction(venue, values.get("year"), is_for_all_years, action == "drop", facts, where)


def _venue_meant(correction: Correction, directory: Directory, crawled: set[str]) -> Venue:
    if not (named := directory.find(correction.venue)):
        raise InputError(f"{correction.where}: {directory.why_unknown(correction.venue)}")
    venue, *others = [venue for venue in named if venue.id in crawled] or named
    if others:
        choices = "; ".join(f"{v.id} for {v.label}" for v in (venue, *others))
        raise InputError(f"{correction.where}: several venues go by that name; write {choices}")
    if not (correction.year or correction.is_for_all_years or venue.is_periodical):
        raise InputError(f"{correction.where}: give the year of the edition, or all")
    return venue


def _checked(edition: Edition, where: str) -> Edition:
    if edition.start_date and edition.end_date and edition.end_date < edition.start_date:
        raise InputError(f"{where}: the edition would end before it starts; give both dates")
    return edition
