"""Addresses worth opening, and the order to try them in."""

from collections import Counter, defaultdict
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from venuecrawler.verdict import NO_YEAR
from venuecrawler.web.urls import address, may_be_html

#: For each year and route, so that a page's many links leave room for hits and guesses.
MAX_PER_ROUTE = 5
MAX_UNDATED = 25


class Route(IntEnum):
    """How an address was come by, the most promising first."""

    KEPT = -1  # an earlier release chose it, and it is to be judged again
    STATED = 0  # by the user, by Wikidata or by an earlier run
    LINK = 1
    HIT = 2
    GUESS = 3
    CAPTURE = 4
    MENTION = 5  # a dated link under another name: a former one, or just another event's
    ASIDE = 6  # a section or a third party's page, which may link to the home page
    FAR_GUESS = 7  # past the stopping rule, so not worth the Wayback Machine's time


class Lead(NamedTuple):
    route: Route
    url: str
    year: int = NO_YEAR


class Leads:
    def __init__(self) -> None:
        self._waiting: defaultdict[int, dict[str, Lead]] = defaultdict(dict)
        self._taken: defaultdict[int, set[str]] = defaultdict(set)
        self._counts: Counter[tuple[int, Route]] = Counter()
        #: The keys of the addresses that a search has returned.
        self.indexed: set[str] = set()
        self._given: set[str] = set()

    def add(self, *leads: Lead) -> None:
        for lead in (lead for lead in leads if may_be_html(lead.url)):
            key, waiting = _key(lead), self._waiting[lead.year]
            if (
                lead.route not in (Route.GUESS, Route.FAR_GUESS, Route.CAPTURE)
                and key not in self._given
            ):
                self._given.add(key)
                self._taken[lead.year].discard(key)  # it may have been refused as a mere guess
            is_new = key not in waiting or lead.route < waiting[key].route
            if is_new and key not in self._taken[lead.year]:
                waiting[key] = lead

    def is_only_guessed(self, url: str) -> bool:
        """Whether no list, page or search has given this address."""
        return address(url).key not in self._given

    def take(self, is_worth: Callable[[Lead], bool]) -> list[Lead]:
        """The best lead of each year, and the best undated ones together."""
        batch = []
        for year in sorted(self._waiting, reverse=True):
            waiting, taken = self._waiting[year], self._taken[year]
            worthy = [
                lead
                for lead in waiting.values()
                if (not year or self._counts[year, lead.route] < MAX_PER_ROUTE) and is_worth(lead)
            ]
            best = min((lead.route for lead in worthy), default=None)
            room = 1 if year else max(MAX_UNDATED - len(taken), 0)
            for lead in [lead for lead in worthy if lead.route is best][:room]:
                taken.add(_key(waiting.pop(_key(lead))))
                self._counts[year, lead.route] += 1
                batch.append(lead)
        return batch


def _key(lead: Lead) -> str:
    prefix = {Route.CAPTURE: "capture ", Route.FAR_GUESS: "far "}.get(lead.route, "")
    return prefix + address(lead.url).key
