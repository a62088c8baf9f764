"""Whether an edition was held online."""

import re

from venuecrawler.extract.document import Document, Span, distance

_VIRTUAL = re.compile(r"virtual(?:ly|mente)?\b|on-?line\b|remote(?:ly)?\b|remot[oa]\b|en ligne\b")
_LEADS_IN = re.compile(
    r"(?:held|hosted|place|run|organi[sz]ed|moved?|moving|go(?:es|ing)?|be|now|located|conducted"
    r"|realizad[oa]|formato|forma|sera|lieu|findet|(?:location|venue|where):)"
    r"(?: (?:as|an?|to|fully|entirely|completely|purely|all|totalmente|de|100%))*[\s-]+$"
)
_WHOLLY = re.compile(r"(?:fully|entirely|completely|purely|totalmente|100%)[ -]$")
_EVENT = re.compile(
    r"(?:[ -]only)? (?:event|conference|workshop|symposium|meeting|edition|format)\b"
)
_SOMETHING_ELSE = re.compile(
    r" (?:reality|machine|environment|world|agent|human|learning|regist|proceedings|submission"
    r"|attend|particip|present|poster|session|at\b|here|soon|program)"
)
_PUBLISHED = re.compile(r"(?:now|be)\s+$")
_HYBRID = re.compile(
    r"hybrid|hibrid|in.person|on-?site|presencial|physical|\b(?:if|may|might|not|also|both)\b"
)
_STANDS_ALONE = re.compile(r"(?:[\n,(|:-] ?|\d )(?:virtual(?:ly)?|online|remote) ?(?:[\n,)|.!-]|$)")
_MAX_WORDS = 30
_OTHER_YEAR = re.compile(r"\b20\d\d\b")


def find_online(document: Document, date_spans: list[Span]) -> Span | None:
    """Where the page says that the whole edition is virtual."""
    folded = document.folded
    for word in list(_VIRTUAL.finditer(folded))[:_MAX_WORDS]:
        start, end = word.span()
        if _SOMETHING_ELSE.match(folded, end) or not _says_so(document, word, date_spans):
            continue
        first, last = document.sentence(word.span(), 120)
        years = {document.which_year(int(y)) for y in _OTHER_YEAR.findall(folded, first, last)}
        if years != {"other"} and not _HYBRID.search(folded, first, last):
            return start, end
    return None


def _says_so(document: Document, word: re.Match[str], date_spans: list[Span]) -> bool:
    folded, (start, end) = document.folded, word.span()
    reach = max(0, start - 50)
    if _WHOLLY.search(folded, reach, start) or (
        _EVENT.match(folded, end) and document.source(start) != "link"
    ):
        return True
    if _LEADS_IN.search(folded, reach, start):
        return not (word[0].startswith("on") and _PUBLISHED.search(folded, reach, start))
    stands_alone = _STANDS_ALONE.search(folded, max(0, start - 2), end + 3)
    return bool(stands_alone) and distance(date_spans, word.span()) < 40
