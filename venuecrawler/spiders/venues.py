"""`scrapy crawl venues`: one walk for each open venue, with its years judged by the pipelines."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack
from datetime import date
from typing import Any, Self

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, DropItem
from twisted.python.failure import Failure

from icnde.errors import InputError
from venuecrawler.crawl.arguments import Arguments, check_settings
from venuecrawler.crawl.console import Reporter
from venuecrawler.crawl.run import Run
from venuecrawler.discovery.task import Task, YearCandidates
from venuecrawler.errors import Cause, Halt
from venuecrawler.feeds import check_feeds
from venuecrawler.items import Edition, Venue


class VenuesSpider(Spider):
    name = "venues"
    run: Run

    def __init__(self, **arguments: Any) -> None:
        super().__init__()
        self._arguments = arguments
        self._resources = ExitStack()
        self._reporter = Reporter()
        self._events: asyncio.Queue[YearCandidates | asyncio.Task[None]] = asyncio.Queue()
        self._verdicts: dict[YearCandidates, asyncio.Future[None]] = {}
        self._walks: dict[asyncio.Task[None], Task] = {}
        self._left: dict[str, Venue] = {}
        self.halt: Halt | None = None
        self.is_complete = False

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        crawler.signals.connect(spider._ballot_counted, signals.item_dropped)
        crawler.signals.connect(spider._ballot_spoiled, signals.item_error)
        crawler.signals.connect(spider._finish, signals.engine_stopped)
        return spider

    async def start(self) -> AsyncIterator[YearCandidates | Edition]:
        try:
            check_settings(self.settings)
            check_feeds(self.settings)
            args = Arguments.parse(self._arguments, date.today())
            self.run = Run(self.crawler, args, self._resources)
            async for item in self._crawl(args.venues):
                yield item
        except Halt as halt:
            self.halt = halt
        except InputError as error:
            self.halt = Halt(str(error))
        except OSError as error:
            self.halt = Halt(f"{error.filename or 'state'}: {error.strerror}", Cause.DISK)
        if not self.is_complete:
            raise CloseSpider("unfinished", error=True)

    async def _crawl(self, venues: Sequence[Venue]) -> AsyncIterator[YearCandidates | Edition]:
        self._left = {venue.id: venue for venue in venues}
        waiting = deque(self.run.tasks())
        self._reporter.begin(self.run, waiting)
        to_crawl = {task.venue.id for task in waiting}
        for venue in (venue for venue in venues if venue.id not in to_crawl):
            for edition in self._export(venue):
                yield edition
        try:
            while self._open_venues(waiting):
                event = await self._events.get()
                for item in (
                    [event] if isinstance(event, YearCandidates) else self._walk_ended(event)
                ):
                    yield item
        except Halt as halt:
            self.halt = halt
        self._cancel_walks()
        for venue in self._left.values():
            for edition in self.run.records(venue, with_drafts=True):
                yield edition
        if not self._left:
            self.run.source.answers.forget()
            self.is_complete = True

    def _open_venues(self, waiting: deque[Task]) -> bool:
        """Start as many walks as there is room and budget to finish. False when none runs."""
        room = max(self.settings.getint("OPEN_VENUES"), 1)
        while waiting and len(self._walks) < room:
            if not self.run.can_afford([waiting[0], *self._walks.values()]):
                break
            walk = asyncio.create_task(self.run.crawl(task := waiting.popleft(), self._judge))
            walk.add_done_callback(self._events.put_nowait)
            self._walks[walk] = task
        if waiting and not self._walks:
            cap = f"max_searches={self.run.args.max_searches}"
            raise Halt(f"Stopped short of {cap}: too few are left for another venue.", Cause.CAP)
        return bool(self._walks)

    def _walk_ended(self, walk: asyncio.Task[None]) -> list[Edition]:
        venue = self._walks.pop(walk).venue
        if walk.cancelled():
            return []
        if isinstance(error := walk.exception(), Halt):
            raise error
        if error:
            self.logger.error("The crawl of %s failed", venue.label, exc_info=error)
            return []
        return self._export(venue)

    def _export(self, venue: Venue) -> list[Edition]:
        editions = self.run.records(venue)
        del self._left[venue.id]
        self._reporter.venue_done(venue, editions)
        return editions

    async def _judge(self, ballot: YearCandidates) -> None:
        """Send a ballot through the pipelines, and wait for its verdict."""
        self._verdicts[ballot] = asyncio.get_running_loop().create_future()
        self._events.put_nowait(ballot)
        try:
            await self._verdicts[ballot]
        finally:
            del self._verdicts[ballot]

    def _ballot_counted(self, item: object, exception: DropItem) -> None:
        self._resolve(item, exception.__cause__)

    def _ballot_spoiled(self, item: object, failure: Failure) -> None:
        self._resolve(item, failure.value)

    def _resolve(self, item: object, error: BaseException | None) -> None:
        verdict = self._verdicts.get(item) if isinstance(item, YearCandidates) else None
        if not verdict or verdict.done():
            return
        if error:
            verdict.set_exception(error)
        else:
            verdict.set_result(None)

    def _cancel_walks(self) -> None:
        for walk in self._walks:
            if not walk.cancel() and not walk.cancelled():
                walk.exception()  # others have met the same Halt; asyncio would log each
        self._walks.clear()

    def _finish(self) -> None:
        self._cancel_walks()
        self._resources.close()
        self._reporter.end(self._left, self.halt)
        stats = self.crawler.stats
        has_lost_feed = any(key.startswith("feedexport/failed") for key in stats.get_stats())
        if has_lost_feed or not self.is_complete:
            stats.set_value("finish_reason_error", True)  # Scrapy exits 0 even after Ctrl-C
