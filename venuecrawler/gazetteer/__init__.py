"""Names of towns, regions and countries, in the form that `names.folding.plain_words` gives."""

import gzip
import json
import tomllib
from functools import cache, lru_cache
from math import log10
from pathlib import Path
from typing import NamedTuple

from venuecrawler.names.folding import plain_words

DATA = Path(__file__).parent
_AREAS = tomllib.loads((DATA / "areas.toml").read_text(encoding="utf-8"))
# A town that only goes by a name must be ten times as large to come before one that bears it.
_MAIN_NAME_LEAD = 10
_PAST_LATIN = "\u0370"


class Town(NamedTuple):
    country: str
    population: int
    is_main_name: bool

    @property
    def size(self) -> int:
        """Ten times the logarithm of the population: 50 is 100,000 people."""
        return round(10 * log10(max(self.population, 1)))


def _listed(table: str) -> list[tuple[str, str]]:
    return [(n.strip(), code) for code, names in _AREAS[table].items() for n in names.split(",")]


#: Each country's code by its names in CLDR, and by those and its other names.
COUNTRIES: dict[str, str] = json.loads((DATA / "countries.json").read_text(encoding="utf-8"))
COUNTRY_NAMES = COUNTRIES | dict(_listed("aliases"))


@cache
def _table(name: str) -> dict[str, str]:
    cells = gzip.decompress((DATA / f"{name}.tsv.gz").read_bytes()).decode().replace("\n", "\t")
    entries = iter(cells.split("\t"))
    return dict(zip(entries, entries, strict=True))


class Gazetteer:
    """The tables. That of towns in other scripts is read when a name first needs it."""

    def __init__(self) -> None:
        self._towns = _table("towns")
        self.countries = COUNTRY_NAMES
        self.regions: dict[str, tuple[str, ...]] = {}
        for name, code in _listed("regions"):
            self.regions[name] = (*self.regions.get(name, ()), code)
        names = [*self._towns, *self.countries, *self.regions]
        #: Each name and each of its beginnings: "rio", "rio de" and "rio de janeiro".
        self.openings = set(names)
        while names := [name.rpartition(" ")[0] for name in names if " " in name]:
            self.openings.update(names)

    def __contains__(self, name: str) -> bool:
        towns = self._towns if name < _PAST_LATIN else _table("other_scripts")
        return name in towns or name in self.countries or name in self.regions

    @lru_cache(maxsize=4096)  # noqa: B019 - there is one gazetteer, and it stays
    def towns(self, name: str) -> list[Town]:
        """Return the largest town of this name in each country, likeliest first."""
        entries = (
            (self._towns if name < _PAST_LATIN else _table("other_scripts")).get(name, "").split()
        )
        towns = [Town(entry[:2], int(entry[2:].lstrip("~")), "~" not in entry) for entry in entries]
        return sorted(towns, key=lambda town: -town.size - _MAIN_NAME_LEAD * town.is_main_name)


@cache
def load_gazetteer() -> Gazetteer:
    """Return the gazetteer, which is read on first use."""
    return Gazetteer()


def same_town(one: str, other: str) -> bool:
    """Whether two names, as people write them, can be one town's: Wien and Vienna."""
    names = {plain_words(one), plain_words(other)}
    towns = [{town[:2] for town in load_gazetteer().towns(name)} for name in names]
    return len(names) == 1 or not towns[0].isdisjoint(towns[1])
