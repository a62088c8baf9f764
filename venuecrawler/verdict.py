"""What became of one venue and year."""

from dataclasses import dataclass
from enum import StrEnum

from venuecrawler.items import Edition

NO_YEAR = 0  # a journal's one record, or a page of no particular year


class Outcome(StrEnum):
    FOUND = "found"
    ABSENT = "absent"
    FAILED = "failed"  # a site failed in passing: the next run looks again
    UNCHECKED = "unchecked"  # the Wayback Machine was down: the next refresh looks again


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    reason: str = ""
    edition: Edition | None = None
