"""Requests through Scrapy's downloader, with every way they can end as plain data."""

import asyncio
import logging
from collections import Counter
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import (
    CannotResolveHostError,
    DownloadCancelledError,
    DownloadTimeoutError,
    IgnoreRequest,
    StopDownload,
)
from scrapy.http import Headers, Response, TextResponse

from venuecrawler.web.reply import Failure, Fate, Reply
from venuecrawler.web.urls import address

logger = logging.getLogger(__name__)

REDIRECTS = frozenset({301, 302, 303, 307, 308})
FAILURES_TO_GIVE_UP_A_HOST = 4


class Downloader:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._silence: Counter[str] = Counter()
        crawler.signals.connect(self._stop_unless_html, signals.headers_received)

    async def send(self, url: str, meta: dict[str, Any], **request: Any) -> Response | Failure:
        """One request. Redirects come back as they are, so that no key follows one."""
        if not self._crawler.engine.running:
            raise asyncio.CancelledError
        try:
            meta = {**meta, "dont_redirect": True}
            return await self._crawler.engine.download_async(Request(url, meta=meta, **request))
        except Exception as error:  # whatever a site does costs that page alone
            if not self._crawler.engine.running:
                # The run is closing. That must not go on record as a fault of the site.
                raise asyncio.CancelledError from None
            failure = _failure(error)
            self._crawler.stats.inc_value(f"venues/failures/{failure.fate}")
            return failure

    async def get(self, url: str) -> Reply | Failure:
        host = address(url).host
        if self._silence[host] >= FAILURES_TO_GIVE_UP_A_HOST:
            return Failure(Fate.TROUBLE, "the host keeps timing out")
        response = await self.send(url, {"html_only": True})
        if isinstance(response, Response):
            self._silence.pop(host, None)
            return to_reply(response)
        logger.debug("%s: %s", url, response.cause)
        if response.cause == "timed out":
            self._silence[host] += 1
        return response

    async def image(self, url: str) -> bytes | None:
        response = await self.send(url, {})
        return response.body if isinstance(response, Response) and response.status == 200 else None

    def _stop_unless_html(self, headers: Headers, request: Request) -> None:
        if request.meta.get("html_only") and not is_html(headers.get("Content-Type")):
            raise StopDownload(fail=False)


def is_html(content_type: bytes | None) -> bool:
    return not content_type or b"html" in content_type.lower()


def to_reply(response: Response) -> Reply:
    is_capture = "Memento-Datetime" in response.headers
    if response.status in REDIRECTS and (location := response.headers.get("Location")):
        try:
            target = response.urljoin(location.decode(errors="replace")).partition("#")[0]
        except ValueError:
            return Reply(response.status, is_capture=is_capture)
        return Reply(response.status, location=target, is_capture=is_capture)
    if response.status == 200 and isinstance(response, TextResponse):
        html = response.text if is_html(response.headers.get("Content-Type")) else None
        return Reply(200, html, is_capture=is_capture)
    return Reply(response.status, is_capture=is_capture)


def _failure(error: Exception) -> Failure:
    text = " ".join(str(error).split())[:200]
    match error:
        case IgnoreRequest():
            return Failure(Fate.REFUSED, text)
        case DownloadCancelledError():
            return Failure(Fate.REFUSED, "too large")
        case ValueError():
            return Failure(Fate.REFUSED, f"bad address: {text}")
        case CannotResolveHostError():
            return Failure(Fate.ABSENT, "no such host")
        case DownloadTimeoutError():
            return Failure(Fate.TROUBLE, "timed out")
    if is_bad_certificate(error):
        return Failure(Fate.ABSENT, "bad certificate")
    return Failure(Fate.TROUBLE, f"{type(error).__name__}: {text}")


def retry_after(response: Response) -> float | None:
    """The seconds that a Retry-After header asks for, as a count or as a date."""
    value = (response.headers.get("Retry-After") or b"").decode("latin-1").strip()
    try:
        if value.isdigit():
            return float(value)
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError, OverflowError):
        return None


def is_bad_certificate(error: Exception) -> bool:
    return "certificate" in str(error).lower() or "VerificationError" in str(error)
