"""Merge a crawl's editions, and the user's corrections, into the venues of an authority file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from icnde.terminal import counted
from venuecrawler.authority.correcting import Corrections, assign
from venuecrawler.authority.corrections import Correction
from venuecrawler.authority.findings import (
    FOUND_FIELDS,
    found_values,
    with_findings,
    years_held,
)
from venuecrawler.authority.lists import Directory
from venuecrawler.authority.names import name_key
from venuecrawler.authority.readers.editions import stored_form
from venuecrawler.authority.readers.records import split_name
from venuecrawler.history.renames import find_renames
from venuecrawler.items import Edition, Venue, by_venue
from venuecrawler.names.titles import same_title


@dataclass(frozen=True, slots=True)
class Enrichment:
    """`doubtful` editions were held back; `strays` are of venues that the file lacks."""

    venues: list[Venue]
    doubtful: list[Edition]
    strays: list[Edition]
    corrections: Corrections


def enrich(
    venues: Sequence[Venue],
    editions: Iterable[Edition],
    corrections: Iterable[Correction] = (),
) -> Enrichment:
    """Add the editions to their venues. Stored ones stay, unless trusted ones replace them."""
    directory = Directory(list(map(with_findings, venues)))
    owned, strays = _sorted_by_owner(editions, directory)
    crawled = by_venue(owned)
    latest = {venue.id: _latest(venue.editions, crawled.get(venue.id, ())) for venue in venues}
    result = Enrichment([], [], strays, assign(corrections, directory, latest))
    for venue in venues:
        if venue.id in crawled or venue.id in result.corrections.by_venue:
            venue = replace(venue, editions=_trusted(venue, latest[venue.id], result))
        result.venues.append(venue)
    return result


def _latest(stored: Iterable[Edition], crawled: Iterable[Edition]) -> list[Edition]:
    """A page that has since gone from the web is still the better witness."""
    by_year = {edition.year: edition for edition in stored}
    for edition in crawled:
        if _weight(edition) >= _weight(by_year.get(edition.year, edition)):
            by_year[edition.year] = edition
    return list(by_year.values())


def _weight(edition: Edition) -> int:
    return 2 if edition.url else edition.status == "listed"


def _trusted(venue: Venue, latest: Sequence[Edition], result: Enrichment) -> tuple[Edition, ...]:
    """The editions that need no look. A doubtful one gives way to the file's own of that year."""
    resolved = result.corrections.resolve(venue, latest)
    doubtful = {edition.year: edition for edition in resolved if edition.flags}
    result.doubtful.extend(doubtful.values())
    stored = {e.year: e for e in venue.editions if e.year in doubtful}
    if stored:
        resolved = result.corrections.resolve(venue, [stored.get(e.year, e) for e in latest])
    kept = (e for e in resolved if e.year in stored or not (e.flags or e.year in doubtful))
    return tuple(replace(e, flags=[], doubts=[]) if e.flags else e for e in kept)


def changes(before: Venue, after: Venue) -> Iterator[str]:
    """What enriching did to a venue, in short phrases."""
    old = {edition.year: stored_form(edition) for edition in before.editions}
    new = {edition.year: stored_form(edition) for edition in after.editions}
    if old == new:
        return
    if added := [edition for edition in after.editions if edition.year and edition.year not in old]:
        yield f"added {counted(len(added), 'edition')}: {years_held(added)}"
    for year, facts in old.items():
        if year not in new:
            yield f"removed {year or 'the home page'}"
        elif names := [n for n in facts | new[year] if facts.get(n) != new[year].get(n)]:
            yield f"changed {', '.join(names)} of {year or 'the home page'}"
    if None in new and None not in old:
        yield "added the home page"
    yield from _name_changes(before, after)


def _name_changes(before: Venue, after: Venue) -> Iterator[str]:
    old, new = found_values(before), found_values(after)
    for verb, one, other in (("added", new, old), ("removed", old, new)):
        for field, values in one.items():
            unshared = (value for value in values if value not in other.get(field, ()))
            yield from (f"{verb} {FOUND_FIELDS[field]}: {value}" for value in unshared)
    known = find_renames(before.editions)
    for rename in find_renames(after.editions):
        if rename not in known:
            name = ": ".join(filter(None, (rename.new_acronym, rename.new_title)))
            yield f"renamed in {rename.year} to {name}"


def _sorted_by_owner(
    editions: Iterable[Edition], directory: Directory
) -> tuple[list[Edition], list[Edition]]:
    """The editions of the file's venues, under the file's ids, and the others."""
    owner_of = cache(partial(_owner, directory=directory))
    owned, strays = [], []
    for edition in editions:
        if owner := owner_of(edition.venue_id, edition.venue):
            is_same = (edition.venue_id, edition.venue) == (owner.id, owner.label)
            owned.append(
                edition if is_same else replace(edition, venue_id=owner.id, venue=owner.label)
            )
        else:
            strays.append(edition)
    return owned, strays


def _owner(venue_id: str, label: str, directory: Directory) -> Venue | None:
    """Two lists may number different venues alike, or one venue differently; names decide."""
    acronyms, titles = split_name(label) if label and label != venue_id else ((), ())
    typed = set(map(name_key, acronyms + titles))
    for venue in directory.find(venue_id):
        if venue.id == venue_id and (not typed or typed & _names(venue) or label == venue.label):
            return venue
    namesakes = directory.find((*acronyms, venue_id)[0])
    owners = [venue for venue in namesakes if typed <= _names(venue)]
    if not owners and acronyms and titles:
        owners = [v for v in namesakes if any(same_title(titles[0], own) for own in v.titles)]
    return owners[0] if len(owners) == 1 else None


def _names(venue: Venue) -> set[str]:
    names = venue.acronyms + venue.titles + venue.former_acronyms + venue.former_titles
    return set(map(name_key, names))
