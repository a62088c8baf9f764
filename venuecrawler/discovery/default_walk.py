"""The default walk: what is stated, linked or guessable first, and searches for the rest."""

import asyncio
from itertools import pairwise

from venuecrawler.classify.ranker.names import fold
from venuecrawler.discovery.clues import hit_leads, year_of
from venuecrawler.discovery.explorer import Explorer
from venuecrawler.discovery.leads import Lead, Route
from venuecrawler.discovery.queries import name_pairs, query
from venuecrawler.discovery.stopping import PATIENCE, StoppingRule
from venuecrawler.discovery.task import Judge, Task, Web
from venuecrawler.fetching.reply import Hit
from venuecrawler.fetching.urls import address, original, with_year
from venuecrawler.verdict import Verdict

YEARS_PER_QUERY = 3
PATTERNS_PER_YEAR = 2
MAX_FORMER_NAMES = 3


class DefaultWalk:
    def __init__(self, task: Task, web: Web, judge: Judge) -> None:
        self._task, self._web = task, web
        self._explorer = Explorer(task, web, judge)
        self._series = self._explorer.series
        self._name = name_pairs(task.venue, former=False)[:1] or name_pairs(task.venue, True)[:1]
        self._former_names = name_pairs(task.venue, former=True)[:MAX_FORMER_NAMES]
        self._asked: set[str] = set()
        self._searched: set[tuple[str, int]] = set()
        self._years_per_query = YEARS_PER_QUERY
        self._has_had_hits = False

    async def run(self) -> dict[int, Verdict]:
        await self._start()
        while True:
            await self._explore()
            if not (searches := self._next_searches()):
                return self._explorer.verdicts()
            await self._search(searches)

    async def _start(self) -> None:
        task, leads = self._task, self._explorer.leads
        for year, edition in task.known.items():
            if edition.url and task.wants(year):
                leads.add(Lead(Route.STATED, original(edition.url), year))
        self._add_stated([Hit(site) for site in task.venue.sites])
        if task.recheck is not None and task.known:
            self._explorer.revisit_newest()
            return
        if task.known:
            self._explorer.revisit_oldest()
        stated = asyncio.ensure_future(self._web.stated_sites(task.venue))
        try:
            if task.venue.sites:
                await self._explore()
            if not self._series.editions:
                await self._search([(name, []) for name in self._name])
            self._add_stated(await stated)
        finally:
            stated.cancel()

    def _add_stated(self, sites: list[Hit]) -> None:
        for site in sites:
            year = year_of(site.url, site.title, self._series.names())
            self._explorer.leads.add(Lead(Route.STATED, original(site.url), year))
            self._series.note_link(site.url, from_year=0)

    async def _explore(self) -> None:
        while True:
            self._add_guesses()
            if await self._explorer.follow_leads():
                continue
            found = set(self._series.neighbours())
            await self._explorer.judge()
            if set(self._series.neighbours()) <= found:
                return

    def _add_guesses(self) -> None:
        """The nearest editions' addresses with the year changed, or as they stood in that year."""
        homes = self._series.entries
        for year in self._years_to_try() if homes else ():
            nearest = sorted(homes, key=lambda known: (abs(known - year), -known))
            guesses = {
                address(url).key: url
                for y in reversed(nearest)
                if (url := with_year(homes[y], y, year)) != homes[y]
            }
            order = dict.fromkeys(address(with_year(homes[y], y, year)).key for y in nearest)
            for key in [key for key in order if key in guesses][:PATTERNS_PER_YEAR]:
                self._explorer.leads.add(Lead(Route.GUESS, guesses[key], year))
            reused = homes[nearest[0]]
            is_reused = with_year(reused, nearest[0], year) == reused
            if is_reused and self._web.has_archive and year < nearest[0]:
                self._explorer.leads.add(Lead(Route.CAPTURE, reused, year))

    def _years_to_try(self) -> list[int]:
        """Open years, newest first, as far back as the stopping rule and the numbers allow."""
        task, explorer = self._task, self._explorer
        if task.recheck is not None:
            return [year for year in sorted(task.recheck, reverse=True) if explorer.is_open(year)]
        held = {y for y in (*self._series.editions, *explorer.attested) if y <= task.newest}
        rule, years = StoppingRule(task.newest, task.oldest), []
        while rule.goes_on or (rule.year >= max(min(held, default=9999), task.oldest)):
            years.append(rule.year)
            if rule.year in held:
                rule.hit()
            elif explorer.has_failed(rule.year) and rule.year > min(held, default=0) - 2 * PATIENCE:
                rule.skip()
            else:
                rule.miss()
        not_held = self._years_not_held() - explorer.attested
        return [year for year in years if explorer.is_open(year) and year not in not_held]

    def _years_not_held(self) -> set[int]:
        """Years between consecutive numbers, and before a first edition with no former name."""
        editions = self._series.neighbours()
        numbered = sorted((year, e.ordinal) for year, e in editions.items() if e.ordinal)
        years = {
            year
            for (first, number), (last, following) in pairwise(numbered)
            if following == number + 1
            for year in range(first + 1, last)
        }
        if numbered[:1] == [(min(editions, default=0), 1)] and not self._former_names:
            years.update(range(self._task.oldest, numbered[0][0] - 1))
        return years

    def _next_searches(self) -> list[tuple[str, list[int]]]:
        """The first of these steps that has anything left to ask."""
        years = [y for y in self._years_to_try() if y not in self._series.editions]
        held = [year for year in years if year in self._explorer.attested]
        oldest = min(self._series.editions, default=self._task.newest + 1)
        earlier = [year for year in years if year < oldest]
        is_whole = self._task.recheck is None
        steps = [
            [(self._name_near(year), [year]) for year in held],
            [(name, []) for name in self._former_names if is_whole],
            [(name, held[:3]) for name in self._other_spellings() if held],
            [(name, []) for name in self._other_spellings() if is_whole and not held],
            self._windows(self._name[0], years),
            [search for name in self._older_names() for search in self._windows(name, earlier)],
        ]
        for step in steps:
            if searches := [search for search in step if query(*search) not in self._asked]:
                return searches
        return []

    def _windows(self, name: str, years: list[int]) -> list[tuple[str, list[int]]]:
        left = [year for year in years if (name, year) not in self._searched]
        size = self._years_per_query
        # Until an edition shows up, the next query may be the last that is needed.
        count = 3 if self._series.editions else 1
        return [(name, left[start : start + size]) for start in range(0, len(left), size)][:count]

    def _other_spellings(self) -> list[str]:
        venue = self._task.venue
        if self._series.editions:
            return []
        return [*venue.titles[:2], *(f"{acronym} {venue.type}" for acronym in venue.acronyms[:1])]

    def _older_names(self) -> list[str]:
        """The former names, and what the oldest edition called itself if the list lacks that."""
        learned = self._name_near(min(self._series.editions, default=0))
        return [
            name for name in dict.fromkeys([*self._former_names, learned]) if name != self._name[0]
        ]

    def _name_near(self, year: int) -> str:
        editions = self._series.neighbours()
        if not editions:
            return self._name[0]
        nearest = editions[min(editions, key=lambda known: abs(known - year))]
        name = " ".join(filter(None, [nearest.acronym, nearest.title]))
        return name if nearest.title and not self._series.is_current(nearest) else self._name[0]

    async def _search(self, searches: list[tuple[str, list[int]]]) -> None:
        answers = await asyncio.gather(*(self._web.search(query(*search)) for search in searches))
        for (name, years), hits in zip(searches, answers, strict=True):
            self._asked.add(query(name, years))
            if not hits and len(years) > 1 and self._has_had_hits:
                # An engine that wants every word finds nothing for several years at once.
                self._years_per_query = 1
                continue
            self._has_had_hits |= bool(hits)
            self._searched.update((name, year) for year in years)
            for year in years:
                self._explorer.note(year, f"searched for “{query(name, years)}”")
            for hit in hits:
                self._take(hit)

    def _take(self, hit: Hit) -> None:
        names, title = self._series.names(), fold(hit.title)
        if self._series.note_hit(hit) or self._series.is_own_site(hit.url):
            for lead in hit_leads(hit, self._series):
                self._explorer.leads.add(lead)
            if self._series.is_named_in_full(f"{title}\n{fold(hit.snippet)}"):
                self._explorer.attested.update(names.dated(title)[:1])
