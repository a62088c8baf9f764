"""The default strategy's searches: few, each for several years, and only for what is missing."""

from collections.abc import Collection, Mapping
from itertools import groupby
from typing import NamedTuple

from venuecrawler.classify.series import Series
from venuecrawler.discovery.queries import name_pairs, query
from venuecrawler.items import Edition

YEARS_PER_QUERY = 3
QUERIES_AT_ONCE = 3
MAX_FORMER_NAMES = 3
#: Years that are known to have been held, and so likely to have pages, share a query less.
HELD_YEARS_PER_QUERY = 2
#: The searches after which a venue with no page is given up, unless or if its years are known.
SEARCHES_FOR_NOTHING, SEARCHES_FOR_HELD_YEARS = 5, 10

#: The acronym and the title that a catalogue gives each year's edition.
Listed = Mapping[int, tuple[str | None, str | None]]


class Search(NamedTuple):
    name: str
    years: tuple[int, ...] = ()

    def __str__(self) -> str:
        return query(self.name, self.years)


class SearchPlan:
    def __init__(self, series: Series, is_whole_walk: bool, listed: Listed) -> None:
        self._series, self._is_whole_walk, self._listed = series, is_whole_walk, listed
        self._former_names = name_pairs(series.venue, former=True)[:MAX_FORMER_NAMES]
        self._name = [*name_pairs(series.venue, former=False), *self._former_names][0]
        self._asked: set[Search] = set()
        self._covered: set[tuple[str, int]] = set()
        self._years_per_query = YEARS_PER_QUERY
        self._has_had_hits = self._is_stopped = False

    def first(self) -> Search:
        return Search(self._name)

    def next(self, open_years: list[int], attested: Collection[int]) -> list[Search]:
        """Return the searches of the first step that has anything left to ask."""
        editions = self._series.editions
        patience = SEARCHES_FOR_HELD_YEARS if attested else SEARCHES_FOR_NOTHING
        is_hopeless = not editions and len(self._asked) >= patience
        if self._is_stopped or (is_hopeless and self._is_whole_walk):
            return []
        years = [year for year in open_years if year not in editions]
        held = [year for year in years if year in attested]
        earlier = [year for year in years if year < min(editions, default=year + 1)]
        steps = [
            [
                search
                for name, group in groupby(held, self._name_near)
                for search in self._windows(name, list(group), HELD_YEARS_PER_QUERY)
            ],
            [Search(name) for name in self._former_names if self._is_whole_walk],
            [Search(name, tuple(held[:YEARS_PER_QUERY])) for name in self._other_spellings()],
            self._windows(self._name, years),
            [search for name in self._older_names() for search in self._windows(name, earlier)],
        ]
        unasked = ([s for s in dict.fromkeys(step) if s not in self._asked] for step in steps)
        return next(filter(None, unasked), [])

    def stop(self) -> None:
        """Plan no more searches: the service is in trouble, and the next run will ask."""
        self._is_stopped = True

    def record(self, search: Search, has_hits: bool) -> None:
        self._asked.add(search)
        if self._has_had_hits and not has_hits and len(search.years) > 1:
            # An engine that wants every word finds nothing for several years at once.
            self._years_per_query = 1
        else:
            self._covered.update((search.name, year) for year in search.years)
        self._has_had_hits |= has_hits

    def _windows(self, name: str, years: list[int], most: int = YEARS_PER_QUERY) -> list[Search]:
        left = tuple(year for year in years if (name, year) not in self._covered)
        size = min(most, self._years_per_query)
        windows = [Search(name, left[start : start + size]) for start in range(0, len(left), size)]
        # Until an edition shows up, the next query may be the last that is needed.
        count = QUERIES_AT_ONCE if self._series.editions else 1
        return [search for search in windows if search not in self._asked][:count]

    def _other_spellings(self) -> list[str]:
        venue = self._series.venue
        if self._series.editions or not self._is_whole_walk:
            return []
        return [*venue.titles[:2], *(f"{acronym} {venue.type}" for acronym in venue.acronyms[:1])]

    def _older_names(self) -> list[str]:
        """The former names, and what the oldest edition called itself if the list lacks that."""
        learned = self._name_near(min(self._series.editions, default=0))
        return [name for name in (*self._former_names, learned) if name != self._name]

    def _name_near(self, year: int) -> str:
        acronym, title = self._listed.get(year, (None, None))
        if title and not self._series.is_current(Edition(acronym=acronym, title=title)):
            return f"{acronym or ''} {title}".strip()
        if not (editions := self._series.neighbours()):
            return self._name
        nearest = editions[min(editions, key=lambda known: (abs(known - year), known))]
        if not nearest.title or self._series.is_current(nearest):
            return self._name
        return f"{nearest.acronym or ''} {nearest.title}".strip()
