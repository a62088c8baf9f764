"""How often a host is called, when it is left alone, and what became of the calls."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from math import inf
from time import monotonic

from icnde.terminal import counted
from venuecrawler.web.reply import Failure

FAILURES_BEFORE_REST = 4
REST_SECONDS = 600


@dataclass(slots=True)
class Tally:
    """The calls to one source in this run, and the cause of its latest failure."""

    name: str
    advice: str
    calls: int = 0
    failures: int = 0
    cause: str = ""

    def fail(self, cause: str) -> None:
        self.failures += 1
        self.cause = cause

    def __str__(self) -> str:
        line = f"{self.name}: {counted(self.calls, 'call')}, {counted(self.failures, 'failure')}"
        return f"{line} (last: {self.cause}). {self.advice}" if self.failures else f"{line}."


class Pace:
    """Lets calls start `interval` seconds apart, and no more than `at_once` be under way."""

    def __init__(self, interval: float, at_once: int) -> None:
        self.interval = interval
        self._started = self._paused_until = -inf
        self._queue = asyncio.Lock()
        self._room = asyncio.Semaphore(at_once)

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, monotonic() + seconds)

    @asynccontextmanager
    async def turn(self, is_needless: Callable[[], object]) -> AsyncIterator[None]:
        """Wait for a call's turn, or until there is no call to make any more."""
        async with self._room:
            async with self._queue:
                while not is_needless():
                    wait = max(self._started + self.interval, self._paused_until) - monotonic()
                    if wait <= 0:
                        self._started = monotonic()
                        break
                    await asyncio.sleep(wait)
            yield


@dataclass(slots=True)
class Lane:
    """The way to one host. The hosts of one site share a pace, and all sites share a tally."""

    tally: Tally
    pace: Pace
    attempts: int = 3
    #: A host that asks for a longer wait, in seconds, is rested instead.
    longest_wait: float = 120
    is_service: bool = True
    has_answered: bool = False
    _failures: int = 0
    _rest: tuple[float, Failure] | None = None

    @property
    def resting(self) -> Failure | None:
        """The failure that the host is being left alone for, if it is."""
        return self._rest[1] if self._rest and monotonic() < self._rest[0] else None

    def rest(self, failure: Failure, seconds: float = REST_SECONDS) -> None:
        self._rest = monotonic() + seconds, failure

    def record(self, failure: Failure | None) -> None:
        """Note how a call ended, after its retries. Several failures running earn a rest.

        One is enough for a service that has never answered.
        """
        self._failures = self._failures + 1 if failure else 0
        is_gone = self.is_service and not self.has_answered
        if failure and (is_gone or self._failures >= FAILURES_BEFORE_REST) and not self.resting:
            self.rest(failure)
