"""The penalty for the words of a string that a name does not have.

Words within the name point to another venue. Words around it are mostly places, people,
publishers and the titles of papers.
"""

from collections.abc import Iterator

from venuecrawler.citations.citation import Citation
from venuecrawler.citations.index import OPTIONAL, Index, Name
from venuecrawler.citations.lexicon import (
    MEETINGS,
    OPTIONAL_ABBREVIATIONS,
    is_optional,
)
from venuecrawler.names.vocabulary import REGIONS

# The share of its weight that a word costs.
_NOISE = 0.04
_ASIDE = 0.1
_IN_OTHER_TITLE = 0.2
_BESIDE_ACRONYM = 0.2
_IN_SUBTITLE = 0.3
_IN_OTHER_PHRASE = 0.7
# However long the noise runs, it weighs no more than this.
_MOST_NOISE = 1.0
_LONGEST_SHARED_ACRONYM = 5


class Unmatched:
    """`used` are the positions of the words that the name or its acronym explains."""

    def __init__(
        self, citation: Citation, name: Name, index: Index, used: list[int], has_acronym: bool
    ) -> None:
        self._citation = citation
        self._name = name
        self._index = index
        self._used = used
        self._has_acronym = has_acronym
        # A word that is said twice is explained once.
        self._left = [
            (position, word)
            for position, word in enumerate(citation.words)
            if position not in used and word.text not in name.terms
        ]
        self.other_acronym = "" if has_acronym else self._other_acronym()

    def cost(self) -> float:
        noise = rest = 0.0
        titles = self._index.names_of[self._name.venue]
        other_terms = [term for title in titles if title is not self._name for term in title.terms]
        for (_, word), share in zip(self._left, self._shares(), strict=True):
            if share > _IN_OTHER_TITLE and word.text in other_terms:
                rest += _IN_OTHER_TITLE * word.weight
            elif share > _NOISE:
                rest += share * word.weight
            else:
                noise += share * word.weight
        return rest + min(noise, _MOST_NOISE)

    def has_other_region(self) -> bool:
        """Whether a region that no title of the venue has stands just before the name's words."""
        first, phrases = min(self._used), self._citation.phrases
        titles = self._index.names_of[self._name.venue]
        return any(
            word.text in REGIONS
            and phrases[position] == phrases[first]
            and not any(word.text in title.terms for title in titles)
            for position, word in self._left
            if position < first
        )

    def _other_acronym(self) -> str:
        """An unmatched acronym that is not even a longer or shorter form of the venue's own."""
        own = self._index.acronyms_of[self._name.venue]
        for _, word in self._left:
            is_listed = word.acronyms and len(word.text) > 3 and not word.is_topic
            is_acronym = is_listed or (word.is_capitalised and not is_optional(word.text))
            if is_acronym and not any(key in word.text or word.text in key for key in own):
                return word.text
        return ""

    def _shares(self) -> Iterator[float]:
        citation = self._citation
        is_meeting = not self._index.venues[self._name.venue].is_periodical
        clauses = self._clauses_of_the_name()
        phrases = set(map(citation.phrases.__getitem__, self._used))
        # A phrase with a word that is no topic is taken for a place or a person.
        asides = {
            citation.phrases[p] for p, w in self._left if not (w.is_topic or w.is_capitalised)
        }
        is_noisy = citation.is_reference or self._has_acronym
        for position, word in self._left:
            phrase = citation.phrases[position]
            if is_meeting and (is_optional(word.text) or word.text in OPTIONAL_ABBREVIATIONS):
                yield OPTIONAL
            elif word.is_capitalised or len(word.text) < 3:
                yield _NOISE
            elif not citation.is_reference and self._may_spell_acronym(position):
                yield 1.0
            elif citation.clauses[position] not in clauses:
                yield _NOISE if is_noisy else _ASIDE if phrase in asides else _IN_SUBTITLE
            elif phrase not in phrases and phrase in asides:
                yield _NOISE if is_noisy else _IN_SUBTITLE
            elif phrase not in phrases:
                yield _IN_OTHER_PHRASE
            else:
                yield _BESIDE_ACRONYM if self._is_beside_acronym(position) else 1.0

    def _may_spell_acronym(self, position: int) -> bool:
        """In "STIG Sports Timing and Indoor Games", the words show that another STIG is meant."""
        citation = self._citation
        first, initial = citation.words[0], citation.words[position].text[0]
        if not self._has_acronym:
            return initial in self.other_acronym
        is_ambiguous = first.is_capitalised and len(first.text) <= _LONGEST_SHARED_ACRONYM
        is_in_title = citation.phrases[position] == 0 and (
            citation.marks or len(citation.words) > 2
        )
        return bool(is_ambiguous and is_in_title and initial in first.text)

    def _clauses_of_the_name(self) -> set[int]:
        """Of two venues, as in "Workshop on X at the Y Conference", the first counts."""
        clauses = set(map(self._citation.clauses.__getitem__, self._used))
        naming = self._citation.naming_clauses
        if clauses.issuperset(naming):
            return clauses
        first = min(clauses.intersection(naming), default=max(naming, default=0))
        return clauses | {clause for clause in naming if clause <= first}

    def _is_beside_acronym(self, position: int) -> bool:
        """True for "best of" before an acronym, but not for "record" after one."""
        word = self._citation.words[position]
        if not self._has_acronym or word.is_topic:
            return False
        if not self._citation.marks.isdisjoint(MEETINGS):
            return True
        return position < self._used[-1] or word.text not in self._index.vocabulary.venue_counts
