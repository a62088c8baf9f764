"""A venue's history in brief (section 3.6 of the thesis)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from venuecrawler.history.renames import Rename, find_renames
from venuecrawler.items import Edition, Venue
from venuecrawler.names.years import year_spans

COLUMNS = ("Editions", "Years held", "No page", "Renames")


@dataclass(frozen=True, slots=True)
class History:
    """`years_without_page` are among `years_held`: a catalogue or the numbers prove them."""

    years_held: tuple[int, ...]
    years_without_page: tuple[int, ...]
    renames: tuple[Rename, ...]


def summarize(editions: Sequence[Edition]) -> History:
    """Return the years in which the venue met, and its renames."""
    held = {edition.year for edition in editions if edition.year and not edition.cancelled}
    with_page = {edition.year for edition in editions if edition.status in ("found", "archived")}
    return History(
        years_held=tuple(sorted(held)),
        years_without_page=tuple(sorted(held - with_page)),
        renames=tuple(find_renames(editions)),
    )


def describe(history: History) -> list[str]:
    """Return one plain-text cell for each of COLUMNS."""
    return [
        str(len(history.years_held)),
        year_spans(history.years_held),
        year_spans(history.years_without_page),
        "; ".join(map(str, history.renames)),
    ]


def short_names(venues: Sequence[Venue]) -> dict[str, str]:
    """Return each venue's acronym by its id, or `ISWC (708)` where several venues share one."""
    names = {venue.id: (*venue.acronyms, *venue.titles, venue.id)[0] for venue in venues}
    uses = Counter(name.casefold() for name in names.values())
    return {
        key: f"{name} ({key})" if uses[name.casefold()] > 1 else name for key, name in names.items()
    }
