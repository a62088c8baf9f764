"""The subject words of an authority file, and what a typed word may stand for."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Container, Iterable, Sequence
from itertools import pairwise, takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA

from venuecrawler.citations.lexicon import GLUED, KNOWN_WORDS, OFTEN_MISTYPED
from venuecrawler.gazetteer import COUNTRIES
from venuecrawler.names.roots import singular

Readings = dict[str, float]

ABBREVIATED = 0.95
MISTYPED = 0.85
SAME_ROOT = 0.65
_ROOT_LENGTH = 5
# Weights are those of a file of this size, so that one threshold suits a list of any length.
_USUAL_VENUE_COUNT = 5000
_TOPIC_WEIGHT = 6.5
_LONGEST_RUN = 50


class Vocabulary:
    """`titles` holds, for each venue, the stems of the subject words of each of its titles."""

    def __init__(self, titles: Collection[Sequence[Sequence[str]]]) -> None:
        self.venue_counts = Counter(
            term for own in titles for term in {term for title in own for term in title}
        )
        scale = math.sqrt(_USUAL_VENUE_COUNT / max(len(titles), 1))
        self._weights = {
            term: math.log(1 + _USUAL_VENUE_COUNT / (1 + (count - 1) * scale))
            for term, count in self.venue_counts.items()
        }
        self._rarest = math.log(1 + _USUAL_VENUE_COUNT)
        self._sorted = sorted(self.venue_counts)
        self._by_initial: dict[str, list[str]] = {}
        self._by_ends: dict[str, list[str]] = {}
        for term in self._sorted:
            self._by_initial.setdefault(term[0], []).append(term)
            self._by_ends.setdefault(term[0] + term[-1], []).append(term)
        phrases = _phrases_by_initials(title for own in titles for title in own)
        self.phrases = {key: pair for key, pair in phrases.items() if key in self.venue_counts}

    def weight(self, term: str) -> float:
        return self._weights.get(term, self._rarest)

    def is_topic(self, term: str) -> bool:
        """Whether venues are often named after it, as they are not after a town or a person."""
        return self.weight(term) < _TOPIC_WEIGHT and term not in COUNTRIES

    def readings(self, word: str, is_cut: bool) -> Readings:
        """The terms that `word` may stand for, and how surely. `is_cut`: a full stop follows."""
        term = singular(word)
        is_rare = self.venue_counts[term] < 3
        found: Readings = {}
        if len(term) > 3:
            root = term[: max(_ROOT_LENGTH, len(term) - 4)]
            found |= dict.fromkeys(self._starting_with(root), SAME_ROOT)
        if term not in self.venue_counts:
            found |= dict.fromkeys(self._near(term), MISTYPED)
        if (is_cut and len(term) > 1) or (is_rare and len(term) > 2):
            found |= dict.fromkeys(self._starting_with(term), ABBREVIATED)
        if is_rare and not found:
            found = dict.fromkeys(self._contracted_to(term), MISTYPED)
        return found | {term: 1.0}

    def repaired(self, word: str, acronyms: Container[str]) -> list[str]:
        """The words that a mistyped or run-together word stands for; else the word itself."""
        if not 4 <= len(word) <= _LONGEST_RUN or self._is_word(word) or word in acronyms:
            return [word]
        edits = _allowed_edits(word)
        near = process.extractOne(word, OFTEN_MISTYPED, scorer=OSA.distance, score_cutoff=edits)
        if near and not (len(word) == 4 and self._starting_with(word)):
            return [near[0]]
        parts = self._parts(word, acronyms)
        is_typo = parts and KNOWN_WORDS.keys().isdisjoint(parts) and self._near(singular(word))
        return parts if parts and not is_typo else [word]

    def _parts(self, run: str, acronyms: Container[str]) -> list[str] | None:
        """The fewest words that make up the run."""
        fewest: dict[int, list[str]] = {0: []}
        for start in range(len(run) - 1):
            for end in range(start + 2, len(run) + 1) if start in fewest else ():
                part = run[start:end]
                is_part = (
                    self._is_word(part) or part in acronyms if len(part) > 3 else part in GLUED
                )
                if is_part and (end not in fewest or len(fewest[start]) + 1 < len(fewest[end])):
                    fewest[end] = [*fewest[start], part]
        return fewest.get(len(run))

    def _is_word(self, word: str) -> bool:
        return word in KNOWN_WORDS or singular(word) in self.venue_counts

    def _starting_with(self, prefix: str) -> list[str]:
        start = bisect_left(self._sorted, prefix)
        return self._sorted[start : bisect_left(self._sorted, prefix + "\uffff", start)]

    def _near(self, term: str) -> list[str]:
        if len(term) < 5:
            return []
        choices = self._by_initial.get(term[0], [])
        edits = _allowed_edits(term)
        near = process.extract(term, choices, scorer=OSA.distance, score_cutoff=edits, limit=3)
        return [choice for choice, *_ in near]

    def _contracted_to(self, term: str) -> list[str]:
        """`natl` and `mgmt` keep the first and last letters of a word, and some between."""
        if not 3 <= len(term) <= 5:
            return []
        is_plainly_short = not any(vowel in term[1:] for vowel in "aeiou")
        return [
            whole
            for whole in self._by_ends.get(term[0] + term[-1], ())
            if (is_plainly_short or self.is_topic(whole)) and _is_subsequence(term, whole)
        ]


def _is_subsequence(letters: str, word: str) -> bool:
    rest = iter(word)
    return all(letter in rest for letter in letters)


def _allowed_edits(word: str) -> int:
    return 2 if len(word) > 7 else 1


def _phrases_by_initials(titles: Iterable[Sequence[str]]) -> dict[str, tuple[str, str]]:
    """The commonest pair of words for two initials, as `ai` is `artificial intelligence`."""
    counts = Counter(pair for title in titles for pair in pairwise(title))
    common = list(takewhile(lambda item: item[1] >= 20, counts.most_common()))
    return {first[0] + second[0]: (first, second) for (first, second), _ in reversed(common)}
