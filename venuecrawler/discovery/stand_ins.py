"""Tell a real page from the one that a site serves for any address."""

import re
from collections import Counter

from venuecrawler.classify.candidate import Candidate
from venuecrawler.discovery.task import Web
from venuecrawler.web.reply import Failure
from venuecrawler.web.urls import address, has_year, with_year

#: No series had a web site in this year, in four digits or in two.
IMPOSSIBLE_YEAR = 1951
#: The share of their words that two answers from one template have in common.
SAME_TEMPLATE = 0.8
LETTERS, DIGITS = re.compile(r"[^\W\d_]+"), re.compile(r"\d+")


class StandIns:
    """Asks each site once for an edition that cannot exist, and compares pages with the answer."""

    def __init__(self, web: Web) -> None:
        self._web = web
        self._answers: dict[str, Candidate | Failure] = {}

    async def is_stand_in(self, page: Candidate, year: int) -> bool:
        """Whether the site would have answered alike had the address named any other year."""
        url = page.page.url
        if not has_year(url, year):
            return False
        if (probe := with_year(url, year, IMPOSSIBLE_YEAR)) not in self._answers:
            self._answers[probe] = await self._web.open(probe)
        answer = self._answers[probe]
        # A site that redirects unknown addresses to this page shows that its address is real.
        if isinstance(answer, Failure) or address(answer.page.url).key == address(url).key:
            return False
        text, other = page.profile.body, answer.profile.body
        expected = _times_stated(IMPOSSIBLE_YEAR, other) + _times_stated(year, other)
        return _times_stated(year, text) <= expected and _are_alike(text, other)


def _times_stated(year: int, text: str) -> int:
    numbers = Counter(DIGITS.findall(text))
    return numbers[str(year)] + numbers[str(year)[2:]]


def _are_alike(one: str, other: str) -> bool:
    first, second = set(LETTERS.findall(one)), set(LETTERS.findall(other))
    return len(first & second) >= SAME_TEMPLATE * len(first | second)
