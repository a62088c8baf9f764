"""Find the venue that a string names."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from unicodedata import normalize

from venuecrawler.authority.names import name_key
from venuecrawler.authority.readers.records import issns_in
from venuecrawler.citations.candidates import Candidate, Match, choose
from venuecrawler.citations.citation import Citation, CitationReader, Word, acronym_first
from venuecrawler.citations.index import FORMER, Gains, Index, Name
from venuecrawler.citations.marks import OF_MEETINGS
from venuecrawler.citations.review import HOPELESS, MODEL, Evidence, evidence, reviewed
from venuecrawler.citations.scoring import score
from venuecrawler.items import Venue
from venuecrawler.names.acronyms import has_acronym_shape
from venuecrawler.names.vocabulary import SPONSORS

MIN_SCORE = 0.77
MAX_LENGTH = 500

_TIE_MARGIN = 0.06
_BARE_ACRONYM = 0.95
_NOTHING_LEFT_OVER = 0.95
_CACHE_SIZE = 20_000


class Matcher:
    """Learns from the venues alone. Build it once, and call `match` for each string."""

    def __init__(
        self,
        venues: Sequence[Venue],
        min_score: float = MIN_SCORE,
        weights: Mapping[str, float] | None = None,
    ) -> None:
        self._weights = weights or MODEL.load().weights
        self._venues = venues
        self._min_score = min_score
        self._least_useful = min(min_score, HOPELESS)
        self._index = Index(venues)
        self._reader = CitationReader(self._index)
        # Strings that differ only in year, number and filler are scored once.
        self._candidates = lru_cache(_CACHE_SIZE)(self._score_venues)
        self._gains = lru_cache(_CACHE_SIZE)(self._gains_by)
        self._standings: dict[str, dict[int, float]] = {}
        for number, venue in enumerate(venues):
            current = venue.titles + venue.abbreviations + venue.issns
            for standing, names in ((FORMER, venue.former_titles), (1.0, current)):
                for key in filter(None, map(name_key, names)):
                    self._standings.setdefault(key, {})[number] = standing

    def match(self, text: str, year: int | None = None, periodical: bool | None = None) -> Match:
        """`year` and `periodical` are hints from the other fields of a citation."""
        candidates, found = self.weigh(text, periodical, is_hinted=year is not None)
        if not candidates:
            return Match(None, 0.0)
        first = candidates[0]
        fit = reviewed(first.score, found, self._weights)
        if fit < self._min_score:
            return Match(None, fit, alternatives=(first.venue,))
        if len(candidates) == 1:
            return Match(first.venue, fit, first.venue.grades)
        return choose(candidates, fit, acronym_first(_tidy(text)), year, periodical)

    def weigh(
        self, text: str, periodical: bool | None = None, is_hinted: bool = False
    ) -> tuple[list[Candidate], Evidence]:
        """The venues that fit about equally, best first, and the evidence for a second look."""
        text = _tidy(text)
        listed = self._standings.get(name_key(text))
        if not listed:
            text = acronym_first(text)
            listed = self._as_listed(text)
        if len(listed) == 1 and not is_hinted and periodical is None:
            [(number, standing)] = listed.items()
            name = self._index.names_of[number][0]
            return [Candidate(standing, self._venues[number], name, False, True)], {}
        citation = self._reader.read(text)
        as_periodical = bool(periodical) and citation.marks.isdisjoint(OF_MEETINGS)
        candidates = self._candidates(citation, tuple(listed.items()), as_periodical)
        if not candidates:
            return [], {}
        return candidates, evidence(text, citation, candidates[0], self._index)

    def _candidate_floor(self, best: float) -> float:
        """The least score that matters beside the best."""
        return min(best, max(self._min_score, best - _TIE_MARGIN))

    def _as_listed(self, text: str) -> dict[int, float]:
        """The venues of which the string gives an ISSN, or an acronym and then a title."""
        for name in issns_in([text]) if "issn" in text.lower() else ():
            if found := self._standings.get(name_key(name)):
                return found
        head, _, rest = text.partition(" ")
        if not has_acronym_shape(head) or text.isupper() or head.lower() in SPONSORS:
            return {}
        found = self._standings.get(name_key(rest))
        if not found:
            return {}
        acronyms_of, acronym = self._index.acronyms_of, name_key(head)
        # A venue with no acronym may go by this one, unless the file has another use for it.
        is_free = (
            acronym not in self._index.holders and not self._index.vocabulary.venue_counts[acronym]
        )
        return {
            number: standing
            for number, standing in found.items()
            if acronym in acronyms_of[number] or (is_free and not acronyms_of[number])
        }

    def _score_venues(
        self, citation: Citation, as_listed: tuple[tuple[int, float], ...], as_periodical: bool
    ) -> list[Candidate]:
        """Each venue that comes near the best, with the score of its best name."""
        index, listed = self._index, dict(as_listed)
        if not citation.words and citation.marks in index.named_by_marks:
            listed = {index.named_by_marks[citation.marks]: 1.0}
        best = {
            n: (standing, index.names_of[n][0], False)
            for n, standing in listed.items()
            if not as_periodical or self._is_listed_like_a_periodical(n)
        }
        floor = self._candidate_floor(max((fit for fit, *_ in best.values()), default=0.0))
        agreements = index.agreements(citation.marks)
        # "TSE" leaves out "IEEE Transactions" with the rest of the title.
        bare = citation.acronyms if len(citation.words) == 1 else ()
        for name in self._names_near(citation):
            agreement = agreements.item(name.style)
            if bare and citation.marks <= name.marks and self._is_periodical_called(name, bare):
                agreement = max(agreement, _BARE_ACRONYM)
            # Among hopeless names, the nearest need not be found exactly.
            needed = max(floor, self._least_useful) if best else 0
            if agreement < needed:
                continue
            fit, has_acronym = score(citation, name, index, needed / agreement)
            if as_periodical and not self._may_be_periodical(citation, name, has_acronym and fit):
                continue
            fit *= agreement
            if fit and (name.venue not in best or fit > best[name.venue][0]):
                best[name.venue] = fit, name, has_acronym
                floor = max(floor, self._candidate_floor(fit))
        candidates = [
            Candidate(fit, self._venues[n], name, has_acronym, n in listed)
            for n, (fit, name, has_acronym) in best.items()
            if fit >= floor
        ]
        return sorted(candidates, key=itemgetter(0), reverse=True)

    def _names_near(self, citation: Citation) -> Iterable[Name]:
        index, words = self._index, citation.words
        known = index.vocabulary.venue_counts
        terms = [w.text for w in words if w.text in known or not (w.acronyms or w.is_capitalised)]
        near = index.on_subject(terms, citation.marks) or index.nearest(
            list(map(self._gains, words)), sum(word.weight for word in words), citation.marks
        )
        holders = (number for key in citation.acronyms for number in index.holders[key])
        return dict.fromkeys(chain(near, *map(index.names_of.__getitem__, holders)))

    def _gains_by(self, word: Word) -> Gains:
        return self._index.gains(word.readings, word.weight)

    def _is_periodical_called(self, name: Name, acronyms: tuple[str, ...]) -> bool:
        own = self._index.acronyms_of[name.venue]
        return self._venues[name.venue].is_periodical and not own.keys().isdisjoint(acronyms)

    def _is_listed_like_a_periodical(self, number: int) -> bool:
        """A list may call a conference just "Machine Learning", which in `journal` is a journal."""
        return self._venues[number].is_periodical or len(self._index.names_of[number][0].terms) > 3

    def _may_be_periodical(self, citation: Citation, name: Name, fit_by_acronym: float) -> bool:
        """Meetings stand in BibTeX's `journal` as "CVPR" or "Advances in ...".

        Their subject alone, or "SIGMOD Record", names a journal that the list lacks.
        """
        is_series = any(word.text in ("advance", "adv") for word in citation.words[:1])
        is_periodical = self._venues[name.venue].is_periodical
        return is_periodical or is_series or fit_by_acronym >= _NOTHING_LEFT_OVER


def _tidy(text: str) -> str:
    return normalize("NFC", " ".join(text[:MAX_LENGTH].split()))
