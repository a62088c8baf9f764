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
    ABSENT = "absent"  # the page is not there, though an archive may have it
    REFUSED = "refused"  # by robots.txt, the address guard or a limit
    TROUBLE = "trouble"  # a block, a bad certificate or an outage: it says nothing about the page


@dataclass(frozen=True, slots=True)
class Failure:
    fate: Fate
    cause: str
