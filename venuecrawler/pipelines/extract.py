"""Read the chosen page."""

import asyncio
from dataclasses import replace

from venuecrawler.classify.candidate import Candidate
from venuecrawler.crawl.item import YearItem
from venuecrawler.extract.banner import banner_urls, ocr_available, read_banners
from venuecrawler.history import claims_of
from venuecrawler.items import Edition
from venuecrawler.pipelines.step import Step
from venuecrawler.verdict import Outcome, Verdict


class Extract(Step):
    async def process(self, item: YearItem) -> None:
        if not (chosen := item.year.chosen):
            return
        venue, year = item.year.series.venue, item.year.year
        facts = item.strategy.read(chosen, year, venue)
        if item.strategy.reads_banners and ocr_available():
            if year not in chosen.with_banners:
                images = await _banners(chosen, facts, item)
                read = await asyncio.to_thread(read_banners, facts, images, chosen.page, venue)
                chosen.with_banners[year] = read
            facts = chosen.with_banners[year]
        edition = replace(
            facts,
            venue_id=venue.id,
            venue=venue.label,
            year=year or None,
            status="archived" if chosen.capture else "found",
            url=chosen.capture or chosen.page.url,
            confidence=item.year.confidence,
        )
        claims = claims_of(edition)
        item.year.verdict = Verdict(Outcome.FOUND, "", edition, claims, chosen.entry, item.version)


async def _banners(chosen: Candidate, facts: Edition, item: YearItem) -> list[bytes]:
    urls = banner_urls(chosen.page, facts)
    images = [await item.source.image(url, chosen.capture) for url in urls]
    return [image for image in images if image]
