"""The record that the crawl writes and the other commands read."""

from dataclasses import dataclass, field
from typing import Literal

Status = Literal["found", "archived", "inferred"]
# What a page says of its edition, and what a person may correct.
FACTS = (
    *("ordinal", "acronym", "title", "start_date", "end_date"),
    *("city", "country", "online", "issns", "url"),
)


@dataclass(slots=True)
class Edition:
    """One venue in one year. docs/output.md describes the fields."""

    venue_id: str = ""
    venue: str = ""
    year: int | None = None
    status: Status = "found"
    url: str | None = None
    ordinal: int | None = None
    acronym: str | None = None
    title: str | None = None
    start_date: str | None = None
    end_date: str | None = None
    city: str | None = None
    country: str | None = None
    issns: list[str] = field(default_factory=list)
    online: bool = False
    confidence: float = 0.0
    inferred: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    evidence: dict[str, str] = field(default_factory=dict)
