"""Choose among venues that fit a string about equally."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from venuecrawler.authority.names import name_key
from venuecrawler.citations import chronology
from venuecrawler.citations.index import Name
from venuecrawler.items import Venue
from venuecrawler.names.acronyms import abbreviates

# What each hint adds to a score.
_AS_LISTED = 0.1
_SAME_KIND = 0.15
_SAME_ACRONYM = 0.05
_SAME_SPELLING = 0.04
_TOP_GRADE = 0.025
_GRADED = 0.01
_PER_TITLE = 0.006
_CLEAR_LEAD = 0.015


class Candidate(NamedTuple):
    """`is_as_listed`: the string is one of the venue's titles, letter for letter."""

    score: float
    venue: Venue
    name: Name
    has_acronym: bool
    is_as_listed: bool


@dataclass(frozen=True, slots=True)
class Match:
    """`venue` is None if none is close enough, or if the string fits several equally.

    `grades` are the venue's, less any on which two records of that name disagree.
    `alternatives` are the other venues that fit about as well, or the nearest if none fits.
    """

    venue: Venue | None
    score: float
    grades: dict[str, str] = field(default_factory=dict)
    alternatives: tuple[Venue, ...] = ()


def choose(
    candidates: Sequence[Candidate],
    score: float,
    text: str,
    year: int | None,
    periodical: bool | None,
) -> Match:
    """History rules some out; hints rank the rest."""
    if any(candidate.venue.editions for candidate in candidates):
        when = chronology.read_when(text, year)
        kept = chronology.survivors([chronology.fit(r.venue, when, text) for r in candidates])
        candidates = [
            candidate for candidate, is_kept in zip(candidates, kept, strict=True) if is_kept
        ]
    head, _, rest = text.partition(" ")
    spelling = name_key(rest if head.isupper() else text)
    cited = {
        name
        for candidate in candidates
        if candidate.has_acronym
        for name in candidate.venue.acronyms
    }
    merits = [
        (_merit(candidate, spelling, cited, periodical), candidate) for candidate in candidates
    ]
    merits.sort(key=lambda pair: (-pair[0], _is_mislabelled(pair[1].venue), pair[1].venue.id))
    (best, first), *others = merits
    venues = tuple(candidate.venue for _, candidate in merits)
    tied = [candidate for merit, candidate in others if best - merit < _CLEAR_LEAD]
    if not all(_are_twins(first, candidate) for candidate in tied):
        return Match(None, score, alternatives=venues)
    grades = {
        name: grade
        for name, grade in first.venue.grades.items()
        if all(candidate.venue.grades.get(name, grade) == grade for candidate in tied)
    }
    return Match(first.venue, score, grades, venues[1:])


def _merit(candidate: Candidate, spelling: str, cited: set[str], periodical: bool | None) -> float:
    """All else being equal, the better known venue is the more often cited."""
    venue = candidate.venue
    is_spelled_so = len(spelling) > 8 and any(name_key(t).endswith(spelling) for t in venue.titles)
    # "SIGKDD" speaks as much for a title that holds it as for a record that has it as acronym.
    has_acronym = candidate.has_acronym or any(
        not cited.isdisjoint(t.split()) for t in venue.titles
    )
    return (
        candidate.score
        + _AS_LISTED * candidate.is_as_listed
        + _SAME_KIND * (venue.is_periodical == periodical)
        + _SAME_ACRONYM * has_acronym
        + _SAME_SPELLING * is_spelled_so
        + _TOP_GRADE * any(grade.startswith("A") for grade in venue.grades.values())
        + _GRADED * bool(venue.grades)
        + _PER_TITLE * min(len(venue.titles), 4)
    )


def _is_mislabelled(venue: Venue) -> bool:
    """Of two rows with one title, the slip is the one whose acronym cannot come from it."""
    return not any(abbreviates(short, title) for short in venue.acronyms for title in venue.titles)


def _are_twins(one: Candidate, other: Candidate) -> bool:
    """Large files list some venues twice, under the same title or nearly."""
    terms = set(one.name.terms)
    return 2 * len(terms.intersection(other.name.terms)) >= len(terms.union(other.name.terms))
