"""A page that may be an edition's home, with what has been worked out about it so far."""

from dataclasses import dataclass, field
from functools import cached_property

from venuecrawler.classify.ranker.profile import Profile, profile_page
from venuecrawler.classify.terms import PageTerms
from venuecrawler.edition import Edition
from venuecrawler.page import Page


@dataclass(eq=False)
class Candidate:
    """`entry` is the address that led to the page; `capture` is set if Wayback served it."""

    page: Page
    entry: str
    capture: str | None = None
    terms: PageTerms | None = None
    readings: dict[int | None, Edition] = field(default_factory=dict)
    signals: dict[object, dict[str, float]] = field(default_factory=dict)

    @cached_property
    def profile(self) -> Profile:
        return profile_page(self.page)
