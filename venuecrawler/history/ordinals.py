"""Check a venue's edition numbers against one another, and infer those that they prove."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from venuecrawler.edition import Edition
from venuecrawler.history.sequence import Numbered, follows, main_sequence, out_of_sequence

COUNTED_CONFIDENCE = 0.98
RHYTHM_CONFIDENCE = 0.9
# One two-year step may be a year not held. A series needs more of them to count as biennial.
STEPS_THAT_SHOW_A_RHYTHM = 2


class Proof(NamedTuple):
    """The years of all the editions between two numbered ones."""

    earlier: Numbered
    later: Numbered
    years: Sequence[int]
    confidence: float

    @property
    def evidence(self) -> str:
        return (
            f"between edition {self.earlier.ordinal} ({self.earlier.year})"
            f" and edition {self.later.ordinal} ({self.later.year})"
        )


def reconcile(editions: Iterable[Edition]) -> list[Edition]:
    """Copies of one venue's editions, newest first, with what their numbers prove together.

    A printed number is never changed: one that is out of sequence is flagged.
    """
    records = deepcopy(list(editions))
    by_year = {record.year: record for record in records if record.year is not None}
    printed = sorted(
        Numbered(year, record.ordinal)
        for year, record in by_year.items()
        if record.ordinal is not None and "ordinal" not in record.inferred
    )
    sequence = main_sequence(printed)
    for number, other in out_of_sequence(printed, sequence).items():
        _flag(by_year[number.year], other)
    with_page = sorted(year for year, record in by_year.items() if record.status != "inferred")
    for proof in _proofs(sequence, with_page):
        for ordinal, year in enumerate(proof.years, proof.earlier.ordinal + 1):
            if year not in by_year:
                by_year[year] = _without_page(year, proof, by_year)
                records.append(by_year[year])
            _fill(by_year[year], ordinal, proof)
    return sorted(records, key=lambda record: -(record.year or 0))


def still_proven(editions: Collection[Edition]) -> list[Edition]:
    """The editions, less the deduced ones and the deduced numbers that the rest no longer prove."""
    read = [
        _without_deduced_number(e) for e in editions if e.status != "inferred" or not e.inferred
    ]
    proven = {edition.year: edition.ordinal for edition in reconcile(read)}
    return [
        edition if is_proven else _without_deduced_number(edition)
        for edition in editions
        if (is_proven := proven.get(edition.year) == edition.ordinal)
        or edition.status != "inferred"
    ]


def _without_deduced_number(edition: Edition) -> Edition:
    if "ordinal" not in edition.inferred:
        return edition
    inferred = [field for field in edition.inferred if field != "ordinal"]
    evidence = {field: text for field, text in edition.evidence.items() if field != "ordinal"}
    return replace(edition, ordinal=None, inferred=inferred, evidence=evidence)


def _proofs(sequence: Sequence[Numbered], held: Sequence[int]) -> Iterator[Proof]:
    for earlier, later in pairwise(sequence):
        if not follows(earlier, later):
            continue
        steps = later.ordinal - earlier.ordinal
        period, remainder = divmod(later.year - earlier.year, steps)
        between = [year for year in held if earlier.year < year < later.year]
        evenly = range(earlier.year + period, later.year, period)
        if len(between) == steps - 1:
            yield Proof(earlier, later, between, COUNTED_CONFIDENCE)
        elif not remainder and period == 1:
            yield Proof(earlier, later, evenly, COUNTED_CONFIDENCE)
        elif not remainder and _keeps_rhythm(period, sequence, held):
            yield Proof(earlier, later, evenly, RHYTHM_CONFIDENCE)


def _keeps_rhythm(period: int, sequence: Sequence[Numbered], held: Sequence[int]) -> bool:
    """Whether all that is known of the series has it meet every `period` years."""
    gaps = [later - earlier for earlier, later in pairwise(held)]
    return (
        all(gap % period == 0 for gap in gaps)
        and gaps.count(period) >= STEPS_THAT_SHOW_A_RHYTHM
        and len({number.year - period * number.ordinal for number in sequence}) == 1
    )


def _without_page(year: int, proof: Proof, by_year: dict[int, Edition]) -> Edition:
    earlier, later = by_year[proof.earlier.year], by_year[proof.later.year]
    return Edition(
        venue_id=later.venue_id,
        venue=later.venue,
        year=year,
        status="inferred",
        confidence=round(proof.confidence * min(earlier.confidence, later.confidence), 3),
    )


def _fill(record: Edition, ordinal: int, proof: Proof) -> None:
    if record.ordinal is None:
        record.ordinal = ordinal
        record.inferred.append("ordinal")
        record.evidence["ordinal"] = proof.evidence


def _flag(record: Edition, other: Numbered) -> None:
    flag = f"Number {record.ordinal} is out of sequence: {other.year} is number {other.ordinal}."
    if flag not in record.flags:
        record.flags.append(flag)
