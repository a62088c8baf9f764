"""Ask a search service until it answers. No answer is never an empty answer."""

import asyncio
import json
import logging
from typing import Any

from scrapy.http import Response
from scrapy.settings import BaseSettings

from venuecrawler.errors import Cause, Halt
from venuecrawler.web.client import Downloader, retry_after
from venuecrawler.web.engines import Engine, Refused, Throttled
from venuecrawler.web.pace import SERVICE_META, Pace
from venuecrawler.web.reply import Failure, Hit

logger = logging.getLogger(__name__)

ATTEMPTS = 8
FIRST_CONTACT_ATTEMPTS = 2
FIRST_CONTACT_TIMEOUT = 12
WAIT_WORTH_TELLING = 10


class SearchService:
    def __init__(
        self, engine: Engine, downloader: Downloader, settings: BaseSettings, share: float
    ) -> None:
        self._engine, self._downloader = engine, downloader
        rate = settings.getfloat("SEARCHES_PER_MINUTE") or engine.calls_per_minute
        self._pace = Pace(rate, share)
        self._first_wait = settings.getfloat("RETRY_DELAY")
        self._longest_wait = settings.getfloat("SEARCH_MAX_WAIT")
        self._has_answered = False
        self._first_contact = asyncio.Lock()

    async def __call__(self, query: str) -> list[Hit]:
        # One search finds out whether the service is there, while the others wait.
        async with self._first_contact:
            if not self._has_answered:
                return await self._insist(query)
        return await self._insist(query)

    async def _insist(self, query: str) -> list[Hit]:
        name = self._engine.name
        attempt = 0
        while True:
            attempt += 1
            await self._pace.turn()
            try:
                return await self._ask(query, attempt)
            except Refused as refusal:
                raise Halt(f"{name}: {refusal}.") from None
            except Throttled as throttled:
                if attempt == ATTEMPTS:
                    message = f"{name} still fails after {ATTEMPTS} tries: {throttled}."
                    raise Halt(message, Cause.PASSING) from None
                self._wait(throttled, throttled.wait or self._first_wait * 2 ** (attempt - 1))

    def _wait(self, throttled: Throttled, seconds: float) -> None:
        problem = f"{self._engine.name}: {throttled}."
        if seconds > self._longest_wait:
            raise Halt(f"{problem} It asks for a wait of {seconds / 60:.0f} minutes.")
        level = logging.WARNING if seconds >= WAIT_WORTH_TELLING else logging.DEBUG
        logger.log(level, "%s Waiting %.0f s.", problem, seconds)
        self._pace.pause(seconds)

    async def _ask(self, query: str, attempt: int) -> list[Hit]:
        call = self._engine.call(query)
        meta = SERVICE_META | (
            {} if self._has_answered else {"download_timeout": FIRST_CONTACT_TIMEOUT}
        )
        request: dict[str, Any] = {"headers": {"Accept": "application/json", **call.headers}}
        if call.body is not None:
            request["headers"]["Content-Type"] = "application/json"
            request |= {"method": "POST", "body": json.dumps(call.body)}
        response = await self._downloader.send(call.url, meta, **request)
        if isinstance(response, Failure):
            is_hopeless = attempt >= FIRST_CONTACT_ATTEMPTS or response.cause == "timed out"
            advice = "Check the network and proxy, or crawl saved pages offline with `archive`"
            problem = f"unreachable ({response.cause}). {advice}"
            if is_hopeless and not self._has_answered:
                raise Halt(f"{self._engine.name}: {problem}.", Cause.PASSING)
            raise Throttled(problem)
        self._has_answered = True
        try:
            return self._engine.read(response.status, json_object(response))
        except Throttled as throttled:
            throttled.wait = throttled.wait or retry_after(response)
            raise


def json_object(response: Response) -> dict[str, Any]:
    """The body if it is a JSON object, else an empty one: errors often come as HTML."""
    try:
        answer = json.loads(response.body)
    except (ValueError, RecursionError):
        return {}
    return answer if isinstance(answer, dict) else {}
