"""Whether an edition was held online."""

import re

from venuecrawler.extract.document import Document, Span, distance
from venuecrawler.extract.tables import pattern
from venuecrawler.names.years import YEAR

_VIRTUAL = pattern("online", "virtual")
_PART = pattern("online", "part")
_LEADS_IN = pattern("online", "leads_in")
_EVENT = pattern("online", "event")
_WILL_BE = pattern("online", "will_be")
_SOMETHING_ELSE = pattern("online", "something_else")
_HYBRID = pattern("online", "hybrid")
# The page calls the edition hybrid, so its other words on being online are about that half.
_HYBRID_EDITION = pattern("online", "hybrid_edition")
_REPLACES = pattern("online", "replaces")
_UNSURE = pattern("online", "unsure")
_WHOLLY_BEFORE = pattern("online", "wholly_before")
_STANDS_ALONE = pattern("online", "stands_alone")


def find_online(document: Document, anchors: list[Span]) -> Span | None:
    """Return where the page calls the whole edition virtual. `anchors`: its names and dates."""
    folded = document.folded
    for word in document.matches(_VIRTUAL):
        if _SOMETHING_ELSE.match(folded, word.end()) or not _says_so(document, word, anchors):
            continue
        first, last = document.sentence(word.span(), 120)
        years = {document.which_year(int(year)) for year in YEAR.findall(folded, first, last)}
        if years == {"other"}:
            continue
        if _REPLACES.search(folded, first, last):
            return word.span()
        if document.before(_WHOLLY_BEFORE, word.start(), 20):
            if not _UNSURE.search(folded, first, word.start()):
                return word.span()
        elif not (_HYBRID.search(folded, first, last) or document.matches(_HYBRID_EDITION)):
            return word.span()
    return None


def _says_so(document: Document, word: re.Match[str], anchors: list[Span]) -> bool:
    folded, (start, end) = document.folded, word.span()
    reach = max(0, start - 40)
    if document.source(start) == "link" or document.before(_PART, start, 60):
        return False
    if _EVENT.match(folded, end) or _LEADS_IN.search(folded, reach, start):
        return True
    if word[0].startswith("virtual") and _WILL_BE.search(folded, reach, start):
        return True
    stands_alone = _STANDS_ALONE.search(folded, max(0, start - 2), end + 3)
    return bool(stands_alone) and distance(anchors, word.span()) < 40
