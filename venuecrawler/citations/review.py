"""A second look at a middling score, by a few weights that were fitted to labelled strings."""

import math
from collections import Counter
from collections.abc import Mapping

from rapidfuzz import fuzz

from venuecrawler.authority.names import name_key
from venuecrawler.citations.candidates import Candidate
from venuecrawler.citations.citation import Citation
from venuecrawler.citations.index import Index, Name
from venuecrawler.citations.lexicon import PERIODICALS
from venuecrawler.citations.scoring import align
from venuecrawler.items import Venue
from venuecrawler.names.vocabulary import SPONSORS
from venuecrawler.weights import Model

#: A score up to this gets no second look.
HOPELESS = 0.6
_SURE = 0.95
# Below this the string names another kind of venue, such as a conference's workshops.
_SAME_KIND = 0.7
# "Asian Conference on X" holds the whole title of X, yet is another venue: its score never rises.
_MAY_BE_ANOTHER = "a word left over within the name"

MODEL = Model(
    "matcher",
    (
        "any middling score",
        "share of letters that run as in a title",
        "log of the weight of the shared words",
        "words in another order",
        "each inexact word of a plain name",
        _MAY_BE_ANOTHER,
        "each rare word within the name, up to 2",
        "each rare word around the name, up to 2",
        "a reference with no word left over",
        "the same sponsor",
        "a periodical, said to be one",
        "a periodical, by its subject alone",
    ),
)

Evidence = dict[str, float]


def evidence(text: str, citation: Citation, best: Candidate, index: Index) -> Evidence:
    """What the score leaves out or weighs crudely; nothing where it or an acronym is decisive."""
    name, marks, is_reference = best.name, citation.marks, citation.is_reference
    if best.has_acronym or not HOPELESS < best.score < _SURE:
        return {}
    if index.agreements(marks)[name.style] < _SAME_KIND:
        return {}
    shared, _, used = align(citation, name)
    others = _other_words(citation, name, used, index)
    is_periodical = best.venue.is_periodical
    values = (
        1,
        _longest_overlap(text, best.venue),
        math.log1p(shared),
        used != sorted(used),
        0 if is_reference else others["inexact"],
        bool(others["rare within"] or others["topic within"]),
        min(others["rare within"], 2),
        min(others["rare around"], 2),
        is_reference and len(used) == len(citation.words),
        not SPONSORS.isdisjoint(marks & name.marks),
        is_periodical and not PERIODICALS.isdisjoint(marks),
        is_periodical and not marks,
    )
    return dict(zip(MODEL.features, values, strict=True))


def _other_words(citation: Citation, name: Name, used: list[int], index: Index) -> Counter[str]:
    """The words that the name does not have as typed, by sort."""
    phrases = {citation.phrases[position] for position in used}
    sorts: Counter[str] = Counter()
    for position, word in enumerate(citation.words):
        if word.text in name.terms or word.is_capitalised:
            continue
        if position in used:
            # "Computing" for "computer" is inexact; a typing error is no word of the file.
            sorts["inexact"] += word.text in index.vocabulary.venue_counts and not word.acronyms
        elif citation.phrases[position] in phrases:
            sorts["topic within" if word.is_topic else "rare within"] += 1
        else:
            sorts["rare around"] += not word.is_topic
    return sorts


def _longest_overlap(text: str, venue: Venue) -> float:
    typed, titles = name_key(text), map(name_key, venue.titles + venue.former_titles)
    return max((fuzz.partial_ratio(typed, title) for title in titles), default=0) / 100


def reviewed(score: float, found: Evidence, weights: Mapping[str, float]) -> float:
    if not found:
        return score
    most = score if found[_MAY_BE_ANOTHER] else _SURE
    return max(0.0, min(most, score + sum(weights[key] * value for key, value in found.items())))
