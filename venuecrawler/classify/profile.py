"""The parts of a page that the signals look at, prepared once for every venue and year."""

from dataclasses import dataclass

from venuecrawler.classify.names import stems
from venuecrawler.classify.wording import HOSTED_BY, PARKED
from venuecrawler.names.folding import fold
from venuecrawler.names.years import YEAR
from venuecrawler.page import Page

LEAD_LENGTH = 2000
BODY_LENGTH = 8000
HEADINGS = 3
PARKED_LENGTH = 1500


@dataclass(frozen=True, slots=True)
class Profile:
    """Folded text, from the most telling part to the least. Each holds the one before it.

    What a page says of its host conference is left out of all but `body`.
    """

    title: str
    head: str
    lead: str
    body: str
    head_stems: list[str]
    lead_stems: list[str]
    years: list[int]

    @property
    def is_parked(self) -> bool:
        """A registrar's placeholder or an error page that answers 200."""
        return bool(PARKED.search(self.body if len(self.body) < PARKED_LENGTH else self.title))


def profile_page(page: Page) -> Profile:
    title = _own(fold(page.title))
    headings = fold("\n".join([*page.headings[:HEADINGS], *page.alts[:2]]))
    head = f"{title}\n{_own(headings)}"
    text = fold(page.text[:BODY_LENGTH])
    lead = _own(f"{text[:LEAD_LENGTH]}\n{fold(page.description)}")
    head_stems = stems(head)
    body = f"{fold(page.title)}\n{headings}\n{text}\n{fold(page.description)}"
    years = list(map(int, YEAR.findall(body)))
    return Profile(
        title, head, f"{head}\n{lead}", body, head_stems, head_stems + stems(lead), years
    )


def _own(folded: str) -> str:
    return HOSTED_BY.sub(" ", folded)
