"""A second look at a middling score, by a few weights that were fitted to labelled strings."""

import json
import math
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from rapidfuzz import fuzz

from venuecrawler.authority.matching.citation import Citation
from venuecrawler.authority.matching.index import Index, Name
from venuecrawler.authority.matching.lexicon import PERIODICALS
from venuecrawler.authority.matching.rivals import Rival
from venuecrawler.authority.matching.scoring import align
from venuecrawler.authority.names import name_key
from venuecrawler.items import Venue
from venuecrawler.names.vocabulary import SPONSORS

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS_VERSION = 1
#: What each piece of evidence adds to a score.
WEIGHTS: Mapping[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["weights"]

#: A score up to this gets no second look.
HOPELESS = 0.6
_SURE = 0.95
# Below this the string names another kind of venue, such as a conference's workshops.
_SAME_KIND = 0.7
# "Asian Conference on X" holds the whole title of X, yet is another venue: its score never rises.
_MAY_BE_ANOTHER = "a word left over within the name"

Evidence = dict[str, float]


def evidence(text: str, citation: Citation, best: Rival, index: Index) -> Evidence:
    """What the score leaves out or weighs crudely; nothing where it or an acronym is decisive."""
    name, marks, is_reference = best.name, citation.marks, citation.is_reference
    if best.has_acronym or not HOPELESS < best.score < _SURE:
        return {}
    if index.agreements(marks)[name.style] < _SAME_KIND:
        return {}
    shared, _, used = align(citation, name)
    others = _other_words(citation, name, used, index)
    is_periodical = best.venue.is_periodical
    return {
        "any middling score": 1,
        "share of letters that run as in a title": _longest_overlap(text, best.venue),
        "log of the weight of the shared words": math.log1p(shared),
        "words in another order": used != sorted(used),
        "each inexact word of a plain name": 0 if is_reference else others["inexact"],
        _MAY_BE_ANOTHER: bool(others["rare within"] or others["topic within"]),
        "each rare word within the name, up to 2": min(others["rare within"], 2),
        "each rare word around the name, up to 2": min(others["rare around"], 2),
        "a reference with no word left over": is_reference and len(used) == len(citation.words),
        "the same sponsor": not SPONSORS.isdisjoint(marks & name.marks),
        "a periodical, said to be one": is_periodical and not PERIODICALS.isdisjoint(marks),
        "a periodical, by its subject alone": is_periodical and not marks,
    }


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
