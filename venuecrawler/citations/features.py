"""The named evidence that a string means one name of a venue."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from venuecrawler.authority.names import name_key
from venuecrawler.citations.index import (
    Index,
    Name,
)
from venuecrawler.citations.lexicon import MEETINGS, NUMBERED, SECTION
from venuecrawler.citations.parsing import Citation
from venuecrawler.citations.vocabulary import ABBREVIATED, RELATED
from venuecrawler.names.acronyms import acronym_key
from venuecrawler.names.roots import singular
from venuecrawler.names.vocabulary import REGIONS, SPONSORS

Features = dict[str, float]

_REGIONS = frozenset(REGIONS.values())
_EVERY_WORD = range(1000)
_FULL_WEIGHT = 2.5
_LONG_ACRONYM = 6


class Evidence(NamedTuple):
    """What the words of a string say about one name. `used` are the positions that it explains."""

    case: str
    features: Features
    used: Sequence[int]


def as_listed(name: Name, how: str, acronym: str, index: Index) -> Evidence:
    """Return the evidence of a string that is the name as listed, perhaps beside an acronym."""
    found: Features = {"every word shared": 1, how: 1}
    is_periodical = name.style.kind == "periodical"
    # A meeting's short title is often a journal's or a book's too.
    _weigh_shared(sum(name.terms.values()), 0 if is_periodical else len(name.terms), found)
    if name.standing:
        found[name.standing] = 1
    if acronym:
        own, key = index.acronyms_of[name.venue], acronym_key(acronym)
        if key in own or name_key(acronym) in own:
            found["as listed, beside its acronym"] = 1
        elif key in index.holders or name_key(acronym) in index.holders:
            found["as listed, beside a listed acronym"] = 1
        else:
            found[
                "as listed, beside another acronym" if own else "as listed, beside an acronym"
            ] = 1
    return Evidence("periodical" if is_periodical else "title", found, _EVERY_WORD)


def word_evidence(citation: Citation, name: Name, index: Index) -> Evidence:
    """Return which words of the string the name and its venue's acronyms explain, and which not."""
    found: Features = defaultdict(float)
    used = _title_words(citation, name, found)
    spots = _acronym_words(citation, name, index, used, found) if citation.acronyms else []
    if name.style.kind == "periodical" and used:
        case = "periodical"
    else:
        case = "title" if not spots else "acronym and title" if used else "acronym"
    explained = used + spots
    if explained and len(set(explained)) < len(citation.words):
        _other_words(citation, name, index, used or spots, explained, found)
    if "a word added" in found:
        if "weight lacking" in found:
            found["a word replaced"] = 1
            found["share replaced"] = min(found["share lacking"], found["share added"])
        if "workshop" in citation.marks and "workshop" not in name.style.marks:
            found["a workshop with more words"] = 1
    elif used and "weight lacking" not in found:
        found["every word shared"] = 1
        if citation.marks & name.style.marks & MEETINGS and RELATED not in found:
            found["every word and the kind"] = 1
    if name.standing and used:
        found[name.standing] = 1
    return Evidence(case, found, tuple(explained))


def _title_words(citation: Citation, name: Name, found: Features) -> list[int]:
    """Weigh the words of the title that the string has and lacks. Returns their positions."""
    terms, places = name.terms, {}
    for position, word in enumerate(citation.words):
        if word.term in terms and word.term not in places:
            places[word.term] = position
            if word.written not in name.words:
                if word.text in map(singular, name.words):
                    found["singular for plural"] = SPONSORS.isdisjoint(name.style.marks)
                elif word.is_foreign or name.is_foreign:
                    found["translated"] = 1
                else:
                    found[ABBREVIATED if word.is_short else RELATED] += 1
        elif word.term in terms:
            # Of a word that is said twice, the one beside "Conference" belongs to the name.
            clauses, naming = citation.clauses, citation.naming_clauses
            if clauses[position] in naming and clauses[places[word.term]] not in naming:
                places[word.term] = position
        elif word.readings:
            for term in terms:
                if term in word.readings and term not in places:
                    places[term] = position
                    found[word.readings[term]] += 1
                    break
    if not places:
        return []
    used, shared, lacking, at_end = [], 0.0, 0.0, 0.0
    for term, weight in terms.items():
        if term in places:
            used.append(places[term])
            shared, lacking, at_end = shared + weight, lacking + at_end, 0.0
        else:
            at_end += weight
            if term in _REGIONS:
                found["region lacking"] = 1
    total = shared + lacking + at_end
    _weigh_shared(shared, len(used), found)
    if citation.is_cut:
        found["share lacking after a cut"], at_end = at_end / total, 0.0
    if lacking or at_end:
        found["a word lacking" if lacking else "words lacking only at the end"] = 1
        found["weight lacking"] = min(lacking + at_end, _FULL_WEIGHT)
        found["share lacking"] = (lacking + at_end) / total
    if "translated" not in found and used != sorted(used):
        found["words out of order"] = 1
    return used


def _weigh_shared(weight: float, count: int, found: Features) -> None:
    found["weight of shared words"] = min(weight, _FULL_WEIGHT)
    if count in (1, 2):
        found["a title of one word" if count == 1 else "a title of two words"] = 1


def _acronym_words(
    citation: Citation, name: Name, index: Index, used: list[int], found: Features
) -> list[int]:
    """Weigh the venue's acronym where the string has it. Returns its positions."""
    words, phrases, own = citation.words, citation.phrases, index.acronyms_of[name.venue]
    spots = [
        position
        for position in citation.acronyms
        if (word := words[position]).acronyms[0] in own
        and (word.in_capitals or position not in used or not word.is_topic or len(words) == 1)
    ]
    if not spots:
        return spots
    last = spots[-1]
    word, key = words[last], words[last].acronyms[0]
    if len(spots) == len(words):
        found["nothing but the acronym"] = 1
    if word.in_capitals or words[spots[0]].in_capitals:
        found["acronym in capitals"] = 1
    elif word.is_topic and word.text == key:
        found["acronym is a common word"] = 1
    if any(map(citation.dated.__contains__, spots)):
        found["acronym with a year"] = 1
    if phrases.count(phrases[last]) <= sum(phrases[p] == phrases[last] for p in citation.acronyms):
        found["acronym stands alone"] = 1
    elif phrases[last + 1 : last + 2] == (phrases[last],) and last + 1 not in used:
        found["a word follows the acronym"] = 1
    if word.is_group and len(words) > len(spots):
        is_whole = len(words) <= len({*used, *spots})
        found["the same interest group" if is_whole else "acronym is a sponsor"] = 1
    if len(key) < 3:
        found["acronym of two letters"] = 1
    if len(holders := index.holders[key]) > 1:
        best = max(index.fames[other] for other in holders if other != name.venue)
        if best != index.fames[name.venue]:
            found[f"{'best' if best < index.fames[name.venue] else 'lesser'} of namesakes"] = 1
    if own[key]:
        found[own[key]] = 1
    found["length of acronym"] = min(len(key), _LONG_ACRONYM) / _LONG_ACRONYM
    return spots


def _other_words(
    citation: Citation,
    name: Name,
    index: Index,
    core: list[int],
    explained: list[int],
    found: Features,
) -> None:
    """Weigh the words that the name does not explain, by where they stand relative to `core`.

    Words within a name point to another venue. Those around it are mostly places and subtitles.
    """
    words, phrases, clauses = citation.words, citation.phrases, citation.clauses
    first, last = min(core), max(core)
    has_acronym = "length of acronym" in found
    added = 0.0
    for position, word in enumerate(words):
        if position in explained or word.term in name.terms:
            continue
        phrase, clause = phrases[position], clauses[position]
        is_within = phrases[first] <= phrase <= phrases[last]
        if word.is_group and name.style.kind != "periodical":
            is_own = word.written in index.groups_of[name.venue]
            other = "another listed interest group" if word.acronyms else "another interest group"
            found["the same interest group" if is_own else other] = 1
        elif word.text.startswith(SECTION) and any(t.startswith(SECTION) for t in name.terms):
            explained.clear()  # Another section is another journal.
            return
        elif word.term == NUMBERED:
            continue
        elif word.in_capitals and (position == 0 or (len(word.text) > 2 and not word.is_topic)):
            found[_other_acronym(citation, position, name, index)] = 1
        elif (
            len(word.text) < 2 or word.text.startswith(SECTION)
        ) and name.style.kind != "periodical":
            continue
        elif is_within:
            added += word.weight
            if word.term in _REGIONS:
                found["another region"] = 1
        elif not (word.is_topic or (clause in citation.naming_clauses and phrase == clause)):
            found["rare words elsewhere"] = 1
        elif clauses[first] <= clause <= clauses[last]:
            found["weight after a comma"] += word.weight
        else:
            side = "an earlier" if position < first else "a later"
            what = "name" if clause in citation.naming_clauses else "clause"
            found[f"weight in {side} {what}"] += word.weight
            if what == "name":
                found["another name"] = 1
    if added:
        found["a word added"] = 1
        found["share added"] = added / (added + found.get("weight of shared words", 0))
    if has_acronym and _is_spelled_by_others(citation, explained):
        found["other words spell the acronym"] = 1


def _other_acronym(citation: Citation, position: int, name: Name, index: Index) -> str:
    """Return the feature for a word in capitals that is not the venue's acronym."""
    if not index.acronyms_of[name.venue]:
        return "an acronym where the list has none"
    own, words = index.acronyms_of[name.venue], citation.words
    beside = [words[p] for p in citation.acronyms if abs(p - position) == 1]
    if words[position].acronyms and any(word.acronyms[0] in own for word in beside):
        return "a partner's acronym"
    if position == 0 and citation.is_plain:
        return "another acronym opens a plain name"
    if position in citation.dated and not words[position].acronyms:
        return "another acronym with a year"
    if position in citation.dated or citation.phrases.count(citation.phrases[position]) == 1:
        return "another listed acronym" if citation.words[position].acronyms else "another acronym"
    return "an organiser"


def _is_spelled_by_others(citation: Citation, explained: list[int]) -> bool:
    """In "STIG: Sports Timing and Indoor Games", the words show that another STIG is meant."""
    key = citation.words[explained[-1]].acronyms[0]
    others = [w for p, w in enumerate(citation.words) if p not in explained and not w.in_capitals]
    letters = iter(key)
    return sum(word.text[0] in key and word.text[0] in letters for word in others) > 1
