"""A project that knows nothing of ICNDE, for `scrapy runspider`."""

import asyncio
import json
from pathlib import Path

import scrapy
from scrapy import signals
from scrapy.exceptions import DropItem


class Book(scrapy.Item):
    url = scrapy.Field()
    number = scrapy.Field()
    price = scrapy.Field()
    trail = scrapy.Field()


class Checkout:
    """Marks each item that it sees, drops one, fails on one, and downloads for each if told to."""

    def __init__(self, crawler):
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler):
        return cls(crawler)

    async def process_item(self, item):
        spider = self.crawler.spider
        if item["number"] == int(spider.drop):
            raise DropItem("sold out")
        if item["number"] == int(spider.fail):
            raise ValueError("broken")
        if spider.download:
            await scrapy.Request(f"{spider.base}/cover")
        if spider.sequel and item["number"] == 0:
            self.crawler.engine.crawl(scrapy.Request(f"{spider.base}/99"))
        item["trail"] = [*item.get("trail", []), item["price"]]
        return item


class Shop(scrapy.Spider):
    name = "shop"
    pages, per_page, drop, fail = 1, 3, -1, -1
    download = sequel = endless = encore = False
    first, padding, hosts = 0, 0, 0

    @classmethod
    def update_settings(cls, settings):
        pipelines = {**settings.getdict("ITEM_PIPELINES"), Checkout: 300}
        settings.set("ITEM_PIPELINES", pipelines, settings.maxpriority() + 1)

    async def start(self):
        self.sources = []
        self.crawler.signals.connect(self.note_source, signals.item_scraped)
        self.crawler.signals.connect(self.note_drop, signals.item_dropped)
        self.crawler.signals.connect(self.go_on, signals.spider_idle)
        for page in range(int(self.first), int(self.pages)):
            yield scrapy.Request(f"{self.base}/{page}", headers={"Padding": str(self.padding)})
        if self.endless:
            await asyncio.sleep(600)

    def parse(self, response):
        first = int(response.url.rpartition("/")[2]) * int(self.per_page)
        for number in range(first, first + int(self.per_page)):
            url = f"http://shop{number % int(self.hosts)}.example/" if self.hosts else response.url
            yield Book(url=url, number=number, price=f"Our price: ${number}.50")
        Path("parsed").touch()

    def note_source(self, response):
        self.sources.append([response.url, response.text[:19]])
        Path("scraped").touch()

    def go_on(self):
        if self.encore and len(self.sources) == int(self.per_page):
            self.crawler.engine.crawl(scrapy.Request(f"{self.base}/99"))

    def note_drop(self):
        self.crawler.stats.inc_value("dropped_signals")

    def closed(self, reason):
        facts = {"reason": reason, "sources": self.sources, **self.crawler.stats.get_stats()}
        Path("facts.json").write_text(json.dumps(facts, default=str))
