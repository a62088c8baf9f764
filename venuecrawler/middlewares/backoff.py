"""Retries that wait, for as long as the server asks if it does."""

from scrapy import Request
from scrapy.downloadermiddlewares.retry import RetryMiddleware
from scrapy.http import Response

from venuecrawler.web.client import is_bad_certificate, retry_after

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
