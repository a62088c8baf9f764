"""Names of towns, regions and countries."""

import gzip
from functools import cache
from typing import NamedTuple

from venuecrawler.extract.tables import COUNTRIES, DATA, WORDS


class Town(NamedTuple):
    country: str
    #: Ten times the logarithm of the population: 50 is 100,000 people.
    size: int
    is_main_name: bool


def _listed(table: str) -> list[tuple[str, str]]:
    entries = WORDS["places"][table].items()
    return [(name.strip(), code) for code, names in entries for name in names.split(",")]


COUNTRY_NAMES = COUNTRIES | dict(_listed("aliases"))


class Gazetteer:
    """Looks up names in the form that `folding.plain_words` gives."""

    def __init__(self) -> None:
        cells = gzip.decompress((DATA / "towns.tsv.gz").read_bytes()).decode().replace("\n", "\t")
        entries = iter(cells.split("\t"))
        self._towns = dict(zip(entries, entries, strict=True))
        self.countries = COUNTRY_NAMES
        self.regions: dict[str, tuple[str, ...]] = {}
        for name, code in _listed("regions"):
            self.regions[name] = (*self.regions.get(name, ()), code)
        names = [*self._towns, *self.countries, *self.regions]
        #: The beginnings of names that have several words: "rio" and "rio de".
        self.unfinished: set[str] = set()
        while names := [name.rpartition(" ")[0] for name in names if " " in name]:
            self.unfinished.update(names)

    def __contains__(self, name: str) -> bool:
        return name in self._towns or name in self.countries or name in self.regions

    def towns(self, name: str) -> list[Town]:
        """The largest town of this name in each country, likeliest first."""
        entries = self._towns.get(name, "").split()
        towns = [Town(entry[:2], int(entry[-2:]), "~" not in entry) for entry in entries]
        return sorted(towns, key=lambda town: -town.size - 10 * town.is_main_name)


@cache
def load_gazetteer() -> Gazetteer:
    return Gazetteer()
