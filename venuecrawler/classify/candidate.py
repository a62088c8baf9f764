"""A page that may be an edition's home, with what has been worked out about it so far."""

from dataclasses import dataclass, field
from functools import cached_property

from venuecrawler.classify.profile import Profile, profile_page
from venuecrawler.classify.terms import PageTerms
from venuecrawler.extract.edition import read_edition
from venuecrawler.items import Claim, Edition, Venue
from venuecrawler.page import Page
from venuecrawler.web.urls import has_year


@dataclass(eq=False)
class Candidate:
    """`entry` is the address that led to the page; `capture` is set if Wayback served it."""

    page: Page
    entry: str
    capture: str | None = None
    #: Every address whose reply went into the page: redirects and frames too.
    urls: tuple[str, ...] = ()
    terms: PageTerms | None = None
    #: By year, the claims that the pipelines have read from the page.
    claims: dict[int, list[Claim]] = field(default_factory=dict)
    _readings: dict[int, Edition] = field(default_factory=dict)
    signals: dict[object, tuple[dict[str, float], dict[str, float]]] = field(default_factory=dict)

    @cached_property
    def profile(self) -> Profile:
        return profile_page(self.page)

    def reading(self, year: int, venue: Venue) -> Edition:
        """The page's facts, supposing that it is this year's. A candidate serves one venue."""
        if year not in self._readings:
            self._readings[year] = read_edition(self.page, year, venue)
        return self._readings[year]

    def addresses(self, year: int) -> list[str]:
        """The page's own address, after the one that redirected to it if that names the year."""
        is_alias = self.entry != self.page.url and has_year(self.entry, year)
        return [self.entry, self.page.url] if is_alias else [self.page.url]
