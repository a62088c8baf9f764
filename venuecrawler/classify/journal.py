"""How likely a page is a journal's home. Set by judgement: no labelled corpus has enough."""

import re
from math import exp

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.names import stems
from venuecrawler.classify.series import Series
from venuecrawler.names.folding import fold
from venuecrawler.web.urls import address

BIAS = -4.0
INNER_PAGE = re.compile(
    r"(?<![a-z])(?:vol(?:ume)?s?|issues?|articles?|abs(?:tract)?|doi|archives?|about|editor\w*|board"
    r"|authors?|submi\w+|guide\w*|contact|call|cfp|polic\w+|aims|current|search|news|blog)(?![a-z])"
)
DIRECTORY = re.compile(
    r"(?<![a-z])(?:dblp|scimago|sjr|quartile|ranking|wikipedia|researchgate|worldcat|catalog\w*"
    r"|issn portal|impact (?:factor|score)|abbreviation|doaj|library)(?![a-z])"
)
MENU = re.compile(r"editor|submi|author|archive|issue|volume|aims|scope")


def journal_chance(candidate: Candidate, series: Series) -> float:
    page, profile, venue = candidate.page, candidate.profile, series.venue
    names, url = series.names(), address(page.url)
    is_listed = address(candidate.entry).key in (address(site).key for site in venue.sites)
    has_issn = any(issn in page.text for issn in venue.issns)
    is_titled = names.coverage(profile.head_stems) == 1 and _leads_with_title(candidate, series)
    is_named = is_titled or names.has_acronym(profile.head)
    if profile.is_parked or not (is_named or has_issn or names.coverage(profile.lead_stems) == 1):
        return 0.0
    menu = {word for link in page.links for word in MENU.findall(link.text.lower())}
    odds = BIAS + sum(
        weight * bool(signal)
        for weight, signal in (
            (6.0, is_listed),
            (3.5, is_titled or (is_named and not names.titles)),
            (2.0, has_issn),
            (1.0, names.coverage(profile.lead_stems) == 1),
            (1.0, names.in_address(page.url)),
            (1.0, len(menu) > 1),
            (1.0, not url.segments),
            (-2.5, venue.issns and not has_issn and re.search(r"issn\W{0,3}\d{4}-", profile.body)),
            (-5.0, not is_listed and INNER_PAGE.search(f"{url.path}{url.query}".lower())),
            (-6.0, DIRECTORY.search(f"{url.host} {profile.title}")),
        )
    )
    return 1 / (1 + exp(-odds))


def _leads_with_title(candidate: Candidate, series: Series) -> bool:
    """`Journal of X` is not `Journal of X Education`: some part of the head is just the title."""
    names = series.names()
    titles = [set(stems(names.without_acronyms(fold(title)))) for title in names.titles]
    parts = re.split(r"\n|\s[-·]\s|[|:()]", names.without_acronyms(candidate.profile.head))
    return any(set(stems(part)) - set(stems("home homepage welcome")) in titles for part in parts)
