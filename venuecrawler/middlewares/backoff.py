"""Retries that wait, for as long as the server asks if it does."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from scrapy import Request
from scrapy.downloadermiddlewares.retry import RetryMiddleware
from scrapy.http import Response

from venuecrawler.fetching.certificates import is_bad_certificate

MAX_RETRY_AFTER = 120


class Backoff(RetryMiddleware):
    def process_response(  # type: ignore[override]
        self, request: Request, response: Response
    ) -> Request | Response:
        outcome = super().process_response(request, response)
        if isinstance(outcome, Request) and (wait := retry_after(response)):
            if wait > MAX_RETRY_AFTER:
                return response
            outcome.meta["delay"] = wait
        return outcome

    def _retry(self, request: Request, reason: str | Exception | type[Exception]) -> Request | None:
        if isinstance(reason, Exception) and is_bad_certificate(reason):
            return None
        if retry := super()._retry(request, reason):
            first_wait = self.crawler.settings.getfloat("RETRY_DELAY")
            retry.meta["delay"] = first_wait * 2 ** (retry.meta["retry_times"] - 1)
        return retry


def retry_after(response: Response) -> float | None:
    """The seconds that a Retry-After header asks for, as a count or as a date."""
    value = (response.headers.get("Retry-After") or b"").decode("latin-1").strip()
    try:
        if value.isdigit():
            return float(value)
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError, OverflowError):
        return None
