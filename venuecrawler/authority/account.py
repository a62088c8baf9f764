"""Tell the user what enriching did."""

from collections.abc import Iterator
from datetime import date

from venuecrawler.authority.enrichment import Enrichment
from venuecrawler.history.fate import fate_of, silent_since
from venuecrawler.history.summary import short_names
from venuecrawler.items import Venue


def account(result: Enrichment) -> Iterator[str]:
    """Yield the lines that `enrich` prints."""
    in_doubt = {edition.venue_id: edition.year or 0 for edition in result.doubtful}
    for venue in result.venues:
        lines = [*result.changes.get(venue.id, ())]
        if lines or (venue.remarks and venue.editions):
            lines += _ending(venue, in_doubt.get(venue.id, 0))
        if lines:
            yield from (venue.label, *(f"  {line}" for line in lines))
    if others := [v for v in result.venues if v.remarks and not v.editions and fate_of(v)]:
        yield "Ended or merged, by the list's own remarks:"
        yield from (f"  {venue.label.partition(': ')[0]}: {fate_of(venue)}" for venue in others)
    if result.doubtful:
        yield "Held back for review (decide on the `report` page, or in corrections.csv):"
        names = short_names(result.venues)
        for edition in result.doubtful:
            name = f"{names[edition.venue_id]} {edition.year or ''}".strip()
            yield f"  {name}: {' '.join(edition.flags)} {edition.url or ''}".rstrip()
    if strays := dict.fromkeys(edition.venue or edition.venue_id for edition in result.strays):
        yield "No venue of this file has the same names, so left out:"
        yield from (f"  {name}" for name in strays)
    changed = f"{len(result.changes):,} of {len(result.venues):,}"
    yield f"Venues changed: {changed}. Held back: {len(result.doubtful):,}."


def _ending(venue: Venue, last_in_doubt: int) -> list[str]:
    if ending := fate_of(venue):
        return [f"{ending}, according to {ending.according_to}"]
    last = silent_since(venue, date.today().year)
    if not last or last < last_in_doubt:
        return []
    return [f"no edition is known after {last}, so it may have ended"]
