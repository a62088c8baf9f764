"""What the four pipelines share."""

from abc import ABC, abstractmethod

from venuecrawler.crawl.item import YearItem


class Step(ABC):
    """Works on a year's candidates. Editions pass through, to the user's pipelines and the feed."""

    async def process_item(self, item: object) -> object:
        if isinstance(item, YearItem):
            await self.process(item)
        return item

    @abstractmethod
    async def process(self, item: YearItem) -> None: ...
