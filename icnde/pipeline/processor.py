"""The item processor that cleans each item before the project's own pipelines see it.

An ordinary pipeline cannot do this job. To clean the first item it must keep it back, and it
could not hand it on later without running the earlier pipelines again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context, copy_context
from typing import Any, Self, TypeVar
from weakref import WeakKeyDictionary

from scrapy.crawler import Crawler
from scrapy.extensions.closespider import CloseSpider
from scrapy.http import Response
from scrapy.pipelines import ItemPipelineManager
from scrapy.utils.asyncio import create_looping_call, is_asyncio_available
from scrapy.utils.defer import deferred_from_coro, maybe_deferred_to_future
from scrapy.utils.misc import load_object
from twisted.internet.defer import Deferred, DeferredList

from icnde.clean.records import is_record
from icnde.errors import InputError
from icnde.garbage import collection_paused
from icnde.pipeline.ending import sum_up
from icnde.pipeline.holding import HeldItem, Holding
from icnde.pipeline.options import read_options
from icnde.pipeline.turns import Turns

T = TypeVar("T")
logger = logging.getLogger("icnde")

# Thousands of tasks that live at once keep the garbage collector busier than the crawl.
_SENT_AT_ONCE = 10


class CleaningPipeline(ItemPipelineManager):
    crawler: Crawler
    _scrape: Callable[..., Coroutine[Any, Any, None]]

    def __init__(self, *pipelines: object, crawler: Crawler) -> None:
        super().__init__(*pipelines, crawler=crawler)
        self._options = options = read_options(crawler.settings)
        self.cleaner = options.cleaner
        self._holding = Holding(self.cleaner.by, options.hold_per_site, options.hold_in_all)
        # Pipelines can await a request only in the context that Scrapy gives to items.
        self._item_context: Context | None = None
        self._timer = create_looping_call(self._release_overdue)
        self._turns = Turns()
        self._emptied: WeakKeyDictionary[Response, Response] = WeakKeyDictionary()
        self._releases: set[Deferred[None]] = set()
        self._is_closing = False
        self._watchdog: CloseSpider | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        try:
            if cls in map(load_object, cls._get_mwlist_from_settings(crawler.settings)):
                setting = f'ITEM_PROCESSOR = "icnde.pipeline.{cls.__name__}"'
                raise InputError(f"take {cls.__name__} out of ITEM_PIPELINES, and set {setting}")
            return super().from_crawler(crawler)
        except InputError as error:
            _log_once(error)
            raise

    async def open_spider_async(self) -> None:
        await super().open_spider_async()
        if self._options.is_learning:
            self._timer.start(self._options.hold_seconds / 4, now=False)
            engine: Any = self.crawler.engine
            self._scrape = engine.scraper.start_itemproc_async
            engine.scraper.start_itemproc_async = self._hold_or_scrape
            engine.spider_is_idle = self._idle_once_released(engine.spider_is_idle)
            engine.close_spider_async = self._releasing_first(engine.close_spider_async)
            self._watchdog = self.crawler.get_extension(CloseSpider)

    async def process_item_async(self, item: Any) -> Any:
        await self._turns.enter(item)
        return await super().process_item_async(
            self.cleaner.clean(item) if is_record(item) else item
        )

    async def close_spider_async(self) -> None:
        if self._timer.running:
            self._timer.stop()
        await super().close_spider_async()
        sum_up(self._options, self.crawler)

    def _idle_once_released(self, is_idle: Callable[[], bool]) -> Callable[[], bool]:
        """Held items may yet lead to requests, through a pipeline or a `spider_idle` handler."""

        def is_idle_and_holds_nothing() -> bool:
            if not is_idle():
                return False
            self._release(self._holding.take_older_than(0))
            return not self._releases

        return is_idle_and_holds_nothing

    def _releasing_first(
        self, close: Callable[..., Coroutine[Any, Any, None]]
    ) -> Callable[..., Coroutine[Any, Any, None]]:
        """Scrapy sends no signal before it stops downloading, which media pipelines still need."""

        async def release_and_close(**options: Any) -> None:
            self._is_closing = True
            self._release(self._holding.take_older_than(0))
            if self._releases:
                await maybe_deferred_to_future(DeferredList(list(self._releases)))
            await close(**options)

        return release_and_close

    def _hold_or_scrape(self, item: Any, *, response: object) -> Awaitable[None]:
        """Stands before Scrapy's own step, so that a held item raises no signal and no stat."""
        if is_record(item) and (held := self._holding.hold(item)):
            return self._keep_back(held, response)
        return self._scrape(item, response=response)

    async def _keep_back(self, held: HeldItem, response: object) -> None:
        holding = self._holding
        if self._item_context is None:
            self._item_context = copy_context()
        if self._watchdog:
            _show_progress(self._watchdog)
        if isinstance(response, Response):
            held.response = self._without_body(response)
        due = holding.take_older_than(0) if self._is_closing else holding.take_due()
        if release := self._release(due):
            await maybe_deferred_to_future(DeferredList([release]))

    def _without_body(self, response: Response) -> Response:
        """Bodies that stay alive count against RESPONSE_MAX_ACTIVE_SIZE and slow the crawl."""
        if (emptied := self._emptied.get(response)) is None:
            emptied = self._emptied[response] = response.replace(body=b"")
        return emptied

    def _release_overdue(self) -> None:
        self._release(self._holding.take_older_than(self._options.hold_seconds))

    def _release(self, batch: list[HeldItem]) -> Deferred[None] | None:
        if not batch:
            return None
        try:
            with collection_paused():
                self.cleaner.partial_fit(held.item for held in batch)
        except Exception:
            logger.exception("ICNDE could not learn from %d items; they go on as is", len(batch))
        sending = self._send_on(batch, self._turns.reserve(held.item for held in batch))
        release = (self._item_context or Context()).copy().run(deferred_from_coro, sending)
        self._releases.add(release)
        return release.addBoth(self._end_release, release)

    def _end_release(self, outcome: T, release: Deferred[None]) -> T:
        self._releases.discard(release)
        # Otherwise the engine would notice only at its next heartbeat, seconds later.
        if slot := self.crawler.engine._slot:
            slot.nextcall.schedule()
        return outcome

    async def _send_on(self, batch: list[HeldItem], turn: Deferred[None]) -> None:
        await maybe_deferred_to_future(turn)
        trips = (self._scrape(held.item, response=held.response) for held in batch)
        if not is_asyncio_available():
            await DeferredList(list(map(deferred_from_coro, trips)))
            return
        async with asyncio.TaskGroup() as group:
            for count, trip in enumerate(trips, 1):
                group.create_task(trip)
                if count % _SENT_AT_ONCE == 0:
                    await asyncio.sleep(0)


def _log_once(error: InputError) -> None:
    """Scrapy leaves a component's error to the event loop, which would log it as a crash."""
    logger.error("ICNDE cannot start: %s", error)
    for name in ("asyncio", "twisted"):
        logging.getLogger(name).addFilter(lambda record: error not in (record.exc_info or ()))


def _show_progress(watchdog: CloseSpider) -> None:
    """CLOSESPIDER_PAGECOUNT_NO_ITEM and _TIMEOUT_NO_ITEM would take holding for a dry spell."""
    watchdog.counter["pagecount_since_last_item"] = 0
    watchdog.items_in_period = 1
