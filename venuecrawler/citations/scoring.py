"""How well a string fits one name of a venue: the weight they share, over all their weight."""

from venuecrawler.citations.citation import Citation
from venuecrawler.citations.index import Index, Name
from venuecrawler.citations.lexicon import is_optional
from venuecrawler.citations.unmatched import Unmatched

# Weights, on the scale of words: 2 for "computing", 8.5 for a word that one venue has.
_BASE = 1.5
_ACRONYM_LETTER = 3.0
_ACRONYM_MOST = 12.0
_ACRONYM_AS_WORD = 4.0
_TITLES_OF_A_WORD = 4
# The share of its weight that a word of the name costs when the string lacks it.
_MISSING = 0.85
_MISSING_AFTER_CUT = 0.2
_MISSING_BESIDE_UNIQUE = 0.3
_MISSING_BESIDE_ACRONYM = 0.5
# Factors of the whole score.
_OUT_OF_ORDER = 0.87
_OTHER_ACRONYM = 0.9
_OTHER_HOST = 0.7
_OTHER_REGION = 0.75


def score(citation: Citation, name: Name, index: Index, floor: float) -> tuple[float, bool]:
    """From 0 to 1, before marks are weighed, and whether the string has the venue's acronym.

    A name that cannot reach `floor` may be given 0.
    """
    shared, missing, used = align(citation, name)
    factor = name.standing if used == sorted(used) else name.standing * _OUT_OF_ORDER
    own = index.acronyms_of[name.venue]
    acronym = (
        "" if own.keys().isdisjoint(citation.acronyms) else _claim_acronym(citation, own, used)
    )
    if not used:
        return 0.0, False
    extra = 0.0
    if len(used) < len(citation.words):
        if not acronym and factor * _fraction(shared, missing, 0) < floor:
            return 0.0, False
        unmatched = Unmatched(citation, name, index, used, bool(acronym))
        extra = unmatched.cost()
        if own and unmatched.other_acronym:
            factor *= _OTHER_HOST if "workshops" in citation.marks else _OTHER_ACRONYM
        factor *= _OTHER_REGION if not acronym and unmatched.has_other_region() else 1
    elif missing and any(index.vocabulary.venue_counts[w.text] == 1 for w in citation.words):
        missing *= _MISSING_BESIDE_UNIQUE
    if acronym:
        factor = own[acronym] * (name.standing if shared else 1)
        # An acronym stands for the words that it leaves out, unless others are in their place.
        missing = min(missing, extra) * _MISSING_BESIDE_ACRONYM + (missing / 100 if shared else 0)
        # An acronym and words of the title seldom meet by chance.
        shared = 2 * shared + _acronym_weight(acronym, citation, index)
    return factor * _fraction(shared, missing, extra), bool(acronym)


def _acronym_weight(acronym: str, citation: Citation, index: Index) -> float:
    """Where titles use it as a word, as they do "time", only capitals make it a sure acronym."""
    is_word = index.vocabulary.venue_counts[acronym] >= _TITLES_OF_A_WORD and not is_optional(
        acronym
    )
    is_plain = is_word and not citation.is_reference and len(citation.words) > 1
    if is_plain and not any(w.is_capitalised and acronym in w.acronyms for w in citation.words):
        return _ACRONYM_AS_WORD
    return min(_ACRONYM_LETTER * len(acronym), _ACRONYM_MOST)


def _fraction(shared: float, missing: float, extra: float) -> float:
    return (shared + _BASE) / (shared + _BASE + missing * _MISSING + extra)


def align(citation: Citation, name: Name) -> tuple[float, float, list[int]]:
    """The weight of the name that the string has, the weight it lacks, and the words used."""
    shared = missing = unseen_tail = 0.0
    used: list[int] = []
    words = citation.words
    for term, weight in zip(name.terms, name.weights, strict=True):
        best, place = 0.0, 0
        for position, word in enumerate(words):
            if term in word.readings and position not in used and word.readings[term] > best:
                best, place = word.readings[term], position
                if best == 1:
                    break
        if best:
            used.append(place)
            shared += best * min(weight, words[place].weight)
            missing += weight * (1 - best) + unseen_tail
            unseen_tail = 0.0
        else:
            unseen_tail += weight
    missing += unseen_tail * (_MISSING_AFTER_CUT if citation.is_cut_short else 1)
    return shared, missing, used


def _claim_acronym(citation: Citation, own: dict[str, float], used: list[int]) -> str:
    """The venue's acronym in the string, unless it is just a word of the title. Adds to `used`."""
    acronym = ""
    for position, word in enumerate(citation.words):
        for key in filter(own.__contains__, word.acronyms):
            if position not in used:
                used.append(position)
                acronym = key
            elif (word.is_capitalised and len(key) > 2) or is_optional(key):
                acronym = key
    return acronym
