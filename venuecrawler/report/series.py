"""A crawl's records gathered by venue, with the user's corrections applied."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from venuecrawler.authority.corrections import Correction, corrected
from venuecrawler.authority.lists import Directory
from venuecrawler.authority.readers.records import split_name
from venuecrawler.edition import Edition, by_venue
from venuecrawler.venue import Venue


def gather(
    editions: Sequence[Edition], corrections: Iterable[Correction] = (), since: int | None = None
) -> list[Venue]:
    """The venues of a feed, by name, each with its editions, doubtful ones included."""
    venues = [_venue_of(venue_id, own) for venue_id, own in by_venue(editions).items()]
    directory = Directory(venues)
    # One corrections file serves many crawls, so it may speak of venues that this one lacks.
    relevant = (correction for correction in corrections if directory.find(correction.venue))
    editions = corrected(editions, relevant, directory)
    grouped = by_venue(e for e in editions if not (since and e.year and e.year < since))
    kept = (replace(v, editions=tuple(grouped[v.id])) for v in venues if v.id in grouped)
    return sorted(kept, key=lambda venue: venue.label.casefold())


def _venue_of(venue_id: str, editions: Sequence[Edition]) -> Venue:
    """Named as the list names it, else as its latest editions do."""
    latest_first = editions[::-1]
    if label := next((edition.venue for edition in latest_first if edition.venue), ""):
        acronyms, titles = split_name(label)
    else:
        acronyms = tuple(e.acronym for e in latest_first if e.acronym)[:1]
        titles = tuple(e.title for e in latest_first if e.title)[:1]
    return Venue(venue_id, acronyms, titles, type="conference" if editions[0].year else "journal")
