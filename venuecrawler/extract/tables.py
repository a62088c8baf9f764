"""The word tables in data/, as the readers use them."""

import json
import tomllib
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from venuecrawler.names.vocabulary import FILLER, QUALIFIERS, REGIONS

DATA = Path(__file__).with_name("data")
WORDS = tomllib.loads((DATA / "words.toml").read_text(encoding="utf-8"))
_CLDR = json.loads((DATA / "calendar.json").read_text(encoding="utf-8"))


def word_set(section: str, name: str) -> frozenset[str]:
    """Return one of the lists in words.toml."""
    return frozenset(WORDS[section][name].split())


def any_of(words: Iterable[str]) -> str:
    """Return a pattern for any of these words, grouped by initial so that most fail at once."""
    groups = groupby(sorted(set(words), reverse=True), key=lambda word: word[0])
    branches = (f"{initial}(?:{'|'.join(word[1:] for word in rest)})" for initial, rest in groups)
    return f"(?:{'|'.join(branches)})"


WEEKDAYS = frozenset([*_CLDR["weekdays"], "tues", "thur", "thurs"])
#: Every month's name, its usual abbreviation, and each longer one, such as "Febr" and "Sept".
MONTHS: dict[str, int] = {
    name[:length]: number
    for name, number in _CLDR["months"].items()
    for length in (min(4, len(name)), len(name))
}
MODIFIERS = word_set("names", "modifiers") | QUALIFIERS | REGIONS.keys()
CONNECTORS = word_set("names", "connectors") | FILLER
STOPS = word_set("names", "stops")
