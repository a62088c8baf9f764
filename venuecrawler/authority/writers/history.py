"""A venue's history as plain data, the same in every output format."""

from dataclasses import asdict
from typing import Any

from venuecrawler.authority.findings import names_in_use
from venuecrawler.authority.readers.editions import stored_form
from venuecrawler.history.renames import find_renames
from venuecrawler.venue import Venue


def history_of(venue: Venue) -> dict[str, list[dict[str, Any]]]:
    return {
        "names_in_use": [_stated(asdict(name)) for name in names_in_use(venue.editions)],
        "renames": [_stated(asdict(rename)) for rename in find_renames(venue.editions)],
        "editions": list(map(stored_form, venue.editions)),
    }


def _stated(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
