"""A venue's history as plain data, the same in every output format."""

from typing import Any

from venuecrawler.authority.readers.editions import stored_form
from venuecrawler.history.renames import NameInUse, Rename, find_renames, names_in_use
from venuecrawler.items import Venue


def history_of(venue: Venue) -> dict[str, list[dict[str, Any]]]:
    return {
        "names_in_use": [_stated(name) for name in names_in_use(venue.editions)],
        "renames": [_stated(rename) for rename in find_renames(venue.editions)],
        "editions": list(map(stored_form, venue.editions)),
    }


def _stated(record: NameInUse | Rename) -> dict[str, Any]:
    return {
        name: value for name in record.__slots__ if (value := getattr(record, name)) is not None
    }
