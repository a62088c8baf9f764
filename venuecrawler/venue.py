"""A publication venue, as the user's list describes it."""

from dataclasses import dataclass, field
from typing import Literal

from venuecrawler.edition import Edition

VenueType = Literal["conference", "workshop", "journal", "magazine"]


@dataclass(frozen=True, slots=True)
class Venue:
    id: str
    acronyms: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    former_acronyms: tuple[str, ...] = ()
    former_titles: tuple[str, ...] = ()
    type: VenueType = "conference"
    sites: tuple[str, ...] = ()
    issns: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()
    grades: dict[str, str] = field(default_factory=dict, hash=False)
    editions: tuple[Edition, ...] = field(default=(), hash=False, repr=False)

    @property
    def is_periodical(self) -> bool:
        return self.type in ("journal", "magazine")

    @property
    def label(self) -> str:
        """The name to show: `ICFP: International Conference on Functional Programming`."""
        return ": ".join(self.acronyms[:1] + self.titles[:1]) or self.id
