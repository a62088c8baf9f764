"""Whether an edition was held online."""

import re

from venuecrawler.extract.document import Document, Span, distance
from venuecrawler.names.years import YEAR

_VIRTUAL = re.compile(
    r"virtu[ae]l(?:ly|mente|le?)?\b|on-?line\b|remote(?:ly)?\b|remot[oa]\b|en li(?:gne|nea)\b"
    r"|онлаин|дистанционн\w+|[线線]上|オンライン|온라인"
)
_WHOLLY = "fully|entirely|completely|purely|totalmente|100%"
_LEADS_IN = re.compile(
    rf"\b(?:{_WHOLLY}|held|hosted|place|run|organi[sz]ed|moved?|moving|go(?:es|ing)|located"
    r"|conducted|realizad[oa]|formato|forma|lieu|findet|celebrara|modalita|terra|проидет|состоится|формате|режиме"
    r"|(?:location|venue|where):)"
    r"(?: (?:as|to|into|in)(?: an?)?| de| в)?[\s-]+\Z|(?:[会會][场場]|地[点點]|場所|장소)[\s:]*\Z"
)
_HOLDS = re.compile(
    r"\b(?:hold|run|host|move|take)(?:ing)? (?:the|this|our|[a-z-]+ ?'?\d+)(?: \S+){0,2} \Z"
)
_EVENT = re.compile(
    r"(?:[ -]only| online| session)? (?:event|conference|workshop|symposium|format)\b"
    r"|(?<=virtual) (?:edition|online)\b|[ -](?:формат|режим)"
    r"|(?:方式|形式)?(?:[举舉][行办辦]|召[开開]|会议)|て?の?開催|(?:으로)? ?(?:개최|진행)"
)
_WILL_BE = re.compile(
    r"(?:conference|workshop|symposium|event|\d\d) (?:will be|is|was|sera) (?:all )?\Z|all sessions (?:are )?\Z"
)
_SOMETHING_ELSE = re.compile(
    r" (?:reality|machine|environment|world|agent|human|learning|regist|proceedings|submission"
    r"|attend|particip|present|poster|at (?:http|www)|here|soon|program)"
)
_HYBRID = re.compile(
    r"hybrid|hibrid|in.person|on-?site|presen[ct]i[ae]l|prasenz|presenza|physical"
    r"|гибрид|смешанн|очн|混合|[线線]下|實體|ハイフリット"
    r"|現地|対面|併用|하이브리드|오프라인|병행"
    r"|\b(?:if|may be|might|not|also|both)\b"
    r"|(?:[&+]|\b(?:and|or|e|y|et|und|и)|(?<=[a-z]) ?/) ?(?:virtual|online|en li|онлаин)"
    r"|(?:virtual|online)(?:ly)? (?:[&+]|and (?:in|at)\b|or\b)"
)
# The page calls the edition hybrid, so its other words on being online are about that half.
_HYBRID_EDITION = re.compile(
    r"hybrid (?:event|conference|workshop|symposium|format|mode\b|meeting|edition|form\b)"
    r"|(?:be|is|as|going) hybrid\b"
    r"|(?:formato|forma|modalidade?) h[iy]brid|ハイフリット(?:開催|形式)"
    r"|in.person (?:and|or|&) (?:online|virtual|remote)|(?:online|virtually) (?:and|or|&) in.person"
)
_REPLACES = re.compile(
    r"(?:instead of|rather than|\bno|replac\w+ the) (?:an? )?(?:in.person|physical|on-?site)"
    r"|(?:in.person|physical|on-?site) \w+ (?:is|was|has been) cancel"
)
_UNSURE = re.compile(r"\b(?:if|may|might|could|not|also|both|or|option\w*|hybrid)\b")
_WHOLLY_BEFORE = re.compile(rf"(?:{_WHOLLY}|mov(?:ed?|ing)(?: to)?(?: an?)?)[ -]\Z")
_STANDS_ALONE = re.compile(
    r"(?:[^\w ] ?|\d )(?:virtual(?:ly)?|online|remote|онлаин"
    r"|オンライン|온라인|[线線]上) ?(?:[^\w ]|$)"
)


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
    if document.source(start) == "link":
        return False
    if _EVENT.match(folded, end) or any(
        p.search(folded, reach, start) for p in (_LEADS_IN, _HOLDS)
    ):
        return True
    if word[0].startswith("virtual") and _WILL_BE.search(folded, reach, start):
        return True
    stands_alone = _STANDS_ALONE.search(folded, max(0, start - 2), end + 3)
    return bool(stands_alone) and distance(anchors, word.span()) < 40
