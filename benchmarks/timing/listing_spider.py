"""A bare Scrapy crawl of the listings in shops.py."""

import os

import scrapy


class Listings(scrapy.Spider):
    name = "listings"

    async def start(self):
        for page in range(int(self.pages)):
            yield scrapy.Request(f"{self.base}/{page}")

    def parse(self, response):
        for row in response.css("li"):
            texts = row.css("span::text").getall()
            yield dict(zip(("url", "name", "price", "maker", "code"), texts, strict=True))

    def closed(self, reason):
        """Scrapy itself exits with 0 whatever went wrong, and an empty crawl is a fast one."""
        if self.crawler.stats.get_value("item_scraped_count") != int(self.items):
            os._exit(1)
