"""The record that the crawl writes and the other commands read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

Status = Literal["found", "archived", "inferred"]
MIN_CONFIDENCE = 0.5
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


def doubts(edition: Edition) -> list[str]:
    """Why the record needs a human look; empty if it does not."""
    reasons = list(edition.flags)
    # An inferred edition has no page to be confident about.
    if edition.status != "inferred" and edition.confidence < MIN_CONFIDENCE:
        reasons.append(f"The page may not be the official one ({edition.confidence:.0%} sure).")
    if edition.start_date and edition.end_date and edition.end_date < edition.start_date:
        reasons.append("It ends before it starts.")
    return reasons


def by_venue(editions: Iterable[Edition]) -> dict[str, list[Edition]]:
    """Each venue's editions, oldest first."""
    grouped: dict[str, list[Edition]] = {}
    for edition in editions:
        grouped.setdefault(edition.venue_id, []).append(edition)
    return {key: sorted(group, key=lambda e: e.year or 0) for key, group in grouped.items()}
