"""The word tables in data/, as the readers use them."""

import json
import tomllib
from pathlib import Path

DATA = Path(__file__).with_name("data")
WORDS = tomllib.loads((DATA / "words.toml").read_text(encoding="utf-8"))
_CLDR = json.loads((DATA / "names.json").read_text(encoding="utf-8"))


def word_set(section: str, name: str) -> frozenset[str]:
    return frozenset(WORDS[section][name].split())


COUNTRIES: dict[str, str] = _CLDR["countries"]
WEEKDAYS = frozenset([*_CLDR["weekdays"], "tues", "thur", "thurs"])
#: Every month's name, its usual abbreviation, and each longer one, such as "Febr" and "Sept".
MONTHS: dict[str, int] = {
    name[:length]: number
    for name, number in _CLDR["months"].items()
    for length in (min(4, len(name)), len(name))
}
EVENTS = word_set("names", "events")
MODIFIERS = word_set("names", "modifiers")
SPONSORS = word_set("names", "sponsors")
LINKS = word_set("names", "links")
CONNECTORS = word_set("names", "connectors") | LINKS
STOPS = word_set("names", "stops")
