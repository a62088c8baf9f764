"""The item processor that cleans each item before the project's own pipelines see it.

An ordinary pipeline cannot do this job. To clean the first item it must keep it back, and it
could not hand it on later without running the earlier pipelines again.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary

from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.pipelines import ItemPipelineManager
from scrapy.settings import BaseSettings
from scrapy.utils.asyncio import create_looping_call, is_asyncio_available
from scrapy.utils.defer import deferred_from_coro, maybe_deferred_to_future
from scrapy.utils.misc import load_object
from twisted.internet.defer import Deferred, DeferredList

from icnde.clean import Cleaner
from icnde.clean.records import is_record
from icnde.clean.thesis import PHI, THETA
from icnde.errors import InputError
from icnde.pipeline.holding import HeldItem, Holding
from icnde.pipeline.turns import Turns

logger = logging.getLogger("icnde")

HOLD_ITEMS = 200
HOLD_SECONDS = 120.0
_HOLD_IN_ALL = 5000
# Thousands of tasks that live at once keep the garbage collector busier than the crawl.
_SENT_AT_ONCE = 10


class CleaningPipeline(ItemPipelineManager):
    crawler: Crawler
    _scrape: Callable[..., Coroutine[Any, Any, None]]

    def __init__(self, *pipelines: object, crawler: Crawler) -> None:
        super().__init__(*pipelines, crawler=crawler)
        settings = crawler.settings
        self.cleaner = _make_cleaner(settings)
        self._is_learning = not settings.get("ICNDE_MODEL")
        # Held items do not count as scraped, so more than this would overshoot the user's limit.
        in_all = min(settings.getint("CLOSESPIDER_ITEMCOUNT") or _HOLD_IN_ALL, _HOLD_IN_ALL)
        per_site = settings.getint("ICNDE_HOLD_ITEMS", HOLD_ITEMS)
        self._holding = Holding(self.cleaner.by, per_site, in_all)
        self._patience = max(settings.getfloat("ICNDE_HOLD_SECONDS", HOLD_SECONDS), 0.1)
        self._timer = create_looping_call(self._release_overdue)
        self._turns = Turns()
        self._emptied: WeakKeyDictionary[Response, Response] = WeakKeyDictionary()
        self._releases: set[Deferred[None]] = set()
        self._is_closing = False

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if cls in map(load_object, cls._get_mwlist_from_settings(crawler.settings)):
            setting = f'ITEM_PROCESSOR = "icnde.pipeline.{cls.__name__}"'
            raise InputError(f"take {cls.__name__} out of ITEM_PIPELINES, and set {setting}")
        return super().from_crawler(crawler)

    async def open_spider_async(self) -> None:
        await super().open_spider_async()
        if self._is_learning:
            self._timer.start(self._patience / 4, now=False)
            engine: Any = self.crawler.engine
            self._scrape = engine.scraper.start_itemproc_async
            engine.scraper.start_itemproc_async = self._hold_or_scrape
            engine.close_spider_async = self._releasing_first(engine.close_spider_async)

    async def process_item_async(self, item: Any) -> Any:
        await self._turns.enter(item)
        return await super().process_item_async(
            self.cleaner.clean(item) if is_record(item) else item
        )

    async def close_spider_async(self) -> None:
        if self._timer.running:
            self._timer.stop()
        await super().close_spider_async()
        report, stats = self.cleaner.report, self.crawler.stats
        logger.info("ICNDE removed:\n%s", report, extra={"spider": self.crawler.spider})
        for name in self.cleaner.unmet_names() if self._is_learning and report.records else ():
            logger.warning("ICNDE's settings name the field %r, but no item had text there", name)
        stats.set_value("icnde/items", report.records)
        stats.set_value("icnde/values_changed", report.changed_values)
        if path := self.crawler.settings.get("ICNDE_SAVE_MODEL"):
            self.cleaner.save(path)

    def _releasing_first(
        self, close: Callable[..., Coroutine[Any, Any, None]]
    ) -> Callable[..., Coroutine[Any, Any, None]]:
        """Scrapy sends no signal before it stops downloading, which media pipelines still need."""

        async def release_and_close(**options: Any) -> None:
            self._is_closing = True
            self._release(self._holding.take_older_than(0))
            if self._releases:
                await maybe_deferred_to_future(DeferredList(list(self._releases)))
                if options.get("reason") == "finished" and self._has_new_requests():
                    self._is_closing = False
                    return
            await close(**options)

        return release_and_close

    def _has_new_requests(self) -> bool:
        """A pipeline may have answered a released item with a request."""
        engine = self.crawler.engine
        return engine.running and not engine.spider_is_idle()

    async def _hold_or_scrape(self, item: Any, *, response: object) -> None:
        """Stands before Scrapy's own step, so that a held item raises no signal and no stat."""
        holding = self._holding
        if not (is_record(item) and (held := holding.hold(item))):
            await self._scrape(item, response=response)
            return
        if isinstance(response, Response):
            held.response = self._without_body(response)
        due = holding.take_older_than(0) if self._is_closing else holding.take_due()
        if release := self._release(due):
            await maybe_deferred_to_future(DeferredList([release]))

    def _without_body(self, response: Response) -> Response:
        """Bodies that stay alive count against RESPONSE_MAX_ACTIVE_SIZE and slow the crawl."""
        if response not in self._emptied:
            self._emptied[response] = response.replace(body=b"")
        return self._emptied[response]

    def _release_overdue(self) -> None:
        self._release(self._holding.take_older_than(self._patience))

    def _release(self, batch: list[HeldItem]) -> Deferred[None] | None:
        if not batch:
            return None
        try:
            self.cleaner.partial_fit(held.item for held in batch)
        except Exception:
            logger.exception("ICNDE could not learn from %d items; they go on as is", len(batch))
        turn = self._turns.reserve(held.item for held in batch)
        release = deferred_from_coro(self._send_on(batch, turn))
        self._releases.add(release)
        return release.addCallback(lambda _: self._releases.discard(release))

    async def _send_on(self, batch: list[HeldItem], turn: Deferred[None]) -> None:
        await maybe_deferred_to_future(turn)
        trips: list[Deferred[None]] = []
        for count, held in enumerate(batch, 1):
            trip = self._scrape(held.item, response=held.response)
            trips.append(held.context.run(deferred_from_coro, trip))
            if count % _SENT_AT_ONCE == 0 and is_asyncio_available():
                await asyncio.sleep(0)
                trips = [trip for trip in trips if not trip.called]
        await maybe_deferred_to_future(DeferredList(trips))


def _make_cleaner(settings: BaseSettings) -> Cleaner:
    if not (folder := Path(settings.get("ICNDE_SAVE_MODEL") or "").parent).is_dir():
        raise InputError(f"ICNDE_SAVE_MODEL: there is no folder {folder}")
    if path := settings.get("ICNDE_MODEL"):
        return Cleaner.load(path)
    return Cleaner(
        settings.get("ICNDE_METHOD", "default"),
        theta=settings.getfloat("ICNDE_THETA", THETA),
        phi=settings.getfloat("ICNDE_PHI", PHI),
        fields=settings.getlist("ICNDE_FIELDS") or None,
        exclude=settings.getlist("ICNDE_EXCLUDE"),
        by=settings.get("ICNDE_BY"),
        annotations=settings.getdict("ICNDE_ANNOTATIONS"),
    )
