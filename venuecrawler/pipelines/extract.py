"""Read the chosen page."""

import asyncio
from dataclasses import replace

from venuecrawler.classify.candidate import Candidate
from venuecrawler.crawl.run import Run
from venuecrawler.discovery.task import YearCandidates
from venuecrawler.extract.banner import banner_urls, ocr_available, read_banners
from venuecrawler.items import Edition
from venuecrawler.pipelines.step import Step
from venuecrawler.verdict import Outcome, Verdict


class Extract(Step):
    async def process(self, ballot: YearCandidates, run: Run) -> None:
        if not (chosen := ballot.chosen):
            return
        venue = ballot.series.venue
        strategy = run.strategy(venue)
        facts = strategy.read(chosen, ballot.year, venue)
        if strategy.reads_banners and ocr_available():
            if ballot.year not in chosen.with_banners:
                images = await _banners(chosen, facts, run)
                read = await asyncio.to_thread(read_banners, facts, images, chosen.page, venue)
                chosen.with_banners[ballot.year] = read
            facts = chosen.with_banners[ballot.year]
        edition = replace(
            facts,
            venue_id=venue.id,
            venue=venue.label,
            year=ballot.year or None,
            status="archived" if chosen.capture else "found",
            url=chosen.capture or chosen.page.url,
            confidence=ballot.confidence,
        )
        ballot.verdict = Verdict(Outcome.FOUND, edition=edition)


async def _banners(chosen: Candidate, facts: Edition, run: Run) -> list[bytes]:
    images = [
        await run.source.image(url, chosen.capture) for url in banner_urls(chosen.page, facts)
    ]
    return [image for image in images if image]
