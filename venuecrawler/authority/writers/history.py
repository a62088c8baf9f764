"""A venue's history as plain data, the same in every output format."""

from typing import Any

from venuecrawler.authority.findings import name_periods
from venuecrawler.authority.readers.editions import stored_form
from venuecrawler.history.fate import series_of
from venuecrawler.history.renames import NameInUse, Rename, find_renames
from venuecrawler.items import Venue


def history_of(venue: Venue) -> dict[str, list[dict[str, Any]]]:
    """Return the venue's names, renames and editions. The last edition holds the `series`."""
    editions = list(map(stored_form, venue.editions))
    if series := series_of(venue):
        editions[-1]["series"] = series
    return {
        "names_in_use": list(map(_stated, name_periods(venue))),
        "renames": list(map(_stated, find_renames(venue.editions))),
        "editions": editions,
    }


def _stated(record: NameInUse | Rename) -> dict[str, Any]:
    return {
        name: value for name in record.__slots__ if (value := getattr(record, name)) is not None
    }
