"""Reduce each candidate page to its terms."""

from venuecrawler.classify.terms import page_terms
from venuecrawler.crawl.run import Run
from venuecrawler.discovery.task import YearCandidates
from venuecrawler.pipelines.step import Step


class Preprocess(Step):
    async def process(self, ballot: YearCandidates, run: Run) -> None:
        for candidate in ballot.candidates:
            candidate.terms = candidate.terms or page_terms(candidate.page)
