"""robots.txt with its Crawl-delay, and without a traceback for every dead site."""

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware
from scrapy.exceptions import IgnoreRequest
from scrapy.robotstxt import RobotParser
from scrapy.utils.httpobj import urlparse_cached

MAX_CRAWL_DELAY = 30


class Robots(RobotsTxtMiddleware):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._is_paced = crawler.settings.getbool("PACING_ENABLED")
        self._agent: str = crawler.settings["ROBOTSTXT_USER_AGENT"]

    def process_request_2(self, rp: RobotParser | None, request: Request) -> None:
        super().process_request_2(rp, request)
        if self._is_paced and rp and (delay := rp.crawl_delay(self._agent)):
            self._slow_down(urlparse_cached(request).hostname or "", min(delay, MAX_CRAWL_DELAY))

    def _slow_down(self, host: str, delay: float) -> None:
        downloader = self.crawler.engine.downloader
        delay = max(delay, self.crawler.settings.getfloat("DOWNLOAD_DELAY"))
        downloader.per_slot_settings[host] = {"delay": delay, "jitter": 0}
        if slot := downloader.slots.get(host):
            slot.delay, slot.jitter = delay, 0

    def _robots_error(self, exc: Exception, netloc: str, request: Request) -> None:
        # The page's own request is about to meet the same fault, and is recorded with it.
        super()._robots_error(IgnoreRequest(), netloc, request)
