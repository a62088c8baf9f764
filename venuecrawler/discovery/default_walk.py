"""The default walk: what is stated, linked or guessable first, and searches for the rest."""

import asyncio

from venuecrawler.classify.ranker.model import Ranker
from venuecrawler.discovery.explorer import Explorer
from venuecrawler.discovery.leads import Lead, Route
from venuecrawler.discovery.links import hit_leads, year_of
from venuecrawler.discovery.patterns import far_guesses, guesses
from venuecrawler.discovery.search_plan import Search, SearchPlan
from venuecrawler.discovery.task import Judge, Task, Web
from venuecrawler.discovery.years import FIRST_WEB_YEAR, years_to_search, years_to_try
from venuecrawler.names.folding import fold
from venuecrawler.verdict import NO_YEAR, Verdict
from venuecrawler.web.reply import Failure, Hit
from venuecrawler.web.urls import address, original


class DefaultWalk:
    def __init__(self, task: Task, web: Web, judge: Judge, ranker: Ranker) -> None:
        self._task, self._web = task, web
        self._explorer = Explorer(task, web, judge, ranker)
        self._series = self._explorer.series
        listed = task.listing.years if task.listing.is_sure else {}
        self._listed = {year: names for year, names in listed.items() if year >= FIRST_WEB_YEAR}
        self._series.add_listed_names(dict.fromkeys(self._listed.values()))
        self._explorer.attested.update(self._listed)
        self._plan = SearchPlan(self._series, task.recheck is None, self._listed)

    async def run(self) -> dict[int, Verdict]:
        explorer = self._explorer
        self._add_stated([Hit(site) for site in self._task.venue.sites])
        if self._task.again:
            return await self._judge_again()
        explorer.revisit_known()
        self._add_stated(self._task.listing.sites)
        if self._task.recheck is None or not self._task.known:
            await self._find_a_start()
        await self._explore()
        while searches := self._plan.next(
            years_to_search(self._task, explorer, self._listed), explorer.attested
        ):
            await self._search(searches)
            await self._explore()
        return explorer.findings.final(years_to_try(self._task, explorer))

    async def _judge_again(self) -> dict[int, Verdict]:
        """Judge the given pages together. The series' own pages are opened only for a doubt."""
        for year, url in self._task.again.items():
            self._explorer.leads.add(Lead(Route.KEPT, url, year))
        await self._explore()
        return self._explorer.findings.final(())

    async def _find_a_start(self) -> None:
        if self._task.venue.sites or self._task.listing.sites:
            await self._explore()
        if not self._series.editions:
            await self._search([self._plan.first()])

    def _add_stated(self, sites: list[Hit]) -> None:
        for site in sites:
            year = year_of(site.url, site.title, self._series.names())
            self._explorer.leads.add(Lead(Route.STATED, original(site.url), year))
            self._series.note_link(site.url, NO_YEAR)

    async def _explore(self) -> None:
        """Follow every lead. Then judge again, since an edition found late vouches for others."""
        explorer, ever_found = self._explorer, set[int]()
        while True:
            years = years_to_try(self._task, explorer)
            for year in years:
                explorer.leads.add(*guesses(self._series.entries, year))
            if self._task.recheck is None:
                explorer.leads.add(*far_guesses(self._series, besides=years))
            if not await explorer.follow_leads():
                ever_found.update(self._series.neighbours())
                await explorer.judge()
                if ever_found.issuperset(self._series.neighbours()):
                    return

    async def _search(self, searches: list[Search]) -> None:
        if not self._task.may_search:
            self._plan.stop()
            return
        answers = await asyncio.gather(*(self._web.search(str(search)) for search in searches))
        for search, hits in zip(searches, answers, strict=True):
            if isinstance(hits, Failure):
                self._plan.stop()
                self._explorer.findings.note_trouble(f"search: {hits.cause}")
                continue
            self._plan.record(search, bool(hits))
            for year in search.years:
                self._explorer.findings.note(year, f"searched for “{search}”")
            for hit in hits:
                self._take(hit)

    def _take(self, hit: Hit) -> None:
        series, title = self._series, fold(hit.title)
        if series.is_named_in(hit) or series.is_own_host(hit.url):
            self._explorer.leads.indexed.add(address(hit.url).key)
            self._explorer.leads.add(*hit_leads(hit, series))
            if series.is_named_in_full(f"{title}\n{fold(hit.snippet)}"):
                self._explorer.attested.update(series.names().dated(title)[:1])
