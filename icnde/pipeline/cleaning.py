"""The item pipeline. It holds each site's first items, learns from them, and cleans them all."""

import asyncio
import logging
from contextlib import ExitStack, suppress
from typing import Any, Self

from scrapy.crawler import Crawler

from icnde.clean.records import as_mapping, is_record, snapshot
from icnde.errors import InputError
from icnde.pipeline.ending import sum_up
from icnde.pipeline.holding import Holding
from icnde.pipeline.learning import Learning
from icnde.pipeline.options import Options, read_options

logger = logging.getLogger("icnde")


class CleaningPipeline:
    """Removes what each site's template adds to each field. See docs/cleaning.md."""

    def __init__(self, crawler: Crawler, options: Options) -> None:
        self.cleaner = options.cleaner
        self._crawler, self._options = crawler, options
        self._learning = Learning(self.cleaner, options.hold.per_site, options.journal)
        self._holding = Holding(crawler, options.hold, self._learning.learn)
        self._files = ExitStack()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        try:
            return cls(crawler, read_options(crawler.settings))
        except InputError as error:
            logger.error("ICNDE cannot start: %s", error)
            _mark_as_reported()
            raise

    def open_spider(self) -> None:
        if path := self._options.changes:
            # A job's parts add to one file. With no buffer, a kill loses no line.
            mode = "ab" if self._crawler.settings["JOBDIR"] else "wb"
            file = self._files.enter_context(path.open(mode, buffering=0))
            self.cleaner.on_change = lambda change: file.write(change.as_line())

    async def process_item(self, item: Any) -> Any:
        if not is_record(item):
            return item
        if self._options.is_learning:
            site = self._learning.site_to_learn(as_mapping(item))
            if site is not None and (self._learning.has_begun(site) or self._holding.is_futile):
                self._learning.note(item, site)
                site = None
            if site is not None or self._holding.is_releasing:
                # Some spiders fill in and yield one object again and again.
                item = snapshot(item)
                await self._holding.wait(item, site)
        cleaned = self.cleaner.clean(item)
        return item if self._options.is_dry_run else cleaned

    def close_spider(self) -> None:
        self._files.close()
        sum_up(self._options, self._crawler)


def _mark_as_reported() -> None:
    """Scrapy leaves a component's error in its task, which asyncio would log again as a crash."""
    with suppress(RuntimeError):
        if task := asyncio.current_task():
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
