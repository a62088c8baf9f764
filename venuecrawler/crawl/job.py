"""One venue's part in a run: judge its old pages again, walk, and keep what is new."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from venuecrawler.classify.candidate import Candidate
from venuecrawler.crawl.arguments import Arguments
from venuecrawler.crawl.item import YearItem
from venuecrawler.crawl.plan import NOTHING, known, merge, opens_the_way, plan, years_with
from venuecrawler.crawl.review import review
from venuecrawler.crawl.sources import Source
from venuecrawler.crawl.strategies import Strategy
from venuecrawler.crawl.witnesses import Witnesses
from venuecrawler.discovery.task import Task, Web, YearCandidates
from venuecrawler.history import resolve
from venuecrawler.items import Venue
from venuecrawler.state.pages import KeptPages
from venuecrawler.state.verdicts import Progress, VerdictStore, all_names, claims_in
from venuecrawler.verdict import NO_YEAR, Outcome, Verdict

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
        task = plan(self.venue, self.progress, self.verdicts, self.args, self.refreshes)
        is_unlisted = self.source.answers.is_unlisted(self.progress.key)
        return task if task.recheck != NOTHING or is_unlisted or self.outdated() else None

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
        if task.recheck != NOTHING:
            await self._explore(task)
            if not (self.venue.titles or task.listing.is_sure):
                await witnesses.ask(self.verdicts)

    async def _review(self, task: Task) -> None:
        replies = {year: self.pages.replies(self.progress.key, year) for year in self.outdated()}
        renewed = await review(task, self.verdicts, replies, self.source, self._walk, self.version)
        held = self._years_held()
        self.verdicts = self.verdicts | renewed
        withdrawn = self.progress.withdrawn | (held - self._years_held())
        self.progress = replace(self.progress, withdrawn=withdrawn)
        gone = years_with(renewed, Outcome.WITHDRAWN)
        self._settle(gone, {y: home.urls for y, home in self._homes.items() if y not in gone})

    async def _explore(self, task: Task) -> None:
        before, progress = self.verdicts, self.progress
        found = await self._walk(task, self.source)
        after = merge(before, task, found)
        if opens_the_way(before, task, found):
            task = replace(task, recheck=None)
            after = merge(after, task, await self._walk(task, self.source))
        self.verdicts = after
        self.progress = replace(
            progress,
            names=all_names(self.venue),
            oldest=min(task.oldest, progress.oldest or task.oldest),
            newest=max(task.newest, progress.newest),
            finished=(not self.refreshes and progress.finished) or self.args.today,
        )
        new = [year for year, each in after.items() if each.claims and each is not before.get(year)]
        self._settle(new, {year: self._homes[year].urls for year in new})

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
