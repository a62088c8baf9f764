"""One run over a list of venues: its state, its source, and each venue from plan to records."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from zlib import crc32

from filelock import FileLock, Timeout
from scrapy.crawler import Crawler

from icnde import __version__
from venuecrawler import weights
from venuecrawler.classify.candidate import Candidate
from venuecrawler.crawl.arguments import Arguments
from venuecrawler.crawl.changes import describe_changes
from venuecrawler.crawl.item import YearItem
from venuecrawler.crawl.plan import NOTHING, is_due, known, merge, opens_the_way, plan, years_with
from venuecrawler.crawl.records import records
from venuecrawler.crawl.review import review
from venuecrawler.crawl.sources import open_source
from venuecrawler.crawl.strategies import Default, Journals, Strategy, Thesis
from venuecrawler.discovery.task import Task, Web, YearCandidates
from venuecrawler.errors import Cause, Halt
from venuecrawler.history import resolve
from venuecrawler.items import Edition, Venue
from venuecrawler.state.answers import Answers
from venuecrawler.state.database import Database
from venuecrawler.state.pages import KeptPages
from venuecrawler.state.verdicts import Progress, VerdictStore, all_names, claims_in
from venuecrawler.verdict import NO_YEAR, Outcome, Verdict

BUDGET_MARGIN = 2

#: Sends an item through the pipelines, and returns when it has its verdict.
Send = Callable[[YearItem], Awaitable[None]]
Verdicts = dict[int, Verdict]


class Run:
    def __init__(self, crawler: Crawler, args: Arguments, resources: ExitStack, send: Send) -> None:
        self.args, self._send = args, send
        self.changes: list[str] = []
        self.revisited = self.reviewed = self.failed_years = 0
        is_thesis = args.strategy == "thesis"
        self._strategy = Thesis(args.model, crawler.settings) if is_thesis else Default(args.model)
        self._release = f"{__version__} {weights.digest(args.model)}"
        shard = "{}-of-{}".format(*args.shard)
        args.state_dir.mkdir(parents=True, exist_ok=True)
        try:
            resources.enter_context(FileLock(args.state_dir / f"shard-{shard}.lock", timeout=0))
        except Timeout:
            advice = "Wait for it, or give this one its own state_dir."
            raise Halt(f"another run is using {args.state_dir}. {advice}", Cause.PASSING) from None
        self.source = open_source(crawler, args)
        self._db = resources.enter_context(closing(Database(args.state_dir)))
        name = f"{self._strategy.name}, {self.source.name}"
        self.source.answers = Answers(self._db, f"{name}, {shard}")
        self._pages = KeptPages(self._db, f"{name}, {shard}")
        self._store = VerdictStore(self._db, name)
        self._store.enrol(args.venues)
        self._progress = {venue.id: self._store.progress(venue) for venue in args.venues}
        # A first pass may take weeks, and its searches must not go to refreshing its own start.
        self._may_refresh = all(progress.finished for progress in self._progress.values())
        if isinstance(self._strategy, Thesis):
            for url in self.source.answers.hit_urls():
                self._strategy.hosts.add(url)

    def tasks(self) -> list[Task]:
        """Return what is left to do. Venues that have never been finished come first."""
        tasks = []
        for venue in sorted(self.args.venues, key=lambda v: bool(self._progress[v.id].finished)):
            verdicts = self._store.verdicts(self._store.key(venue))
            task = self._plan(venue, verdicts)
            if task.recheck != NOTHING or self._outdated(venue, verdicts):
                tasks.append(task)
        return tasks

    def estimate(self, tasks: Iterable[Task]) -> int:
        """Return about how many searches these tasks take."""
        return sum(self._strategy_for(t.venue).searches(t) for t in tasks if t.recheck != NOTHING)

    def can_afford(self, open_tasks: Collection[Task]) -> bool:
        """Whether all of these can likely finish under the cap. The first always gets its try."""
        cap, spent = self.args.max_searches, self.source.searches
        if cap is None or (not spent and len(open_tasks) == 1):
            return True
        return spent + BUDGET_MARGIN * self.estimate(open_tasks) <= cap

    async def crawl(self, task: Task) -> None:
        """Bring one venue's verdicts up to date."""
        venue, progress = task.venue, self._progress[task.venue.id]
        verdicts = self._store.verdicts(progress.key)
        if self._outdated(venue, verdicts):
            verdicts = await self._review(task, verdicts)
            if task.recheck != NOTHING:
                task = replace(task, known=known(venue, verdicts))
        if task.recheck != NOTHING:
            verdicts = await self._explore(task, verdicts)
        self.revisited += bool(progress.finished)
        self.failed_years += len(years_with(verdicts, Outcome.FAILED))

    def records(self, venue: Venue, with_drafts: bool = False) -> list[Edition]:
        """Return the venue's editions within the run's years, newest first."""
        key, years = self._store.key(venue), range(self.args.oldest, self.args.newest + 1)
        claims = claims_in(self._store.verdicts(key, with_drafts)) + self._store.listed(key)
        return [each for each in records(venue, claims) if each.year is None or each.year in years]

    def withdrawn(self, venue: Venue) -> frozenset[int]:
        """Return the years whose records an earlier feed may hold, and that no longer stand."""
        return self._progress[venue.id].withdrawn

    async def _review(self, task: Task, before: Verdicts) -> Verdicts:
        venue, progress, homes = task.venue, self._progress[task.venue.id], dict[int, Candidate]()
        replies = {y: self._pages.replies(progress.key, y) for y in self._outdated(venue, before)}
        renewed = await review(
            task,
            before,
            replies,
            self.source,
            lambda again, web: self._walk(again, web, homes),
            self._version(venue),
        )
        after = before | renewed
        self.reviewed += len(renewed)
        withdrawn = progress.withdrawn | (_years(venue, before) - _years(venue, after))
        gone = years_with(renewed, Outcome.WITHDRAWN)
        urls = {year: home.urls for year, home in homes.items() if year not in gone}
        self._settle(venue, replace(progress, withdrawn=withdrawn), before, after, gone, urls)
        return after

    async def _explore(self, task: Task, before: Verdicts) -> Verdicts:
        venue, progress, homes = task.venue, self._progress[task.venue.id], dict[int, Candidate]()
        found = await self._walk(task, self.source, homes)
        after = merge(before, task, found)
        if opens_the_way(before, task, found):
            task = replace(task, recheck=None)
            after = merge(after, task, await self._walk(task, self.source, homes))
        new = {year for year in homes if after.get(year) != before.get(year) and after[year].claims}
        is_fresh = not progress.finished or self._refreshes(progress)
        progress = replace(
            progress,
            names=all_names(venue),
            oldest=min(task.oldest, progress.oldest or task.oldest),
            newest=max(task.newest, progress.newest),
            finished=self.args.today if is_fresh else progress.finished,
        )
        self._settle(venue, progress, before, after, new, {year: homes[year].urls for year in new})
        return after

    async def _walk(self, task: Task, web: Web, homes: dict[int, Candidate]) -> Verdicts:
        """Run the strategy's walk, and note in `homes` the page chosen for each year."""
        strategy, version = self._strategy_for(task.venue), self._version(task.venue)

        async def judge(year: YearCandidates) -> None:
            await self._send(YearItem(year, strategy, self.source, self._store, version))
            if year.chosen:
                homes[year.year] = year.chosen

        return await strategy.walk(task, web, judge)

    def _settle(
        self,
        venue: Venue,
        progress: Progress,
        before: Verdicts,
        after: Verdicts,
        replaced: Collection[int],
        urls: Mapping[int, Iterable[str]],
    ) -> None:
        with self._db.transaction():
            self._store.settle(progress, after)
            self._pages.drop(progress.key, replaced)
            for year, addresses in urls.items():
                self._pages.keep(progress.key, year, addresses)
        if self._progress[venue.id].finished:
            self.changes += describe_changes(known(venue, before), known(venue, after))
        self._progress[venue.id] = progress

    def _plan(self, venue: Venue, verdicts: Verdicts) -> Task:
        progress = self._progress[venue.id]
        return plan(venue, progress, verdicts, self.args, self._refreshes(progress))

    def _refreshes(self, progress: Progress) -> bool:
        return self._may_refresh and is_due(progress, self.args)

    def _strategy_for(self, venue: Venue) -> Strategy:
        return Journals() if venue.is_periodical else self._strategy

    def _version(self, venue: Venue) -> str:
        """What a verdict depends on besides its page: the release, the weights and the name."""
        return f"{self._release} {crc32(venue.label.casefold().encode(errors='replace')):x}"

    def _outdated(self, venue: Venue, verdicts: Verdicts) -> list[int]:
        version = self._version(venue)
        return [year for year, v in verdicts.items() if v.claims and v.version != version]


def _years(venue: Venue, verdicts: Verdicts) -> set[int]:
    return {edition.year or NO_YEAR for edition in resolve(venue, claims_in(verdicts))}
