"""Tell which of a venue's printed edition numbers agree with one another."""

from collections.abc import Sequence
from itertools import pairwise, starmap
from typing import NamedTuple

# One odd number is likelier a misprint than a new sequence; two in a row are the reverse.
MISPRINT_COST = 1.0
BREAK_COST = 1.5
UNEVEN_STEP_COST = 0.01


class Numbered(NamedTuple):
    year: int
    ordinal: int


def follows(earlier: Numbered, later: Numbered) -> bool:
    """Return whether counting on, with at most one edition a year, leads from one to the other."""
    return 0 < later.ordinal - earlier.ordinal <= later.year - earlier.year


def main_sequence(printed: Sequence[Numbered]) -> list[Numbered]:
    """Return the numbers, oldest first, without the misprints. Skips, repeats and restarts stay."""
    if all(starmap(follows, pairwise(printed))):
        return list(printed)
    best: list[tuple[float, list[Numbered]]] = []
    for position, number in enumerate(printed):
        ways = [
            (cost + _step_cost(kept[-1], number) + MISPRINT_COST * (position - end - 1), kept)
            for end, (cost, kept) in enumerate(best)
        ]
        cost, kept = min([*ways, (MISPRINT_COST * position, [])], key=lambda way: way[0])
        best.append((cost, [*kept, number]))
    totals = [(cost - MISPRINT_COST * end, kept) for end, (cost, kept) in enumerate(best)]
    return min(totals, key=lambda way: way[0])[1] if totals else []


def out_of_sequence(
    printed: Sequence[Numbered], sequence: Sequence[Numbered]
) -> dict[Numbered, Numbered]:
    """Return each misprint and each break in the sequence, with the number that it contradicts."""
    clashes = {
        later: earlier for earlier, later in pairwise(sequence) if not follows(earlier, later)
    }
    for number in set(printed) - set(sequence):
        nearest_first = sorted(sequence, key=lambda other: abs(other.year - number.year))
        for other in nearest_first:
            if not follows(*sorted((number, other))):
                clashes[number] = other
                break
    return clashes


def _step_cost(earlier: Numbered, later: Numbered) -> float:
    if not follows(earlier, later):
        return BREAK_COST
    annual = later.ordinal - earlier.ordinal == later.year - earlier.year
    return 0.0 if annual else UNEVEN_STEP_COST
