"""Whether a page is a journal's home.

No labelled corpus has enough journals to fit weights on, so a page needs proof: the list states
it, or it bears the journal's whole title. One that no ISSN confirms is held back for a look.
"""

import re

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.names import Names
from venuecrawler.classify.series import Series
from venuecrawler.names.folding import fold, words
from venuecrawler.names.roots import singular
from venuecrawler.names.vocabulary import FILLER
from venuecrawler.web.urls import address

CONFIRMED, UNCONFIRMED = 0.99, 0.6
#: Of two pages that prove as much, the one nearer its site's root is taken.
LOSS_FOR_A_FOLDER = 0.001
INNER_PAGE = re.compile(
    r"(?<![a-z])(?:vol(?:ume)?s?|issues?|articles?|abs(?:tract)?|doi|archives?|about|editor\w*|board"
    r"|authors?|submi\w+|guide\w*|contact|call|cfp|polic\w+|aims|current|search|news|blog)(?![a-z])"
)
DIRECTORY = re.compile(
    r"(?<![a-z])(?:dblp|scimago|sjr|quartile|ranking|wikipedia|researchgate|worldcat|catalog\w*"
    r"|issn portal|impact (?:factor|score)|abbreviation|doaj|library)(?![a-z])"
)
MENU = re.compile(r"editor|submi|author|archive|issue|volume|aims|scope")
ISSN = re.compile(r"issn\D{0,20}\d{4}-")


def journal_chance(candidate: Candidate, series: Series) -> float:
    """Return CONFIRMED, UNCONFIRMED or 0."""
    page, profile, venue = candidate.page, candidate.profile, series.venue
    names, url = series.listed, address(page.url)
    has_issn = any(issn in page.text for issn in venue.issns)
    if profile.is_parked:
        return 0.0
    if address(candidate.entry).key in (address(site).key for site in venue.sites):
        return CONFIRMED * (has_issn or names.mentioned(profile.lead))
    is_front_page = (
        len({word for link in page.links for word in MENU.findall(link.text.lower())}) > 1
        and not INNER_PAGE.search(f"{url.path}{url.query}".lower())
        and not DIRECTORY.search(
            names.without_acronyms(f"{url.host} {_beside_title(candidate, names)}")
        )
    )
    is_titled = not _titles(names).isdisjoint(
        _key(part, names) for part in profile.head_parts[: len(profile.title_parts) + 1]
    )
    is_named = is_titled or (has_issn and names.has_acronym(profile.title))
    has_other_issn = venue.issns and not has_issn and ISSN.search(profile.body)
    if not (is_front_page and is_named) or has_other_issn:
        return 0.0
    return (CONFIRMED if has_issn else UNCONFIRMED) - LOSS_FOR_A_FOLDER * len(url.segments)


def _beside_title(candidate: Candidate, names: Names) -> str:
    parts = candidate.profile.title_parts
    return " ".join(part for part in parts if _key(part, names) not in _titles(names))


def _titles(names: Names) -> set[tuple[str, ...]]:
    return {_key(fold(title), names) for title in names.titles} - {()}


def _key(folded: str, names: Names) -> tuple[str, ...]:
    """Return a title's words. Journals differ even by a sponsor, or by "International"."""
    own = [singular(word) for word in words(folded) if word not in FILLER]
    return tuple(word for word in own if word not in names.keys) or tuple(own)
