"""Commit the verdict, and keep the ballot from later pipelines and the feed."""

from scrapy.exceptions import DropItem

from venuecrawler.crawl.run import Run
from venuecrawler.discovery.task import YearCandidates
from venuecrawler.errors import Halt
from venuecrawler.pipelines.step import Step


class Store(Step):
    async def process(self, ballot: YearCandidates, run: Run) -> None:
        try:
            run.ledger.draft(ballot.series.venue, ballot.year, ballot.verdict)
        except Halt as halt:
            raise DropItem("the state cannot be written", log_level="DEBUG") from halt
        # An edition is exported when its venue's walk ends, and its neighbours can check it.
        reason = ballot.verdict.reason or "stored"
        raise DropItem(f"{ballot.series.venue.id} {ballot.year}: {reason}", log_level="DEBUG")
