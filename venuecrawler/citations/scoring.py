"""The probability that a string means each of the venues near it."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter, mul
from typing import NamedTuple

from venuecrawler.authority.names import name_key
from venuecrawler.citations.features import Evidence, Features, as_listed, word_evidence
from venuecrawler.citations.index import PART_OF_ACRONYM, Index, Name, Style
from venuecrawler.citations.lexicon import MEETINGS, PROCEEDINGS, read_word
from venuecrawler.citations.marks import style_features
from venuecrawler.citations.model import CASES, FEATURES, SETTINGS
from venuecrawler.citations.parsing import Citation, Parser
from venuecrawler.items import Venue
from venuecrawler.names.acronyms import acronym_key, has_acronym_shape
from venuecrawler.names.vocabulary import PERIODICAL_KINDS, SPONSORS, is_sponsor
from venuecrawler.weights import Fitted

_CACHE_SIZE = 20_000
_BESIDE_ACRONYM = re.compile(r"(\S+[A-Z]\S*):? (.+)|(.+) \((\S+[A-Z]\S*)\)")
# A string that is a listed name with these odds is not compared with any other.
_CERTAIN_ODDS = 20
_LONGEST_ABBREVIATION = 50
_MOST_SCORE = 50
_ODDS = itemgetter(0)


class Query(NamedTuple):
    """A text that may name a venue, with what else its entry says."""

    text: str
    #: "meeting", "periodical" or "book".
    kind: str | None = None
    issns: tuple[str, ...] = ()
    #: If set, only a row for this kind of side volume will do.
    part: str | None = None


class Candidate(NamedTuple):
    """A venue by its best name. The odds are against the venue being none of the list's."""

    odds: float
    name: Name
    #: The positions of the words that it explains.
    used: Sequence[int]
    is_only_acronym: bool


class Scorer:
    """Weighs the names near a string by a conditional logit model over named features."""

    def __init__(self, venues: Sequence[Venue], model: Fitted) -> None:
        self.index = Index(venues, model.details.get("words", {}))
        self._parser = Parser(self.index)
        self._weights = {
            (case, setting): {
                feature: sum(model.weights.get(f"{feature}: {each}", 0) for each in (case, setting))
                for feature in FEATURES
            }
            for case in CASES
            for setting in SETTINGS
        }
        self._ranked = lru_cache(_CACHE_SIZE)(self._rank)
        self._style_score = lru_cache(_CACHE_SIZE)(self._score_style)

    def candidates(self, query: Query) -> list[Candidate]:
        """Return the venues near a query, the likeliest first."""
        found, is_certain = [], False
        for name, evidence in self._as_listed(query):
            found.append(self._candidate(name, evidence, name.style.marks, query.kind, True))
            is_contested = "as listed, beside a listed acronym" in evidence.features
            is_certain |= found[-1].odds >= _CERTAIN_ODDS and not is_contested
        if not is_certain:
            near = self._ranked(self._parser.parse(query.text), *query[1:])
            if not found:
                return near
            found += [each for each in near if all(each.name is not f.name for f in found)]
        return _best_of_each_venue(found)

    def features(self, query: Query) -> Iterator[tuple[Name, tuple[str, str], Features]]:
        """Yield each name near a query with its case, setting and features, for training."""
        citation, listed = self._parser.parse(query.text), dict(self._as_listed(query))
        for name, evidence in (dict(self._evidence(citation, *query[2:])) | listed).items():
            marks = name.style.marks if name in listed else citation.marks
            setting = _setting(marks, query.kind, name in listed or citation.is_plain)
            style = dict.fromkeys(style_features(marks, query.kind, name.style, evidence.case), 1.0)
            yield name, (evidence.case, setting), evidence.features | style

    def _as_listed(self, query: Query) -> list[tuple[Name, Evidence]]:
        """Return the names that a string spells or abbreviates, perhaps beside an acronym."""
        index, text, acronym, how = self.index, query.text, "", "letter for letter"
        names = index.spelled.get(name_key(text))
        if not names and (parts := _BESIDE_ACRONYM.fullmatch(text)):
            beside = parts[1] or parts[4]
            if has_acronym_shape(beside) and not is_sponsor(beside):
                names = index.spelled.get(name_key(parts[2] or parts[3]))
                acronym = beside if names and read_word(beside.lower())[0] == "subject" else ""
        if not names and query.kind != "meeting" and len(text) <= _LONGEST_ABBREVIATION:
            names, how = index.abbreviations.word_by_word(text), "word by word"
            if not names and text.isupper() and acronym_key(text) not in index.holders:
                names, how = index.abbreviations.by_initials(text), "its initials"
        return [
            (name, self._with_issn(as_listed(name, how, acronym, index), name, query.issns))
            for name in names or ()
            if self._may_be(name, query.part)
        ]

    def _rank(
        self, citation: Citation, kind: str | None, issns: tuple[str, ...], part: str | None
    ) -> list[Candidate]:
        return _best_of_each_venue(
            [
                self._candidate(name, evidence, citation.marks, kind, citation.is_plain)
                for name, evidence in self._evidence(citation, issns, part)
            ]
        )

    def _candidate(
        self,
        name: Name,
        evidence: Evidence,
        marks: frozenset[str],
        kind: str | None,
        is_plain: bool,
    ) -> Candidate:
        score, weights = self._style_score(marks, kind, is_plain, name.style, evidence.case)
        features = evidence.features
        score += sum(map(mul, map(weights.__getitem__, features), features.values()))
        return Candidate(
            math.exp(min(score, _MOST_SCORE)), name, evidence.used, evidence.case == "acronym"
        )

    def _evidence(
        self, citation: Citation, issns: tuple[str, ...], part: str | None
    ) -> Iterator[tuple[Name, Evidence]]:
        for name in () if citation.words else self.index.without_subject.get(citation.marks, ()):
            yield name, as_listed(name, "word by word", "", self.index)
        for name in dict.fromkeys(self._near(citation)):
            if (
                self._may_be(name, part)
                and (evidence := word_evidence(citation, name, self.index)).used
            ):
                # The row for a conference's workshops is not the conference.
                is_unasked = name.style.part == "workshop" and "workshop" not in citation.marks
                if not is_unasked or (
                    evidence.case != "title" and PART_OF_ACRONYM not in evidence.features
                ):
                    yield name, self._with_issn(evidence, name, issns)

    def _may_be(self, name: Name, part: str | None) -> bool:
        """A journal's title may have a word such as "Tutorials" and be no side volume."""
        return not part or part == name.style.part or self.index.venues[name.venue].is_periodical

    def _with_issn(self, evidence: Evidence, name: Name, issns: tuple[str, ...]) -> Evidence:
        own = issns and self.index.venues[name.venue].issns
        if own and set(own).isdisjoint(issns):
            evidence.features["another ISSN"] = 1
        return evidence

    def _near(self, citation: Citation) -> list[Name]:
        """Return the names that share most words with a string, and those with its acronyms."""
        index, words, marks = self.index, citation.words, citation.marks
        sets = {word.term: word.names for word in words if word.names}.values()
        is_periodical = not PERIODICAL_KINDS.isdisjoint(marks) and MEETINGS.isdisjoint(marks)
        near = index.nearest(sets, citation.is_cut, is_periodical)
        found = [name.venue for name in near if name.style.kind != "periodical"]
        holders = [n for p in citation.acronyms for n in index.holders[words[p].acronyms[0]]]
        for number in sorted(set(holders).difference(found)):
            # With no other word to compare, one of a venue's names is as good as the next.
            near += index.names_of[number][: 1 if len(words) == len(citation.acronyms) else None]
        return near

    def _score_style(
        self, marks: frozenset[str], kind: str | None, is_plain: bool, style: Style, case: str
    ) -> tuple[float, Features]:
        """Return the score of all but the words, and the weights for those."""
        weights = self._weights[case, _setting(marks, kind, is_plain)]
        return sum(map(weights.__getitem__, style_features(marks, kind, style, case))), weights


def _setting(marks: frozenset[str], kind: str | None, is_plain: bool) -> str:
    is_proceedings = PROCEEDINGS in marks and marks.isdisjoint(SPONSORS)
    if kind == "periodical" and marks.isdisjoint(MEETINGS) and not is_proceedings:
        return "article"
    return "paper" if kind else "plain name" if is_plain else "reference"


def _best_of_each_venue(found: list[Candidate]) -> list[Candidate]:
    if len(found) < 2:
        return found
    best: dict[int, Candidate] = {}
    for each in sorted(found, key=_ODDS, reverse=True):
        best.setdefault(each.name.venue, each)
    return list(best.values())
