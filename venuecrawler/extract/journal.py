"""A journal's title and ISSNs, read from its home page."""

import re
from collections.abc import Iterator
from itertools import chain

from rapidfuzz import fuzz

from venuecrawler.extract.titles import clean_title
from venuecrawler.items import Edition, Venue
from venuecrawler.names.folding import fold, plain_words
from venuecrawler.page import Page

# Print, online, and the ISSN that links them.
MAX_ISSNS = 3
_ISSN_META = ("citation_issn", "citation_eissn", "prism.issn", "prism.eissn", "dc.source.issn")
_TITLE_META = ("citation_journal_title", "prism.publicationname", "og:site_name")
_NUMBER = re.compile(r"(?<![\d/-])(\d{4}) ?-? ?(\d{3}[\dx])(?![\w-])")
_LABEL = re.compile(r"issns?")
_LABEL_REACH = 90
_KIND = (
    r"print(?:ed)?|on-?line|electronic|web|digital|paper|version|edition|linking|number|and"
    r"|impress[oa]|eletronic[oa]|versao"
)
_KINDS = re.compile(rf"\b(?:{_KIND})\b")
# What may follow the label: numbers, and words that say which is which.
_STATEMENT = re.compile(rf"(?:[\W\d]|\b(?:{_KIND}|[lep]|no|is)\b|(?<=\d)x)*+")
_SOMEONE_ELSES = re.compile(
    r"formerly|previously|former title|continues|continued by|predecessor|sister|companion|related"
    r"|see also|other journals|also publish|anteriormente"
)
_TITLE_PARTS = re.compile(r" [-–—|·/»] |\| | :: ")
_PERIODICAL = re.compile(
    r"\b(?:journal|transactions|letters|review|magazine|annals|bulletin|revista|revue|zeitschrift)\b"
)
_SAME_TITLE = 80
_APART = 200


def read_journal(page: Page, venue: Venue | None) -> Edition:
    """Return the title and ISSNs that a journal's home page states."""
    edition = Edition(url=page.url)
    if venue:
        edition.venue_id, edition.venue = venue.id, venue.label
    if title := _title(page, venue):
        edition.title, edition.evidence["title"] = title
    stated = _own_issns(page, venue, edition.title)
    if len(stated) > MAX_ISSNS:
        edition.flags.append("The page states the ISSNs of several journals.")
    elif stated:
        edition.issns = list(stated)
        edition.evidence["issns"] = "; ".join(dict.fromkeys(stated.values()))
        if venue and venue.issns and stated.keys().isdisjoint(venue.issns):
            edition.flags.append("The page's ISSN is not the one in the list.")
    return edition


def is_issn(digits: str) -> bool:
    """Whether the eighth character is the check digit of the seven before it."""
    values = [10 if digit in "xX" else int(digit) for digit in digits]
    return any(values) and sum(v * (8 - place) for place, v in enumerate(values)) % 11 == 0


def _numbers(folded: str, start: int, end: int) -> Iterator[tuple[str, int]]:
    for match in _NUMBER.finditer(folded, start, end + 10):
        is_years = re.fullmatch(r"(?:19|20)\d\d ?- ?(?:19|20)\d\d", match[0])
        if is_years and folded[start : match.start()].strip(" :\n"):
            continue
        if match.start() < end and is_issn(match[1] + match[2]):
            yield f"{match[1]}-{match[2].upper()}", match.end()


def _own_issns(page: Page, venue: Venue | None, title: str | None) -> dict[str, str]:
    """Each ISSN with its evidence. A page that lists several journals gives its own group's."""
    declared = {
        issn: f"{name}: {page.meta[name]}"
        for name in _ISSN_META
        for issn, _ in _numbers(fold(page.meta.get(name, "")), 0, _LABEL_REACH)
    }
    groups = list(_groups(f"{page.title}\n{page.text}"))
    known = {*declared, *(venue.issns if venue else ())}
    own = [issns for _, issns in groups if not known.isdisjoint(issns)]
    if not own and title:
        own = [
            issns for lead, issns in groups if plain_words(title) in plain_words(_last_line(lead))
        ]
    if not own and not declared:
        own = [issns for lead, issns in groups if len(groups) == 1 or not _names_periodical(lead)]
    return declared | {issn: evidence for group in own for issn, evidence in group.items()}


def _last_line(lead: str) -> str:
    return lead.rstrip().rpartition("\n")[2]


def _names_periodical(lead: str) -> bool:
    return bool(_PERIODICAL.search(_last_line(lead)))


def _groups(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Labelled ISSNs that stand together, with the text that leads up to them."""
    folded = fold(text)
    group: dict[str, str] = {}
    lead, end = "", 0
    for label in list(_LABEL.finditer(folded))[:200]:
        reach = max(0, label.start() - _APART)
        between = folded[max(reach, end) : label.start()]
        if group and len(re.findall(r"[a-z]{3,}", _KINDS.sub("", between))) > 1:
            yield lead, group
            group = {}
        if not group:
            lead = between
        if _SOMEONE_ELSES.search("\n".join(lead.split("\n")[-2:])):
            continue
        for issn, end in _numbers(folded, label.end(), _statement_end(folded, label.end())):
            group.setdefault(issn, " ".join(text[max(0, label.start() - 2) : end].split()))
    if group:
        yield lead, group


def _statement_end(folded: str, start: int) -> int:
    statement = _STATEMENT.match(folded, start, start + _LABEL_REACH)
    return statement.end() if statement else start


def _title(page: Page, venue: Venue | None) -> tuple[str, str] | None:
    """The prominent name that is most like a listed title, else one that names a periodical."""
    sources = [page.meta.get(name, "") for name in _TITLE_META[:2]]
    sources += [page.title, *page.headings[:5], page.meta.get(_TITLE_META[2], "")]
    names = [
        (clean_title(re.sub(r"(?i)^welcome to (?:the )?|\([^()]*\)", "", part)), source)
        for source in sources
        for part in chain(_TITLE_PARTS.split(source), source.split(": "))
        if part.strip()
    ]
    listed = (
        [plain_words(title) for title in (*venue.titles, *venue.former_titles)] if venue else []
    )

    def likeness(name: tuple[str, str]) -> float:
        return max((fuzz.ratio(plain_words(name[0]), title) for title in listed), default=0)

    if names and likeness(closest := max(names, key=likeness)) >= _SAME_TITLE:
        return closest
    return next((name for name in names if _PERIODICAL.search(fold(name[0]))), None)
