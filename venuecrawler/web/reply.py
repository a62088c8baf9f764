"""What a source answers, as plain data that can be stored."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Hit:
    url: str
    title: str = ""
    snippet: str = ""


@dataclass(frozen=True, slots=True)
class Reply:
    """One HTTP answer. `html` is set on a page, `location` on a redirect."""

    status: int
    html: str | None = None
    location: str | None = None
    is_capture: bool = False


class Fate(StrEnum):
    DEAD = "dead"  # an archive may still have the page
    REFUSED = "refused"  # by robots.txt, the address guard or a limit
    PASSING = "passing"  # says nothing about the page


@dataclass(frozen=True, slots=True)
class Failure:
    fate: Fate
    cause: str
