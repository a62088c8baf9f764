"""Countries' English names, from CLDR."""

from functools import cache

# CLDR also names unions and placeholders.
_NOT_COUNTRIES = ("EU", "EZ", "QO", "UN", "XA", "XB", "ZZ")


@cache
def country_names() -> dict[str, str]:
    """Return the name of each ISO 3166 alpha-2 code."""
    from babel import Locale

    names = Locale("en").territories.items()
    return {code: name for code, name in names if code.isalpha() and code not in _NOT_COUNTRIES}


def place_name(city: str | None, country: str | None) -> str:
    """Return `Lisbon, Portugal`, or as much of it as is known."""
    return ", ".join(filter(None, (city, country and country_names().get(country, country))))
