"""One run over a list of venues: its state, its source, and each venue from plan to records."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace

from filelock import FileLock, Timeout
from scrapy.crawler import Crawler

from icnde.clean import Cleaner
from icnde.garbage import collection_after
from venuecrawler.crawl.arguments import Arguments
from venuecrawler.crawl.changes import describe_changes
from venuecrawler.crawl.plan import merge, opens_the_way, plan
from venuecrawler.crawl.sources import open_source
from venuecrawler.crawl.strategies import Default, Journals, Strategy, Thesis
from venuecrawler.discovery.task import Judge, Task
from venuecrawler.errors import Cause, Halt
from venuecrawler.history import claims_of, resolve
from venuecrawler.items import Edition, Venue
from venuecrawler.state.answers import Answers
from venuecrawler.state.database import Database
from venuecrawler.state.ledger import Ledger, editions_of
from venuecrawler.verdict import Outcome, Verdict

BUDGET_MARGIN = 2
ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
CLEANED_FIELDS = ("acronym", "title", "city")


class Run:
    def __init__(self, crawler: Crawler, args: Arguments, resources: ExitStack) -> None:
        self.args = args
        self.changes: list[str] = []
        self.revisited = self.failed_years = 0
        # Open venues hold many long-lived objects, and rescanning them took a tenth of the CPU.
        resources.enter_context(collection_after(ALLOCATIONS_BETWEEN_COLLECTIONS))
        is_thesis = args.strategy == "thesis"
        self._strategy = Thesis(args.model, crawler.settings) if is_thesis else Default(args.model)
        shard = "{}-of-{}".format(*args.shard)
        args.state_dir.mkdir(parents=True, exist_ok=True)
        try:
            resources.enter_context(FileLock(args.state_dir / f"shard-{shard}.lock", timeout=0))
        except Timeout:
            advice = "Wait for it, or give this one its own state_dir."
            raise Halt(f"another run is using {args.state_dir}. {advice}", Cause.PASSING) from None
        self.source = open_source(crawler, args)
        db = resources.enter_context(closing(Database(args.state_dir)))
        name = f"{self._strategy.name}, {self.source.name}"
        self.source.answers = Answers(db, f"{name}, {shard}")
        self.ledger = Ledger(db, name)
        self.ledger.enrol(args.venues)
        if isinstance(self._strategy, Thesis):
            for url in self.source.answers.hit_urls():
                self._strategy.hosts.add(url)

    def strategy(self, venue: Venue) -> Strategy:
        return Journals() if venue.is_periodical else self._strategy

    def tasks(self) -> list[Task]:
        """What is left to do. Venues that have never been finished come first."""
        standing = [(venue, self.ledger.progress(venue)) for venue in self.args.venues]
        # A first pass may take weeks, and its searches must not go to refreshing its own start.
        may_refresh = all(progress.finished for _, progress in standing)
        tasks = (
            plan(venue, progress, self.ledger.verdicts(progress.key), self.args, may_refresh)
            for venue, progress in sorted(standing, key=lambda pair: bool(pair[1].finished))
        )
        return list(filter(None, tasks))

    def estimate(self, tasks: Iterable[Task]) -> int:
        return sum(self.strategy(task.venue).searches(task) for task in tasks)

    def can_afford(self, open_tasks: Collection[Task]) -> bool:
        """Whether all of these can likely finish under the cap. The first always gets its try."""
        cap, spent = self.args.max_searches, self.source.searches
        if cap is None or (not spent and len(open_tasks) == 1):
            return True
        return spent + BUDGET_MARGIN * self.estimate(open_tasks) <= cap

    async def crawl(self, task: Task, judge: Judge) -> None:
        venue, walk = task.venue, self.strategy(task.venue).walk
        progress = self.ledger.progress(venue)
        before = self.ledger.verdicts(progress.key)
        found = await walk(task, self.source, judge)
        after = merge(before, task, found)
        if opens_the_way(before, task, found):
            task = replace(task, recheck=None)
            after = merge(after, task, await walk(task, self.source, judge))
        span = min(task.oldest, progress.oldest or task.oldest), max(task.newest, progress.newest)
        self.ledger.settle(venue, after, span, self.args.today)
        self.failed_years += sum(verdict.outcome is Outcome.FAILED for verdict in after.values())
        if progress.finished:
            self.revisited += 1
            self.changes += describe_changes(editions_of(before), editions_of(after))

    def records(self, venue: Venue, with_drafts: bool = False) -> list[Edition]:
        return self._history(venue, self.ledger.verdicts(self.ledger.key(venue), with_drafts))

    def _history(self, venue: Venue, verdicts: Mapping[int, Verdict]) -> list[Edition]:
        cleaner = Cleaner(fields=CLEANED_FIELDS, by="venue_id")
        cleaned = cleaner.fit_transform(editions_of(verdicts).values())
        editions = resolve(venue, (claim for each in cleaned for claim in claims_of(each)))
        years = range(self.args.oldest, self.args.newest + 1)
        return [edition for edition in editions if edition.year is None or edition.year in years]
