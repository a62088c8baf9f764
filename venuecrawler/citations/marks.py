"""How the sponsors and the kind of venue in a string agree with those of a listed name."""

from functools import lru_cache
from itertools import compress, filterfalse

from venuecrawler.citations.index import Style
from venuecrawler.citations.lexicon import MEETINGS, NUMBERED, PROCEEDINGS
from venuecrawler.names.vocabulary import PERIODICAL_KINDS, SPONSORS

_OF_MEETINGS = MEETINGS | {PROCEEDINGS, NUMBERED}
_LACKING = ("sponsor lacking", "international lacking", "kind lacking", "joint differs")
_FAME = ((), (), ("graded A",), ("graded A", "top grade"))


def style_features(typed: frozenset[str], kind: str | None, style: Style, case: str) -> list[str]:
    """Return how a string's marks and its entry's kind agree with a name's, and its fame."""
    found = _differences(typed, kind, style.marks, style.kind)
    # An acronym leaves out the rest of the title, and nothing is lacking in that.
    kept = filterfalse(_LACKING.__contains__, found) if case == "acronym" else found
    return ["any name", *_FAME[style.fame], *kept]


@lru_cache(maxsize=20_000)
def _differences(
    typed: frozenset[str], kind: str | None, listed: frozenset[str], listed_kind: str
) -> tuple[str, ...]:
    sponsors, own_sponsors = typed & SPONSORS, listed & SPONSORS
    is_periodical = listed_kind == "periodical"
    kinds = PERIODICAL_KINDS if is_periodical else MEETINGS
    said, own = typed & kinds, listed & kinds
    says_meeting = bool(typed & _OF_MEETINGS)
    is_workshop = listed_kind == "workshop" or "workshop" in listed
    found: dict[str, object] = {
        "the same sponsor": sponsors & own_sponsors,
        "another sponsor": sponsors and own_sponsors and not sponsors & own_sponsors,
        "one of its sponsors lacking": sponsors and sponsors < own_sponsors,
        "sponsor added": sponsors and not own_sponsors,
        "sponsor lacking": own_sponsors and not sponsors,
        "international added": "international" in typed - listed,
        "international lacking": "international" in listed - typed,
        "joint differs": "joint" in typed ^ listed,
        "the same kind of venue": said & own,
        "another word for the kind": said and own and not said & own,
        "kind added": said and not own,
        "kind lacking": own and not said,
        "a book": kind == "book" and not says_meeting,
    }
    if is_periodical:
        found |= {
            "a meeting for a periodical": (typed - listed) & _OF_MEETINGS and not said,
            "a paper for a periodical": kind == "meeting" and not said,
        }
    else:
        is_cited_as_journal = kind == "periodical"
        is_article = is_cited_as_journal and not says_meeting
        found |= {
            "a meeting": True,
            "a periodical for a meeting": (typed - listed) & PERIODICAL_KINDS,
            "an article for a meeting": is_article and listed_kind,
            "proceedings as an article": is_cited_as_journal
            and sponsors
            and typed & _OF_MEETINGS == {PROCEEDINGS},
            "no kind stated": not says_meeting and listed_kind,
            "workshop for a conference": "workshop" in said and not is_workshop,
            "conference for a workshop": said and "workshop" not in said and is_workshop,
        }
    return tuple(compress(found, found.values()))
