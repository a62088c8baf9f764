"""Check a venue's edition numbers against one another, and infer those that they prove."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from venuecrawler.history.sequence import Numbered, follows, main_sequence, out_of_sequence
from venuecrawler.history.year import Year
from venuecrawler.items import Claim, Venue

COUNTED_CONFIDENCE = 0.98
RHYTHM_CONFIDENCE = 0.9
# One two-year step may be a year not held. A series needs more of them to count as biennial.
STEPS_THAT_SHOW_A_RHYTHM = 2

_CLASH = re.compile(r"Number \d+ is out of sequence: (\d{4}) is number \d+\.")


class Proof(NamedTuple):
    """The years of all the editions between two numbered ones."""

    earlier: Numbered
    later: Numbered
    years: Sequence[int]
    confidence: float


def is_about_numbering(claim: Claim) -> bool:
    """Return whether the claim is a deduction or flag that an earlier `check_numbers` made."""
    if claim.field == "ordinal":
        return claim.deduced
    return claim.field == "doubt.ordinal" and bool(_CLASH.fullmatch(claim.value))


def check_numbers(venue: Venue, years: dict[int, Year], earlier: Sequence[Claim]) -> list[Year]:
    """Flag numbers that are out of sequence, add the proven ones, and return all newest first.

    A printed number is never changed. `earlier` are the results of an earlier check: they stand
    only where they rest on years that are not here, as in a feed that starts at a given year.
    """
    for claim in _beyond_checking(earlier, years):
        if claim.field == "ordinal" and claim.year:
            _fill(venue, years, claim)
        elif claim.year in years:
            years[claim.year].doubt("ordinal", claim.value)
    # A cancelled edition's number may be used again or passed over, so it says nothing.
    held = {
        key: year
        for key, year in sorted(years.items())
        if not year.is_dropped and not year.edition.cancelled
    }
    printed = [
        Numbered(key, year.edition.ordinal)
        for key, year in held.items()
        if year.edition.ordinal and "ordinal" not in year.edition.inferred
    ]
    sequence = _flag_clashes(printed, held)
    anchors = [number for number in sequence if not held[number.year].edition.flags]
    for proof in list(_proofs(anchors, sequence, held)):
        for claim in _deductions(proof, held):
            _fill(venue, years, claim)
    return [years[key] for key in sorted(years, reverse=True)]


def _beyond_checking(earlier: Sequence[Claim], years: Mapping[int, Year]) -> Iterator[Claim]:
    if not earlier:
        return
    numbered = [key for key, year in years.items() if year.edition.ordinal]
    is_changed = any(year.is_dropped or year.is_corrected("ordinal") for year in years.values())
    for claim in earlier:
        if claim.field == "ordinal":
            is_within = numbered and min(numbered) <= (claim.year or 0) <= max(numbered)
            if not is_within and not is_changed:
                yield claim
        elif (clash := _CLASH.fullmatch(claim.value)) and int(clash[1]) not in years:
            yield claim


def _flag_clashes(printed: Sequence[Numbered], held: Mapping[int, Year]) -> list[Numbered]:
    """Return the main sequence. A number that is itself in doubt casts none on the rest."""
    own = [number for number in printed if not _is_doubted(held[number.year], "url", "ordinal")]
    sequence = main_sequence(own)
    for number, other in out_of_sequence(printed, sequence).items():
        if held[number.year].is_corrected("ordinal"):
            number, other = other, number
        why = f"Number {number.ordinal} is out of sequence: {other.year} is number {other.ordinal}."
        held[number.year].doubt("ordinal", why)
    return sequence


def _is_doubted(year: Year, *topics: str) -> bool:
    return any(doubt["topic"] in topics for doubt in year.edition.doubts)


def _proofs(
    anchors: Sequence[Numbered], sequence: Sequence[Numbered], held: Mapping[int, Year]
) -> Iterator[Proof]:
    for earlier, later in pairwise(anchors):
        steps = later.ordinal - earlier.ordinal
        if steps < 2 or not follows(earlier, later):
            continue
        period, remainder = divmod(later.year - earlier.year, steps)
        between = [key for key in held if earlier.year < key < later.year]
        evenly = range(earlier.year + period, later.year, period)
        if not remainder and period == 1:
            proof = Proof(earlier, later, evenly, COUNTED_CONFIDENCE)
        elif len(between) == steps - 1 and not any(_is_doubted(held[k], "url") for k in between):
            proof = Proof(earlier, later, between, COUNTED_CONFIDENCE)
        elif not remainder and _keeps_rhythm(period, sequence, list(held)):
            proof = Proof(earlier, later, evenly, RHYTHM_CONFIDENCE)
        else:
            continue
        proven = set(map(Numbered, proof.years, range(earlier.ordinal + 1, later.ordinal)))
        if all(number in proven for number in sequence if number.year in between):
            yield proof


def _keeps_rhythm(period: int, sequence: Sequence[Numbered], held: Sequence[int]) -> bool:
    """Whether all that is known of the series has it meet every `period` years."""
    gaps = [later - earlier for earlier, later in pairwise(held)]
    return (
        all(gap % period == 0 for gap in gaps)
        and gaps.count(period) >= STEPS_THAT_SHOW_A_RHYTHM
        and len({number.year - period * number.ordinal for number in sequence}) == 1
    )


def _deductions(proof: Proof, held: Mapping[int, Year]) -> Iterator[Claim]:
    first, last = proof.earlier, proof.later
    before, after = held[first.year].edition, held[last.year].edition
    quote = f"between edition {first.ordinal} ({first.year})"
    quote += f" and edition {last.ordinal} ({last.year})"
    chance = round(proof.confidence * min(before.confidence, after.confidence), 3)
    for ordinal, year in enumerate(proof.years, first.ordinal + 1):
        yield Claim(year, "ordinal", ordinal, after.sources["ordinal"], "home", quote, chance, True)


def _fill(venue: Venue, years: dict[int, Year], claim: Claim) -> None:
    key = claim.year or 0
    if key not in years:
        years[key] = Year(venue, key, ())
        years[key].edition.confidence = claim.probability
    if years[key].edition.ordinal is None and not years[key].is_corrected("ordinal"):
        years[key].set(claim)
