"""One rate for all the calls to a service."""

import asyncio
from time import monotonic
from typing import Any

# Documented APIs: robots.txt is for crawling their pages, and each client does its own retries.
SERVICE_META: dict[str, Any] = {
    "service": True,
    "download_slot": "service",
    "dont_obey_robotstxt": True,
    "dont_retry": True,
    "dont_cache": True,
}


class Pace:
    """`share` is this process's part of the rate that the service allows; inf lifts it."""

    def __init__(self, calls_per_minute: float, share: float) -> None:
        self._interval = 60 / (calls_per_minute * share)
        self._next = 0.0
        self._queue = asyncio.Lock()

    async def turn(self) -> None:
        async with self._queue:
            while (wait := self._next - monotonic()) > 0:
                await asyncio.sleep(wait)
            self._next = monotonic() + self._interval

    def pause(self, seconds: float) -> None:
        self._next = max(self._next, monotonic() + seconds)


class Breaker:
    """Leaves an optional service alone for a while after it has failed several times running."""

    def __init__(self, failures: int, rest: float) -> None:
        self._limit, self._rest = failures, rest
        self._failures = 0
        self._open_until = 0.0

    @property
    def is_open(self) -> bool:
        return monotonic() < self._open_until

    def record(self, worked: bool) -> None:
        self._failures = 0 if worked else self._failures + 1
        if self._failures >= self._limit:
            self.rest(self._rest)

    def rest(self, seconds: float) -> None:
        self._open_until = max(self._open_until, monotonic() + seconds)
