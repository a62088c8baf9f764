"""A journal's one home page: from the list's site, else by ISSN, else by name."""

import asyncio

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.series import Series
from venuecrawler.classify.sites import catalogue_kind
from venuecrawler.discovery.queries import query
from venuecrawler.discovery.task import Judge, Task, Web, YearCandidates
from venuecrawler.verdict import NO_YEAR, Outcome, Verdict
from venuecrawler.web.reply import Failure, Fate
from venuecrawler.web.urls import address, folders_above

PAGES_PER_SEARCH = 5


class JournalWalk:
    def __init__(self, task: Task, web: Web, judge: Judge) -> None:
        self._venue, self._web, self._judge = task.venue, web, judge
        self._series = Series(task.venue)
        self._opened: dict[str, Candidate | Failure] = {}

    async def run(self) -> dict[int, Verdict]:
        venue = self._venue
        name = next(iter((*venue.titles, *venue.acronyms)), "")
        verdict = await self._try(list(venue.sites))
        for words in [*(f"{name} ISSN {issn}" for issn in venue.issns[:1]), f"{name} {venue.type}"]:
            if not verdict.edition:
                verdict = await self._try(await self._search(words))
        if not verdict.edition:
            for url, failure in self._opened.items():
                if isinstance(failure, Failure) and failure.fate is Fate.TROUBLE:
                    verdict = Verdict(Outcome.FAILED, f"{url}: {failure.cause}")
        return {NO_YEAR: verdict}

    async def _search(self, words: str) -> list[str]:
        hits = await self._web.search(query(words))
        if isinstance(hits, Failure):
            self._opened["search"] = hits
            return []
        about = [hit.url for hit in hits if self._series.is_named_in(hit)]
        urls = [url for url in about if catalogue_kind(url) != "listing"][:PAGES_PER_SEARCH]
        # An article or a section can outrank the front page of a journal's own site.
        own = [url for url in urls if self._series.names().in_address(address(url).origin)]
        return urls + [folder for url in own for folder in folders_above(url)[-1:]]

    async def _try(self, urls: list[str]) -> Verdict:
        new = [url for url in dict.fromkeys(urls) if url not in self._opened]
        self._opened.update(zip(new, await asyncio.gather(*map(self._web.open, new)), strict=True))
        pages = [page for page in self._opened.values() if isinstance(page, Candidate)]
        item = YearCandidates(self._series, NO_YEAR, pages)
        await self._judge(item)
        return item.verdict
