"""Keep items in order while released ones are on their way back to the pipelines."""

from collections.abc import Iterable

from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import Deferred, DeferredLock


class Turns:
    """A group keeps the turn until all its members have entered.

    Items that arrive meanwhile form one group. With a turn each, they would come faster than
    they leave, and the queue would grow for the rest of the crawl.
    """

    def __init__(self) -> None:
        self._lock = DeferredLock()
        self._expected: set[int] = set()
        self._last_in_line: list[Deferred[None]] = []

    def reserve(self, members: Iterable[object]) -> Deferred[None]:
        """Fires when it is these members' turn to enter."""
        self._last_in_line = []
        return self._lock.acquire().addCallback(lambda _: self._expected.update(map(id, members)))

    async def enter(self, item: object) -> None:
        if not self._lock.locked:
            return
        if id(item) not in self._expected:
            item = ticket = self._queue()
            await maybe_deferred_to_future(ticket)
        self._expected.remove(id(item))
        if not self._expected:
            self._lock.release()

    def _queue(self) -> Deferred[None]:
        if not (group := self._last_in_line):
            self.reserve(group).addCallback(lambda _: self._call(group))
            self._last_in_line = group
        group.append(Deferred())
        return group[-1]

    def _call(self, group: list[Deferred[None]]) -> None:
        if group is self._last_in_line:
            self._last_in_line = []
        for ticket in group:
            ticket.callback(None)
