"""Whether an edition was held online."""

import re
from itertools import islice

from venuecrawler.extract.document import Document, Span, distance
from venuecrawler.names.years import YEAR

_VIRTUAL = re.compile(r"virtual(?:ly|mente)?\b|on-?line\b|remote(?:ly)?\b|remot[oa]\b|en ligne\b")
_MAX_WORDS = 30
_WHOLLY = "fully|entirely|completely|purely|totalmente|100%"
_LEADS_IN = re.compile(
    rf"\b(?:{_WHOLLY}|held|hosted|place|run|organi[sz]ed|moved?|moving|go(?:es|ing)|located"
    r"|conducted|realizad[oa]|formato|forma|lieu|findet|(?:location|venue|where):)"
    r"(?: (?:as|to|into)(?: an?)?| de)?[\s-]+\Z"
)
_EVENT = re.compile(
    r"(?:[ -]only| online| session)? (?:event|conference|workshop|symposium|format)\b"
    r"|(?<=virtual) (?:edition|online)\b"
)
_WILL_BE = re.compile(
    r"(?:conference|workshop|symposium|event|\d\d) (?:will be|is|was|sera) (?:all )?\Z"
)
_SOMETHING_ELSE = re.compile(
    r" (?:reality|machine|environment|world|agent|human|learning|regist|proceedings|submission"
    r"|attend|particip|present|poster|at (?:http|www)|here|soon|program)"
)
_HYBRID = re.compile(
    r"hybrid|hibrid|in.person|on-?site|presencial|physical|\b(?:if|may be|might|not|also|both)\b"
    r"|(?:[&+]|\band|\bor) (?:virtual|online)"
    r"|(?:virtual|online)(?:ly)? (?:[&+]|and (?:in|at)\b|or\b)"
)
_STANDS_ALONE = re.compile(r"(?:[^\w ] ?|\d )(?:virtual(?:ly)?|online|remote) ?(?:[^\w ]|$)")


def find_online(document: Document, anchors: list[Span]) -> Span | None:
    """Return where the page calls the whole edition virtual. `anchors`: its names and dates."""
    folded = document.folded
    for word in islice(_VIRTUAL.finditer(folded), _MAX_WORDS):
        if _SOMETHING_ELSE.match(folded, word.end()) or not _says_so(document, word, anchors):
            continue
        first, last = document.sentence(word.span(), 120)
        years = {document.which_year(int(year)) for year in YEAR.findall(folded, first, last)}
        if years != {"other"} and not _HYBRID.search(folded, first, last):
            return word.span()
    return None


def _says_so(document: Document, word: re.Match[str], anchors: list[Span]) -> bool:
    folded, (start, end) = document.folded, word.span()
    reach = max(0, start - 40)
    if document.source(start) == "link":
        return False
    if _EVENT.match(folded, end) or _LEADS_IN.search(folded, reach, start):
        return True
    if word[0].startswith("virtual") and _WILL_BE.search(folded, reach, start):
        return True
    stands_alone = _STANDS_ALONE.search(folded, max(0, start - 2), end + 3)
    return bool(stands_alone) and distance(anchors, word.span()) < 40
