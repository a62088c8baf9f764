"""Find the venue that a string names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from venuecrawler.authority.matching.citation import Citation, CitationReader
from venuecrawler.authority.matching.index import FORMER, Index, Name
from venuecrawler.authority.matching.lexicon import SPONSORS
from venuecrawler.authority.matching.marks import OF_MEETINGS
from venuecrawler.authority.matching.rivals import Match, Rival, choose
from venuecrawler.authority.matching.scoring import score
from venuecrawler.authority.names import name_key
from venuecrawler.authority.records import issns_in
from venuecrawler.authority.venue import Venue

MIN_SCORE = 0.77
MAX_LENGTH = 500

_RIVAL_MARGIN = 0.06
_CACHED_CITATIONS = 20_000


class Matcher:
    """Learns from the venues alone. Build it once, and call `match` for each string."""

    def __init__(self, venues: Sequence[Venue], min_score: float = MIN_SCORE) -> None:
        self._venues = venues
        self._min_score = min_score
        self._index = Index(venues)
        self._reader = CitationReader(self._index)
        # Strings that differ only in year, number and filler are scored once.
        self._candidates = lru_cache(_CACHED_CITATIONS)(self._score_venues)
        self._standings: dict[str, dict[int, float]] = {}
        for number, venue in enumerate(venues):
            current = venue.titles + venue.abbreviations + venue.issns
            for standing, names in ((FORMER, venue.former_titles), (1.0, current)):
                for key in filter(None, map(name_key, names)):
                    self._standings.setdefault(key, {})[number] = standing

    def match(self, text: str, year: int | None = None, periodical: bool | None = None) -> Match:
        """`year` and `periodical` are hints from the other fields of a citation."""
        text = " ".join(text[:MAX_LENGTH].split())
        listed = self._as_listed(text)
        if len(listed) == 1 and year is None and periodical is None:
            [(number, standing)] = listed.items()
            return Match(self._venues[number], standing, self._venues[number].grades)
        citation = self._reader.read(text)
        as_periodical = bool(periodical) and citation.marks.isdisjoint(OF_MEETINGS)
        candidates = self._candidates(citation, tuple(listed.items()), as_periodical)
        if not candidates:
            return Match(None, 0.0)
        best = max(candidates, key=lambda candidate: candidate.score)
        if best.score < self._min_score:
            return Match(None, best.score, alternatives=(best.venue,))
        floor = self._rival_floor(best.score)
        rivals = [candidate for candidate in candidates if candidate.score >= floor]
        if len(rivals) == 1:
            return Match(best.venue, best.score, best.venue.grades)
        return choose(rivals, text, year, periodical)

    def _rival_floor(self, best: float) -> float:
        """The least score that matters beside the best."""
        return min(best, max(self._min_score, best - _RIVAL_MARGIN))

    def _as_listed(self, text: str) -> dict[int, float]:
        """The venues of which the string is a title or ISSN, perhaps after an acronym."""
        for name in [text, *(issns_in([text]) if "issn" in text.lower() else ())]:
            if found := self._standings.get(name_key(name)):
                return found
        head, _, rest = text.partition(" ")
        if head.istitle() or head.islower() or text.isupper() or head.lower() in SPONSORS:
            return {}
        acronyms_of, acronym = self._index.acronyms_of, name_key(head)
        found = self._standings.get(name_key(rest), {})
        # A venue with no acronym may go by this one, unless another venue does.
        is_free = acronym not in self._index.holders
        return {
            number: standing
            for number, standing in found.items()
            if acronym in acronyms_of[number] or (is_free and not acronyms_of[number])
        }

    def _score_venues(
        self, citation: Citation, as_listed: tuple[tuple[int, float], ...], as_periodical: bool
    ) -> list[Rival]:
        """Each venue that comes near the best, with the score of its best name."""
        index, listed = self._index, dict(as_listed)
        if not citation.words and citation.marks in index.named_by_marks:
            listed = {index.named_by_marks[citation.marks]: 1.0}
        best = {
            n: (standing, index.names_of[n][0], False)
            for n, standing in listed.items()
            if not as_periodical or self._may_be_periodical(index.names_of[n][0])
        }
        top = max((standing for standing, *_ in best.values()), default=0.0)
        agreements = index.agreements(citation.marks)
        for name in self._names_near(citation):
            agreement = agreements.item(name.style)
            floor = self._rival_floor(top) / agreement
            fit, has_acronym = score(citation, name, index, floor) if floor <= 1 else (0, False)
            if as_periodical and not has_acronym and not self._may_be_periodical(name):
                continue
            fit *= agreement
            if fit and (name.venue not in best or fit > best[name.venue][0]):
                best[name.venue] = fit, name, has_acronym
                top = max(top, fit)
        return [
            Rival(fit, self._venues[n], frozenset(name.terms), has_acronym, n in listed)
            for n, (fit, name, has_acronym) in best.items()
        ]

    def _names_near(self, citation: Citation) -> Iterable[Name]:
        index, words = self._index, citation.words
        weight = sum(word.weight for word in words)
        names = index.nearest([word.gains for word in words], weight, citation.marks)
        for key in sorted(citation.acronyms):
            names += (name for number in index.holders[key] for name in index.names_of[number])
        return dict.fromkeys(names)

    def _may_be_periodical(self, name: Name) -> bool:
        """Meetings often stand in BibTeX's `journal`, but "Machine Learning" there is a journal."""
        return self._venues[name.venue].is_periodical or len(name.terms) > 3
