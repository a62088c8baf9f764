"""A venue's history in brief (section 3.6 of the thesis)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from venuecrawler.edition import Edition
from venuecrawler.history.renames import Rename, find_renames

COLUMNS = ("Editions", "Years held", "No page", "Renames")


@dataclass(frozen=True, slots=True)
class History:
    """`years_without_page` are among `years_held`: their neighbours' numbers prove them."""

    years_held: tuple[int, ...]
    years_without_page: tuple[int, ...]
    renames: tuple[Rename, ...]

    @property
    def first(self) -> int | None:
        return min(self.years_held, default=None)

    @property
    def latest(self) -> int | None:
        return max(self.years_held, default=None)


def summarize(editions: Sequence[Edition]) -> History:
    held = {edition.year for edition in editions if edition.year is not None}
    with_page = {edition.year for edition in editions if edition.status != "inferred"}
    return History(
        years_held=tuple(sorted(held)),
        years_without_page=tuple(sorted(held - with_page)),
        renames=tuple(find_renames(editions)),
    )


def describe(history: History) -> list[str]:
    """One plain-text cell for each of COLUMNS."""
    return [
        str(len(history.years_held)),
        _spans(history.years_held),
        _spans(history.years_without_page),
        "; ".join(map(_change, history.renames)),
    ]


def _spans(years: Iterable[int]) -> str:
    """`1990-1996, 1999`."""
    grouped = groupby(enumerate(years), lambda entry: entry[1] - entry[0])
    runs = [[year for _, year in run] for _, run in grouped]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _change(rename: Rename) -> str:
    if rename.old_acronym and rename.old_acronym != rename.new_acronym:
        return f"{rename.year}: {rename.old_acronym} -> {rename.new_acronym}"
    return f"{rename.year}: {rename.old_title} -> {rename.new_title}"
