"""One venue's part in a run: judge its old pages again, walk, and read the sub-pages."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from venuecrawler.classify.candidate import Candidate
from venuecrawler.crawl.arguments import Arguments
from venuecrawler.crawl.item import YearItem
from venuecrawler.crawl.plan import NOTHING, known, merge, opens_the_way, plan, years_with
from venuecrawler.crawl.review import review
from venuecrawler.crawl.shells import ShellWatcher
from venuecrawler.crawl.sources import Source
from venuecrawler.crawl.strategies import Strategy
from venuecrawler.crawl.subpages import Site, read_subpages
from venuecrawler.crawl.witnesses import Witnesses
from venuecrawler.discovery.task import Task, Web, YearCandidates
from venuecrawler.history import resolve
from venuecrawler.items import Venue
from venuecrawler.state.pages import KeptPages
from venuecrawler.state.verdicts import Progress, VerdictStore, all_names, claims_in
from venuecrawler.verdict import NO_YEAR, Depth, Outcome, Verdict
from venuecrawler.web.reply import Failure

#: Sends an item through the pipelines, and returns when it has its verdict.
Send = Callable[[YearItem], Awaitable[None]]


@dataclass
class Job:
    venue: Venue
    args: Arguments
    strategy: Strategy
    source: Source
    store: VerdictStore
    pages: KeptPages
    send: Send
    #: Names what a verdict depends on besides its page.
    version: str
    refreshes: bool
    progress: Progress
    verdicts: dict[int, Verdict]
    #: The page that this job has chosen for each year.
    _homes: dict[int, Candidate] = field(default_factory=dict)

    def task(self) -> Task | None:
        """Return what there is to do. A task that rechecks NOTHING needs no walk."""
        has_browser = self.source.renderer.is_available
        task = plan(
            self.venue, self.progress, self.verdicts, self.args, self.refreshes, has_browser
        )
        is_unlisted = self.source.answers.is_unlisted(self.progress.key)
        is_unread = self.outdated() or self._shallow()
        return task if task.recheck != NOTHING or is_unlisted or is_unread else None

    def outdated(self) -> list[int]:
        """Return the years whose pages another release, model or name has judged."""
        return [
            y for y, each in self.verdicts.items() if each.claims and each.version != self.version
        ]

    async def run(self, task: Task) -> None:
        witnesses = Witnesses(self.venue, self.source, self.store)
        task = await witnesses.inform(task, self.verdicts)
        if self.outdated():
            await self._review(task)
            task = replace(task, known=known(self.venue, self.verdicts))
        before = self.verdicts
        if task.recheck != NOTHING:
            await self._explore(task)
            if not (self.venue.titles or task.listing.is_sure):
                await witnesses.ask(self.verdicts)
        if years := self._shallow():
            self._settle((), await self._read_subpages(years, before))

    def _shallow(self) -> list[int]:
        """The years whose sub-pages are still to be read."""
        depth = Depth.DETAILS if self.args.details else Depth.FACTS
        years = {*range(self.args.oldest, self.args.newest + 1)} - {*self.outdated()}
        return [y for y, v in self.verdicts.items() if y in years and v.claims and v.depth < depth]

    async def _review(self, task: Task) -> None:
        replies = {year: self.pages.replies(self.progress.key, year) for year in self.outdated()}
        renewed = await review(task, self.verdicts, replies, self.source, self._walk, self.version)
        held, before = self._years_held(), self.verdicts
        self.verdicts = before | renewed
        urls = await self._read_subpages([y for y in renewed if renewed[y].edition], before, True)
        withdrawn = self.progress.withdrawn | (held - self._years_held())
        self.progress = replace(self.progress, withdrawn=withdrawn)
        self._settle(years_with(renewed, Outcome.WITHDRAWN), urls)

    async def _explore(self, task: Task) -> None:
        before, progress = self.verdicts, self.progress
        web = cast(Web, watcher := ShellWatcher(self.source))
        found = await self._walk(task, web)
        after = merge(before, task, found)
        if opens_the_way(before, task, found):
            task = replace(task, recheck=None)
            after = merge(after, task, await self._walk(task, web))
        self.verdicts = watcher.noted(task, after, self._homes)
        self.progress = replace(
            progress,
            names=all_names(self.venue),
            oldest=min(task.oldest, progress.oldest or task.oldest),
            newest=max(task.newest, progress.newest),
            finished=(not self.refreshes and progress.finished) or self.args.today,
        )
        new = [year for year, each in after.items() if each.claims and each is not before.get(year)]
        self._settle(new, {year: self._homes[year].urls for year in new})

    async def _read_subpages(
        self, years: Sequence[int], before: Mapping[int, Verdict], is_review: bool = False
    ) -> dict[int, list[str]]:
        """Deepen these years' verdicts, and return the addresses that were read for each.

        A review reads only the kept pages, except from an archive, which costs nothing.
        """
        verdicts, urls = dict(self.verdicts), dict[int, list[str]]()

        async def read(year: int) -> None:
            verdict, kept = verdicts[year], self.pages.replies(self.progress.key, year)
            older = before.get(year, verdict)
            home: Candidate | Failure | None = self._homes.get(year)
            if not home and (kept or self.args.archive):
                home = await self.source.open(verdict.url, kept)
            if not isinstance(home, Candidate):  # it had gone before any release kept it
                verdicts[year] = replace(verdict, depth=Depth.DETAILS)
                return
            site = Site(self.source, home, kept, is_review and not self.args.archive)
            if year != NO_YEAR:
                verdict = await read_subpages(site, self.venue, year, verdict, older, self.args)
            if is_review:
                verdict = replace(verdict, depth=older.depth, needs_browser=older.needs_browser)
            verdicts[year], urls[year] = verdict, site.urls

        await asyncio.gather(*map(read, years))
        self.verdicts = verdicts
        return urls

    async def _walk(self, task: Task, web: Web) -> dict[int, Verdict]:
        async def judge(year: YearCandidates) -> None:
            await self.send(YearItem(year, self.strategy, self.source, self.store, self.version))
            if year.chosen:
                self._homes[year.year] = year.chosen

        return await self.strategy.walk(task, web, judge)

    def _settle(self, replaced: Iterable[int], urls: Mapping[int, Iterable[str]]) -> None:
        """Commit the verdicts. The `replaced` years lose their kept pages, and `urls` are added."""
        with self.store.transaction():
            self.store.settle(self.progress, self.verdicts)
            self.pages.drop(self.progress.key, replaced)
            for year, addresses in urls.items():
                self.pages.keep(self.progress.key, year, addresses)

    def _years_held(self) -> set[int]:
        return {each.year or NO_YEAR for each in resolve(self.venue, claims_in(self.verdicts))}
