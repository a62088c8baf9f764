"""Places that a text names: a town, its country, or both."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from venuecrawler.extract.tables import MONTHS, WEEKDAYS, word_set
from venuecrawler.gazetteer import Town, load_gazetteer
from venuecrawler.names.folding import fold, words

#: What gives a place's country: its name, a state or province, or only the town's name.
Basis = Literal["country", "region", "town"]

_NOT_TOWNS = word_set("places", "not_towns") | WEEKDAYS | {*MONTHS}
_CAPITAL = "[A-ZÀ-ÞĀĆČĎĐİŁŘŚŞŠŻŽ]"
_CAPITALISED = re.compile(rf"{_CAPITAL}(?<![\w'’].)[^\W\d_]*+(?!\d)")
_NEXT_WORD = re.compile(r"(?:\. ?|[ '-])([^\W\d_]+)")
_LONGEST_NAME = 5
_CODE_LENGTH = 3
_QUALIFIES = re.compile(r"\.? ?[,(/|-]? ?\n?|\)?,? ?\(?| in ")
# One more name may stand between a town and its country: "Bol, Brač, Croatia", "Bergen and Voss".
_BETWEEN = re.compile(r"(?:,| and| ?\(|/) ?[^\W\d][\w .'-]{1,25}\)?, ?|,? [\dA-Z -]{4,10}, ?")
_WORD = rf"{_CAPITAL}[^\W\d_]+(?:['’]s)?"
_UNLISTED = re.compile(
    rf"(?:^|[^\w\s.'’] ?|\n|\b(?:in|at|em|en) |\d )((?:{_WORD}\.?[ -]){{0,2}}{_WORD})"
    r"(?: (?:and|&) [^\W\d]+)?, ?\Z"
)
# Sizes are ten times the logarithm of the population.
_CLEAR_LEAD = 7
_LARGER_THAN_ITS_REGION = 57


class Place(NamedTuple):
    city: str | None
    country: str | None
    span: tuple[int, int]
    basis: Basis
    #: The gazetteer's entry, when it has one.
    town: Town | None = None


class _Name(NamedTuple):
    key: str
    start: int
    end: int


class _Area(NamedTuple):
    """A region or country after a town. A code such as WA allows several countries."""

    countries: tuple[str, ...]
    end: int
    basis: Basis


def find_places(text: str) -> list[Place]:
    """Return the places that a text names, in order."""
    names = list(_names(text))
    places: list[Place] = []
    for index, name in enumerate(names):
        if places and name.start < places[-1].span[1]:
            continue
        following = names[index + 1 : index + 5]
        if place := _listed_town(text, name, following) or _by_area(text, name, following):
            places.append(place)
    return places


def _names(text: str) -> Iterator[_Name]:
    """The longest listed name that starts at each capitalised word."""
    gazetteer, folded, covered = load_gazetteer(), fold(text), 0
    for word in _CAPITALISED.finditer(text):
        start, end = word.span()
        key = folded[start:end]
        if start < covered:
            continue
        name = _Name(key, start, end) if key in gazetteer else None
        for _ in range(_LONGEST_NAME - 1):
            if key not in gazetteer.unfinished or not (more := _NEXT_WORD.match(folded, end)):
                break
            key, end = f"{key} {more[1]}", more.end()
            if key in gazetteer:
                name = _Name(key, start, end)
        if name is None:
            continue
        is_code = len(name.key) <= _CODE_LENGTH and not gazetteer.towns(name.key)
        if not is_code or text[name.start : name.end].isupper():
            covered = name.end
            yield name


def _area(text: str, end: int, following: list[_Name], towns: list[Town]) -> _Area | None:
    gazetteer, area = load_gazetteer(), None
    for name in following:
        country, region = gazetteer.countries.get(name.key), gazetteer.regions.get(name.key)
        if not (country or region):
            continue
        is_next = _QUALIFIES.fullmatch(fold(text), end, name.start)
        # Georgia is the country only after a town that lies there.
        if region and is_next and not area and all(town.country != country for town in towns):
            area = _Area(region, name.end, "region")
        elif country and (not area or area.basis == "region" or country in area.countries):
            agrees = area or any(town.country == country for town in towns)
            if is_next or (agrees and _BETWEEN.fullmatch(text, end, name.start)):
                area = _Area((country,), name.end, "country")
        end = area.end if area else end
    return area


def _listed_town(text: str, name: _Name, following: list[_Name]) -> Place | None:
    gazetteer = load_gazetteer()
    towns = gazetteer.towns(name.key)
    if not towns or name.key in _NOT_TOWNS:
        return None
    city = _spelling(text[name.start : name.end])
    area = _area(text, name.end, following, towns)
    if country := gazetteer.countries.get(name.key):
        # Singapore is both; Mexico and Jordan are countries first.
        town = next((t for t in towns if t.country == country and t.is_main_name), None)
        return town and Place(city, country, (name.start, (area or name).end), "country", town)
    is_region = name.key in gazetteer.regions
    if area:
        span = name.start, area.end
        if town := next((town for town in towns if town.country in area.countries), None):
            is_its_region = area.basis == "country" and town.country in gazetteer.regions.get(
                name.key, ()
            )
            is_town = not is_its_region or town.size >= _LARGER_THAN_ITS_REGION
            return Place(city, town.country, span, area.basis, town) if is_town else None
        if text[name.end] == "," and not is_region:
            return Place(city, area.countries[0], span, area.basis)
    best, *others = towns
    if is_region and best.size < _LARGER_THAN_ITS_REGION:
        return None
    is_clear = all(best.size - town.size >= _CLEAR_LEAD * town.is_main_name for town in others)
    return Place(city, best.country if is_clear else None, (name.start, name.end), "town", best)


def _by_area(text: str, name: _Name, following: list[_Name]) -> Place | None:
    """A country or region, with the name before it if that could be a small town."""
    area = _area(text, name.start, [name, *following], [])
    is_code = len(name.key) <= _CODE_LENGTH and name.key in load_gazetteer().regions
    if area is None or (is_code and not text.endswith(", ", 0, name.start)):
        return None
    before = _UNLISTED.search(text, max(0, name.start - 50), name.start)
    if before and _NOT_TOWNS.isdisjoint(words(before[1])):
        span = before.start(1), area.end
        return Place(_spelling(before[1]), area.countries[0], span, area.basis)
    if area.basis == "region" and is_code:
        return None
    return Place(None, area.countries[0], (name.start, area.end), area.basis)


def _spelling(city: str) -> str:
    return city.title() if city.isupper() else city
