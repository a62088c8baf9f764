"""Addresses worth opening, and the order to try them in."""

from collections import defaultdict
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from venuecrawler.verdict import NO_YEAR
from venuecrawler.web.urls import address, may_be_html

MAX_PER_YEAR = 12
MAX_UNDATED = 25


class Route(IntEnum):
    """How an address was come by, the most promising first."""

    STATED = 0  # by the user, by Wikidata or by an earlier run
    LINK = 1
    HIT = 2
    GUESS = 3
    CAPTURE = 4
    MENTION = 5  # a dated link under another name: a former one, or just another event's
    ASIDE = 6  # a section or a third party's page, which may link to the home page


class Lead(NamedTuple):
    route: Route
    url: str
    year: int = NO_YEAR


class Leads:
    def __init__(self) -> None:
        self._waiting: defaultdict[int, dict[str, Lead]] = defaultdict(dict)
        self._taken: defaultdict[int, set[str]] = defaultdict(set)

    def add(self, lead: Lead) -> None:
        if not may_be_html(lead.url) or (key := _key(lead)) in self._taken[lead.year]:
            return
        waiting = self._waiting[lead.year]
        if key not in waiting or lead.route < waiting[key].route:
            waiting[key] = lead

    def take(self, is_worth: Callable[[Lead], bool]) -> list[Lead]:
        """The best lead of each year, and the best undated ones together."""
        batch = []
        for year in sorted(self._waiting, reverse=True):
            worthy = [lead for lead in self._waiting[year].values() if is_worth(lead)]
            best = min((lead.route for lead in worthy), default=None)
            room = (MAX_PER_YEAR if year else MAX_UNDATED) - len(self._taken[year])
            for lead in [lead for lead in worthy if lead.route is best][
                : min(room, 1) if year else room
            ]:
                self._taken[year].add(_key(self._waiting[year].pop(_key(lead))))
                batch.append(lead)
        return batch


def _key(lead: Lead) -> str:
    return f"{'capture ' * (lead.route is Route.CAPTURE)}{address(lead.url).key}"
