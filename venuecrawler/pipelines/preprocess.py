"""Reduce each candidate page to its terms."""

from venuecrawler.classify.terms import page_terms
from venuecrawler.crawl.item import YearItem
from venuecrawler.pipelines.step import Step


class Preprocess(Step):
    async def process(self, item: YearItem) -> None:
        for candidate in item.year.candidates:
            candidate.terms = candidate.terms or page_terms(candidate.page)
