"""Dead sites, read from the Wayback Machine."""

import json
import re
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from scrapy.http import Response
from scrapy.settings import BaseSettings

from venuecrawler.web.client import Downloader, retry_after, to_reply
from venuecrawler.web.pace import SERVICE_META, Breaker, Pace
from venuecrawler.web.reply import Failure, Fate, Reply
from venuecrawler.web.urls import capture_stamp, original, url_year
from venuecrawler.web.visit import MAX_HOPS, Load, Loaded, Visit, visit

# Four fifths of the Internet Archive's hard limits.
PAGES_PER_MINUTE, LISTS_PER_MINUTE = 480, 24
PAUSE_AFTER_429, LONGEST_PAUSE = 60, 300
ATTEMPTS = 3
YEARS_BEFORE, YEARS_AFTER = 1, 3
RAW = re.compile(r"\d{4,14}id_/https?:/(?!.*(?:/|%2f)(?:\.|%2e){2})", re.IGNORECASE)
DOWN = Failure(Fate.TROUBLE, "the Wayback Machine does not answer")


class Wayback:
    def __init__(self, downloader: Downloader, settings: BaseSettings, share: float) -> None:
        self._downloader = downloader
        self._base: str = (settings["WAYBACK_URL"] or "").rstrip("/")
        self._pages = Pace(PAGES_PER_MINUTE, share)
        self._lists = Pace(LISTS_PER_MINUTE, share)
        self._pause = PAUSE_AFTER_429 * settings.getbool("PACING_ENABLED")
        self._retry_delay = settings.getfloat("RETRY_DELAY")
        self._breaker = Breaker(failures=5, rest=600)

    def serves(self, url: str) -> bool:
        """Whether this is a capture's address. Pages supply such addresses too."""
        prefix = f"{self._base}/web/"
        return bool(self._base) and url.startswith(prefix) and bool(RAW.match(url, len(prefix)))

    async def get(self, url: str) -> Reply | Failure:
        response = await self._call(url, self._pages, html_only=True)
        return to_reply(response) if isinstance(response, Response) else response

    async def visit(self, url: str, year: int, load: Load) -> Visit | Failure:
        """The page as it stood at the end of a year, or as near to then as can be trusted."""
        copy = await visit(url, partial(self._nearest, f"{year}1231", load))
        if isinstance(copy, Failure):
            return copy
        stamp = capture_stamp(copy.url) or ""
        # An address that names the year cannot have passed on to another edition.
        last = 9999 if url_year(url) == year else year + YEARS_AFTER
        if not year - YEARS_BEFORE <= int(stamp[:4] or 0) <= last:
            return Failure(Fate.ABSENT, f"the nearest capture is from {stamp[:4]}")
        return _for_people(copy)

    async def earlier(self, url: str, year: int, load: Load) -> Visit | Failure:
        """The last good capture in the year itself, for a site that was lost soon after."""
        query = {"url": url, "output": "json", "fl": "timestamp", "filter": "statuscode:200"}
        window = {"from": year - YEARS_BEFORE, "to": f"{year}0930", "limit": -1}
        index = f"{self._base}/cdx/search/cdx?{urlencode(query | window)}"
        response = await self._call(index, self._lists)
        if isinstance(response, Failure):
            return response
        try:
            stamp = str(int(json.loads(response.body)[1][0]))
        except (ValueError, LookupError, TypeError):
            return Failure(Fate.ABSENT, f"no capture from {year}")
        copy = await visit(url, partial(self._nearest, stamp, load))
        return copy if isinstance(copy, Failure) else _for_people(copy)

    async def image(self, url: str, page_capture: str) -> bytes | None:
        url = f"{self._base}/web/{capture_stamp(page_capture)}id_/{url}"
        for _ in range(MAX_HOPS):
            response = await self._call(url, self._pages)
            if isinstance(response, Failure):
                break
            if response.status == 200:
                return response.body
            if not self.serves(url := to_reply(response).location or ""):
                break
        return None

    async def _nearest(self, stamp: str, load: Load, url: str) -> Loaded | Failure:
        """Follow the archive's redirects to a capture, and hand back the site's own."""
        url = f"{self._base}/web/{stamp}id_/{url}"
        for _ in range(MAX_HOPS):
            loaded = await load(url)
            if isinstance(loaded, Failure):
                return loaded
            if loaded.is_capture:
                return replace(loaded, location=loaded.location and original(loaded.location))
            if not loaded.location or not self.serves(loaded.location):
                break
            url = loaded.location
        return Failure(Fate.ABSENT, "no capture")

    async def _call(self, url: str, pace: Pace, html_only: bool = False) -> Response | Failure:
        for attempt in range(ATTEMPTS):
            if self._breaker.is_open:
                return DOWN
            await pace.turn()
            delay = self._retry_delay * attempt
            meta = SERVICE_META | {"html_only": html_only, "delay": delay}
            response = await self._downloader.send(url, meta)
            if isinstance(response, Failure):
                if response.fate is Fate.REFUSED:
                    return response
            elif "Memento-Datetime" in response.headers or (
                response.status < 500 and response.status != 429
            ):
                self._breaker.record(worked=True)
                return response
            elif response.status == 429:
                for each in (self._pages, self._lists):
                    each.pause(min(retry_after(response) or self._pause, LONGEST_PAUSE))
        self._breaker.record(worked=False)
        return DOWN


def _for_people(copy: Visit) -> Visit:
    """Without `id_`, the archive shows the page with its links and pictures."""
    return replace(copy, url=copy.url.replace("id_/", "/", 1))
