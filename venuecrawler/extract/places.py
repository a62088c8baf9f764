"""Places that a text names: a town, its country, or both."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from venuecrawler.extract.folding import fold, words
from venuecrawler.extract.gazetteer import Gazetteer, Town, load_gazetteer
from venuecrawler.extract.tables import MONTHS, WEEKDAYS, word_set

_NOT_TOWNS = word_set("places", "not_towns") | WEEKDAYS | {*MONTHS}
_CAPITAL = "A-ZÀ-ÞĀĆČĎĐİŁŘŚŞŠŻŽ"
_CAPITALISED = re.compile(rf"[{_CAPITAL}](?<![\w'’].)[^\W\d_]*+(?!\d)")
_NEXT_WORD = re.compile(r"(?:\. ?|[ '-])([^\W\d_]+)")
_QUALIFIES = re.compile(r"\.? ?[,(/|-]? ?\n?|\)?,? ?\(?| in ")
# One more name may stand between a town and its country: "Bol, Brač, Croatia", "Bergen and Voss".
_BETWEEN = re.compile(r"(?:,| and| ?\(|/) ?[^\W\d][\w .'-]{1,25}\)?, ?|,? [\dA-Z -]{4,10}, ?")
_UNLISTED = re.compile(
    rf"(?:^|[\n,:(|–-] ?|\b(?:in|at|em|en) |\d )((?:[{_CAPITAL}][^\W\d_]+[ -]){{0,2}}[{_CAPITAL}][^\W\d_]+), ?$"
)
_NEAR = 10


class Place(NamedTuple):
    city: str | None
    country: str | None
    span: tuple[int, int]
    #: What gives the country: its name, a state or province, or only the town's name.
    basis: Literal["country", "region", "town"]
    #: The gazetteer's entry, when it has one.
    town: Town | None = None


class _Name(NamedTuple):
    key: str
    start: int
    end: int


def find_places(text: str) -> list[Place]:
    gazetteer = load_gazetteer()
    names = list(_names(text, gazetteer))
    places: list[Place] = []
    for index, name in enumerate(names):
        if places and name.start < places[-1].span[1]:
            continue
        following = names[index + 1 : index + 4]
        place = _listed_town(text, name, following, gazetteer)
        if place := place or _unlisted_town(text, name, following, gazetteer):
            places.append(place)
    return places


def _names(text: str, gazetteer: Gazetteer) -> Iterator[_Name]:
    """The longest name that starts at each capitalised word."""
    folded, covered = fold(text), 0
    for word in _CAPITALISED.finditer(text):
        start, end = word.span()
        if start < covered:
            continue
        key = folded[start:end]
        name = _Name(key, start, end) if key in gazetteer else None
        if key in gazetteer.openers or key == "st":
            for _ in range(4):
                if not (more := _NEXT_WORD.match(folded, end)):
                    break
                key, end = f"{key} {more[1]}", more.end()
                for spelling in (key, key.replace("st ", "saint ", 1)):
                    if spelling in gazetteer:
                        name = _Name(spelling, start, end)
        if name:
            is_code = len(name.key) <= 3 and not gazetteer.towns(name.key)
            if not is_code or text[name.start : name.end].isupper():
                covered = name.end
                yield name


def _area(
    text: str, end: int, following: list[_Name], gazetteer: Gazetteer, towns: list[Town]
) -> tuple[tuple[str, ...], int, Literal["country", "region"]] | None:
    """The countries that the names after a town allow, and where those names end."""
    found: tuple[tuple[str, ...], int, Literal["country", "region"]] | None = None
    for name in following:
        country, region = gazetteer.countries.get(name.key), gazetteer.regions.get(name.key)
        is_next = _QUALIFIES.fullmatch(fold(text), end, name.start)
        agrees = found or any(town.country == country for town in towns)
        if (
            country
            and not region
            and (is_next or (agrees and _BETWEEN.fullmatch(text, end, name.start)))
        ):
            return (country,), name.end, "country"
        if region and is_next and not found:
            found, end = ((*region, country) if country else region, name.end, "region"), name.end
    return found


def _listed_town(
    text: str, name: _Name, following: list[_Name], gazetteer: Gazetteer
) -> Place | None:
    towns = gazetteer.towns(name.key)
    country = gazetteer.countries.get(name.key)
    if not towns or name.key in _NOT_TOWNS:
        return None
    city = _spelling(text[name.start : name.end])
    if country and not any(t.country == country and t.is_main_name for t in towns):
        return None
    area = _area(text, name.end, following, gazetteer, towns)
    if country:
        town = next(town for town in towns if town.country == country)
        return Place(city, country, (name.start, area[1] if area else name.end), "country", town)
    if area:
        countries, end, basis = area
        if match := next((town for town in towns if town.country in countries), None):
            return Place(city, match.country, (name.start, end), basis, match)
        if text[name.end : name.end + 1] == "," and name.key not in gazetteer.regions:
            return Place(city, countries[0], (name.start, end), basis)
    if (
        name.key in gazetteer.regions
        and (towns[0].size < 55 or not towns[0].is_main_name)
        and name.key != "new york"
    ):
        return None
    best, *others = towns
    is_clear = all(town.size + _NEAR * town.is_main_name <= best.size + 3 for town in others)
    return Place(city, best.country if is_clear else None, (name.start, name.end), "town", best)


def _unlisted_town(
    text: str, name: _Name, following: list[_Name], gazetteer: Gazetteer
) -> Place | None:
    """A country or region, with the name before it if that could be a small town."""
    area = _area(text, name.start, [name, *following], gazetteer, [])
    if area is None or (
        area[2] == "region" and len(name.key) <= 3 and text[name.start - 2 : name.start] != ", "
    ):
        return None
    countries, end, basis = area
    before = _UNLISTED.search(text, max(0, name.start - 50), name.start)
    if before and not _NOT_TOWNS.intersection(words(before[1])):
        return Place(_spelling(before[1]), countries[0], (before.start(1), end), basis)
    return Place(None, countries[0], (name.start, end), basis)


def _spelling(city: str) -> str:
    return city.title() if city.isupper() else city
