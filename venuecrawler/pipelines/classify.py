"""Choose the official page, or none."""

from venuecrawler.crawl.run import Run
from venuecrawler.discovery.task import YearCandidates
from venuecrawler.pipelines.step import Step
from venuecrawler.verdict import Outcome, Verdict


class Classify(Step):
    async def process(self, ballot: YearCandidates, run: Run) -> None:
        ballot.chosen, ballot.confidence, reason = run.strategy(ballot.series.venue).choose(ballot)
        if not ballot.chosen:
            ballot.verdict = Verdict(Outcome.ABSENT, reason)
            self.crawler.stats.inc_value("venues/no_official_page")
