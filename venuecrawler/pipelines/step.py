"""What the four pipelines share."""

from abc import ABC, abstractmethod
from typing import Self, cast

from scrapy.crawler import Crawler

from venuecrawler.crawl.run import Run
from venuecrawler.discovery.task import YearCandidates
from venuecrawler.spiders.venues import VenuesSpider


class Step(ABC):
    """Works on ballots. Finished editions pass through, to the user's pipelines and the feed."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_item(self, item: object) -> object:
        if isinstance(item, YearCandidates):
            await self.process(item, cast(VenuesSpider, self.crawler.spider).run)
        return item

    @abstractmethod
    async def process(self, ballot: YearCandidates, run: Run) -> None: ...
