"""Keep items waiting until there are enough to learn from, or the crawl needs them to go on."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from scrapy import signals
from scrapy.core.engine import EngineState
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import call_later, is_asyncio_available, sleep
from twisted.internet.defer import Deferred

from icnde.pipeline.learning import CROWD, FEWEST_ITEMS

_POLL_SECONDS = 0.02
# At one look, the crawl may be between a response and the request that it leads to.
_QUIET_POLLS = 3


class Limits(NamedTuple):
    """When held items go on. The last three come from Scrapy's settings, where 0 means none."""

    per_site: int
    in_all: int
    seconds: float
    response_bytes: int
    dry_pages: int
    dry_seconds: float


class _Held(NamedTuple):
    number: int
    since: float
    item: Any
    wake: Callable[[None], object]


class Holding:
    """`learn` is given each batch, by site, just before its items go on in their order."""

    def __init__(
        self, crawler: Crawler, limits: Limits, learn: Callable[[Mapping[str, Sequence[Any]]], None]
    ) -> None:
        self._crawler, self._limits, self._learn = crawler, limits, learn
        self._held: dict[str, list[_Held]] = {}
        self._arrivals = self._size = self._waking = self._dry_pages = 0
        self._is_polling = False
        self._last_item = self._futile_until = time.monotonic()
        if limits.dry_pages or limits.dry_seconds:
            crawler.signals.connect(self._note_page, signals.response_received)
            crawler.signals.connect(self._note_item, signals.item_scraped)

    @property
    def is_releasing(self) -> bool:
        """Whether released items have yet to go on, so that a new one would overtake them."""
        return self._waking > 0

    @property
    def is_futile(self) -> bool:
        """Whether items have lately been spread over so many sites that none gathered."""
        return time.monotonic() < self._futile_until

    async def wait(self, item: Any, site: str | None) -> None:
        """Return when the item's site has been learned; with no site, when it is its turn."""
        try:
            if site is None:
                self._waking += 1
                await sleep(0)
            else:
                await self._hold(item, site)
        finally:
            self._waking -= 1

    def _hold(self, item: Any, site: str) -> Awaitable[None]:
        released, wake = _new_signal()
        self._arrivals += 1
        self._size += 1
        held = self._held.setdefault(site, [])
        held.append(_Held(self._arrivals, time.monotonic(), item, wake))
        if len(held) == self._limits.per_site or self._size == self._limits.in_all:
            # Later, so that this item waits like the others and keeps its place.
            call_later(0, self._release_due)
        if not self._is_polling:
            self._is_polling = True
            call_later(0, self._poll, 0, 0)
        return released

    def _poll(self, arrivals: int, quiet_polls: int) -> None:
        is_quiet = arrivals == self._arrivals and not self._crawler.engine.downloader.active
        quiet_polls = quiet_polls + 1 if is_quiet else 0
        if quiet_polls >= _QUIET_POLLS or self._is_in_the_way():
            self._release(self._held)
        elif self._held and self._is_overdue(next(iter(self._held))):
            self._release(filter(self._is_overdue, self._held))
        self._is_polling = bool(self._held)
        if self._held:
            call_later(_POLL_SECONDS, self._poll, self._arrivals, quiet_polls)

    def _is_in_the_way(self) -> bool:
        """Whether Scrapy is closing, has paused for memory, or may soon close for lack of items."""
        engine, limits = self._crawler.engine, self._limits
        return (
            engine.state is EngineState.SPIDER_CLOSING
            or 0 < limits.response_bytes <= engine.response_active_size
            or 0 < limits.dry_pages <= 2 * self._dry_pages
            or 0 < limits.dry_seconds <= 2 * (time.monotonic() - self._last_item)
        )

    def _is_overdue(self, site: str) -> bool:
        return time.monotonic() - self._held[site][0].since >= self._limits.seconds

    def _release_due(self) -> None:
        is_full = self._size >= self._limits.in_all
        if is_full and CROWD <= len(self._held) > self._size / FEWEST_ITEMS:
            self._futile_until = time.monotonic() + self._limits.seconds
        enough = 1 if is_full else self._limits.per_site
        self._release(site for site, held in self._held.items() if len(held) >= enough)

    def _release(self, sites: Iterable[str]) -> None:
        batch = {site: self._held.pop(site) for site in list(sites)}
        if not batch:
            return
        self._learn({site: [each.item for each in held] for site, held in batch.items()})
        in_order = sorted(each for held in batch.values() for each in held)
        self._size -= len(in_order)
        self._waking += len(in_order)
        for each in in_order:
            each.wake(None)

    def _note_page(self) -> None:
        self._dry_pages += 1
        if self._is_in_the_way():
            self._release(self._held)

    def _note_item(self) -> None:
        self._dry_pages, self._last_item = 0, time.monotonic()


def _new_signal() -> tuple[Awaitable[None], Callable[[None], object]]:
    """Something to await, and the function that ends the wait."""
    if not is_asyncio_available():
        deferred: Deferred[None] = Deferred()
        return deferred, deferred.callback
    future: asyncio.Future[None] = asyncio.Future()
    return future, lambda _: None if future.done() else future.set_result(None)
