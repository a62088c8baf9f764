"""Choose the official page, or none."""

from venuecrawler.crawl.item import YearItem
from venuecrawler.pipelines.step import Step
from venuecrawler.verdict import Outcome, Verdict


class Classify(Step):
    async def process(self, item: YearItem) -> None:
        year = item.year
        year.chosen, year.confidence, reason = item.strategy.choose(year)
        if not year.chosen:
            year.verdict = Verdict(Outcome.ABSENT, reason)
