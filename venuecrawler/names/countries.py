"""Countries' English names, from CLDR."""

import json
from functools import cache
from pathlib import Path


@cache
def country_names() -> dict[str, str]:
    """Return the name of each ISO 3166 alpha-2 code."""
    names: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    return names


def place_name(city: str | None, country: str | None) -> str:
    """Return `Lisbon, Portugal`, or as much of it as is known."""
    return ", ".join(filter(None, (city, country and country_names().get(country, country))))
