"""Guess an edition's address from the addresses of the others."""

from collections.abc import Iterator, Mapping

from venuecrawler.discovery.leads import Lead, Route
from venuecrawler.web.urls import address, has_year, with_year

PATTERNS_PER_YEAR = 2


def guesses(homes: Mapping[int, str], year: int) -> Iterator[Lead]:
    """The nearest editions' addresses with the year changed, or as they stood in that year."""
    nearest = sorted(homes, key=lambda known: (abs(known - year), -known))
    urls: dict[str, str] = {}
    for known in nearest:
        if has_year(homes[known], known):
            url = with_year(homes[known], known, year)
            urls.setdefault(address(url).key, url)
    for url in list(urls.values())[:PATTERNS_PER_YEAR]:
        yield Lead(Route.GUESS, url, year)
    if nearest and year < nearest[0] and not has_year(homes[nearest[0]], nearest[0]):
        yield Lead(Route.CAPTURE, homes[nearest[0]], year)
