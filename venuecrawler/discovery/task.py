"""What a walk is asked to do, what it can use, and what it hands to the pipelines."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.series import Series
from venuecrawler.discovery.stopping import StoppingRule
from venuecrawler.items import Edition, Venue
from venuecrawler.verdict import Outcome, Verdict
from venuecrawler.web.reply import Failure, Hit, Listing

OLDEST_YEAR = 1960


@dataclass(frozen=True, slots=True)
class Task:
    """A whole walk from `newest` back to `oldest`, or with `recheck` only those years.

    With `again`, the pages at those addresses are judged afresh, and nothing is looked for.
    """

    venue: Venue
    newest: int
    oldest: int
    this_year: int
    known: Mapping[int, Edition] = field(default_factory=dict)
    recheck: frozenset[int] | None = None
    again: Mapping[int, str] = field(default_factory=dict)
    #: Where the walk stands. The walk moves it, and the spider keeps it in its state.
    stopping: StoppingRule = field(default_factory=StoppingRule, compare=False)
    listing: Listing = field(default_factory=Listing)
    may_search: bool = True

    def wants(self, year: int) -> bool:
        if self.recheck is not None:
            return year in self.recheck
        return self.oldest <= year <= self.newest and year not in self.known


@dataclass(eq=False, repr=False)
class YearCandidates:
    """The spider's item: one venue and year with its candidates. The pipelines fill in the rest."""

    series: Series
    year: int
    candidates: list[Candidate]
    chosen: Candidate | None = None
    confidence: float = 0.0
    verdict: Verdict = field(default_factory=lambda: Verdict(Outcome.ABSENT))


Judge = Callable[[YearCandidates], Awaitable[None]]


class Web(Protocol):
    has_archive: bool

    async def search(self, query: str) -> list[Hit] | Failure: ...

    async def open(self, url: str) -> Candidate | Failure: ...

    async def open_capture(self, url: str, year: int) -> Candidate | Failure: ...
