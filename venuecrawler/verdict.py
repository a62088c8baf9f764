"""What became of one venue and year."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from venuecrawler.items import Claim, Edition

NO_YEAR = 0  # a journal's one record, or a page of no particular year


class Outcome(StrEnum):
    FOUND = "found"
    ABSENT = "absent"
    FAILED = "failed"  # trouble, which is no miss: the next run looks again
    WITHDRAWN = "withdrawn"  # judged again and refused: the next refresh looks for another page


class Depth(IntEnum):
    """How much of an edition's site has been read."""

    HOME = 0
    FACTS = 1  # the sub-pages with the facts that the home lacks, and a coming edition's deadlines
    DETAILS = 2  # its papers and deadlines too


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    reason: str = ""
    #: The claims resolved on their own, for the walk. The state keeps only the claims.
    edition: Edition | None = None
    claims: Sequence[Claim] = ()
    #: The address that led to the chosen page.
    entry: str = ""
    #: What judged and read the page.
    version: str = ""
    depth: Depth = Depth.HOME
    #: True if a page of this year had scripts that no browser ran.
    needs_browser: bool = False

    @property
    def url(self) -> str:
        """The chosen page's address, or "" if there is none."""
        return next((claim.value for claim in self.claims if claim.field == "url"), "")
