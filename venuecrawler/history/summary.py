"""A venue's history in brief (section 3.6 of the thesis)."""

from collections.abc import Sequence
from dataclasses import dataclass

from venuecrawler.history.renames import Rename, find_renames
from venuecrawler.items import Edition
from venuecrawler.names.years import year_spans

COLUMNS = ("Editions", "Years held", "No page", "Renames")


@dataclass(frozen=True, slots=True)
class History:
    """`years_without_page` are among `years_held`: their neighbours' numbers prove them."""

    years_held: tuple[int, ...]
    years_without_page: tuple[int, ...]
    renames: tuple[Rename, ...]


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
        year_spans(history.years_held),
        year_spans(history.years_without_page),
        "; ".join(map(_change, history.renames)),
    ]


def _change(rename: Rename) -> str:
    if rename.old_acronym and rename.old_acronym != rename.new_acronym:
        return f"{rename.year}: {rename.old_acronym} -> {rename.new_acronym}"
    return f"{rename.year}: {rename.old_title} -> {rename.new_title}"
