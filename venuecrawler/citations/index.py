"""The names of an authority file, arranged so that the few near a string are found at once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import filterfalse, pairwise
from typing import NamedTuple

import numpy as np

from venuecrawler.authority.names import MAX_NAME_LENGTH, name_key
from venuecrawler.citations.lexicon import is_optional, read_word
from venuecrawler.citations.marks import agreement
from venuecrawler.citations.vocabulary import Readings, Vocabulary
from venuecrawler.items import Venue, VenueType
from venuecrawler.names.folding import words
from venuecrawler.names.vocabulary import SPONSORS

# The share of its weight that an optional word keeps, and the standing of a former name.
OPTIONAL = 0.05
FORMER = 0.98

_WITHOUT_SUBTITLE = 0.93
_MAX_CANDIDATES = 5
_CANDIDATE_MARGIN = 0.78
_AGREED = 0.93
_NOISE_SHARE = 0.5
_SUBTITLE = re.compile(r": | - ")


class Title(NamedTuple):
    stems: list[str]
    marks: frozenset[str]
    standing: float


@dataclass(eq=False, slots=True)
class Name:
    """One title of a venue. `style` numbers its marks and kind; `standing` is 1 at best."""

    venue: int
    terms: tuple[str, ...]
    weights: tuple[float, ...]
    marks: frozenset[str]
    style: int
    standing: float


class Gains(NamedTuple):
    """The names that hold any reading of a word, and the weight that each gains by it."""

    places: np.ndarray
    weights: np.ndarray


_NO_GAINS = Gains(np.empty(0, np.intp), np.empty(0))


class Index:
    def __init__(self, venues: Sequence[Venue]) -> None:
        self.venues = venues
        self._read = cache(read_word)
        self._styles: dict[tuple[frozenset[str], VenueType], int] = {}
        self.agreements = lru_cache(1024)(self._agreements)
        titles = [list(self._titles(venue)) for venue in venues]
        self.vocabulary = Vocabulary([[title.stems for title in own] for own in titles])
        self.acronyms_of = list(map(_acronym_keys, venues))
        self.names_of = [self._names(number, own) for number, own in enumerate(titles)]
        self.holders: dict[str, list[int]] = {}
        for number, keys in enumerate(self.acronyms_of):
            for key in keys:
                self.holders.setdefault(key, []).append(number)
        # "Journal of the ACM" and "Proceedings of the IEEE" have marks and no subject.
        self.named_by_marks = {
            title.marks: number
            for number, own in enumerate(titles)
            for title in own
            if venues[number].is_periodical and len(title.marks) > 1 and not title.stems
        }
        self._all = [name for names in self.names_of for name in names]
        self._totals = np.array([sum(name.weights) for name in self._all], dtype=float)
        self._style_of = np.array([name.style for name in self._all], dtype=np.intp)
        self._postings: dict[str, list[int]] = {}
        self._places = cache(lambda term: np.array(self._postings[term], np.intp))
        self._by_subject: dict[tuple[str, ...], list[Name]] = {}
        for place, name in enumerate(self._all):
            self._by_subject.setdefault(_subject(name.terms), []).append(name)
            for term in name.terms:
                self._postings.setdefault(term, []).append(place)

    def on_subject(self, terms: Iterable[str], marks: frozenset[str]) -> list[Name]:
        """The names with just these words, if one agrees in its marks too: no other comes near."""
        subject = _subject(terms)
        names = self._by_subject.get(subject, []) if subject else []
        agreements = self.agreements(marks)
        return names if any(agreements.item(name.style) >= _AGREED for name in names) else []

    def gains(self, readings: Readings, weight: float) -> Gains:
        terms = sorted(filter(self._postings.__contains__, readings), key=readings.__getitem__)
        if not terms:
            return _NO_GAINS
        if len(terms) == 1:
            places = self._places(terms[0])
            return Gains(places, np.full(len(places), readings[terms[0]] * weight))
        by_name = np.zeros(len(self._all), np.float32)
        for term in terms:
            by_name[self._places(term)] = readings[term] * weight
        [places] = (by_name > 0).nonzero()
        return Gains(places, by_name[places].astype(float))

    def nearest(self, gains: list[Gains], weight: float, marks: frozenset[str]) -> list[Name]:
        """The names that share most with a string, given its words' gains and total weight."""
        if not gains or not (places := np.concatenate([each.places for each in gains])).size:
            return []
        shared = np.bincount(places, np.concatenate([each.weights for each in gains]))[places]
        overlap = shared / (np.maximum(self._totals[places], shared) + weight * _NOISE_SHARE)
        overlap *= self.agreements(marks)[self._style_of[places]]
        [close] = (overlap >= overlap[overlap.argmax()] * _CANDIDATE_MARGIN).nonzero()
        found = dict(zip(places[close].tolist(), overlap[close].tolist(), strict=True))
        best = sorted(found, key=found.__getitem__, reverse=True)[:_MAX_CANDIDATES]
        return [self._all[place] for place in best]

    def _agreements(self, typed: frozenset[str]) -> np.ndarray:
        """How well each style of name agrees with the marks of a string."""
        return np.array([agreement(typed, listed, kind) for listed, kind in self._styles])

    def _titles(self, venue: Venue) -> Iterator[Title]:
        for standing, titles in ((1.0, venue.titles), (FORMER, venue.former_titles)):
            for title in titles:
                yield self._title(title, standing)
                main, *subtitle = _SUBTITLE.split(title, maxsplit=1)
                if subtitle:
                    part = main if " " in main else subtitle[0]
                    yield self._title(part, standing * _WITHOUT_SUBTITLE)

    def _title(self, text: str, standing: float) -> Title:
        read = list(
            map(self._read, words(text[:MAX_NAME_LENGTH].replace("IEEE Computer Society", "IEEE")))
        )
        stems = [stem for role, stem in read if role == "subject"]
        marks = frozenset(mark for role, mark in read if role in ("mark", "opener"))
        return Title(stems, marks, standing)

    def _names(self, number: int, titles: list[Title]) -> list[Name]:
        venue, weight = self.venues[number], self.vocabulary.weight
        names: dict[tuple[tuple[str, ...], int], Name] = {}
        for stems, marks, standing in titles or [Title([], frozenset(), 1.0)]:
            terms = tuple(dict.fromkeys(self._terms(stems)))
            weights = tuple(
                weight(term) * (OPTIONAL if is_optional(term) and not venue.is_periodical else 1)
                for term in terms
            )
            style = self._styles.setdefault((marks, venue.type), len(self._styles))
            names.setdefault((terms, style), Name(number, terms, weights, marks, style, standing))
        return list(names.values())

    def _terms(self, stems: list[str]) -> list[str]:
        """`data base` becomes `database` where the file also writes it so; `ai` is spelled out."""
        vocabulary = self.vocabulary
        for place, (first, second) in enumerate(pairwise(stems)):
            if first + second in vocabulary.venue_counts:
                return self._terms([*stems[:place], first + second, *stems[place + 2 :]])
        return [term for stem in stems for term in vocabulary.phrases.get(stem, (stem,))]


def _subject(terms: Iterable[str]) -> tuple[str, ...]:
    return tuple(filterfalse(is_optional, terms))


def _acronym_keys(venue: Venue) -> dict[str, float]:
    """Each acronym, with and without its sponsor, and its standing."""
    keys: dict[str, float] = {}
    for standing, acronyms in ((1.0, venue.acronyms), (FORMER, venue.former_acronyms)):
        for acronym in acronyms:
            unsponsored = "".join(word for word in words(acronym) if word not in SPONSORS)
            for key in filter(None, (name_key(acronym), unsponsored)):
                keys.setdefault(key, standing)
    return keys
