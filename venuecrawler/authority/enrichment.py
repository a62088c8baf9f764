"""Merge a crawl's editions, and the user's corrections, into the venues of an authority file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from icnde.terminal import counted
from venuecrawler.authority.corrections import Correction, corrected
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
from venuecrawler.edition import Edition, by_venue, doubts
from venuecrawler.history.renames import find_renames, same_title
from venuecrawler.venue import Venue


@dataclass(frozen=True, slots=True)
class Enrichment:
    """`doubtful` editions were held back, each with its reasons; `strays` are of other lists."""

    venues: list[Venue]
    doubtful: list[tuple[Edition, list[str]]]
    strays: list[Edition]


def enrich(
    venues: Sequence[Venue],
    editions: Iterable[Edition],
    corrections: Iterable[Correction] = (),
) -> Enrichment:
    """Editions that the venues already hold stay, unless a trusted record replaces them."""
    directory = Directory(list(map(with_findings, venues)))
    stored = {(e.venue_id, e.year): e for venue in venues for e in venue.editions}
    owned, strays = _sorted_by_owner(editions, directory)
    latest = dict(stored)
    for edition in owned:
        known = stored.get((edition.venue_id, edition.year))
        # A page that has since gone from the web is still the better witness.
        if edition.url or not (known and known.url):
            latest[edition.venue_id, edition.year] = edition
    kept, doubtful = [], []
    for edition in corrected(latest.values(), corrections, directory):
        if reasons := doubts(edition):
            doubtful.append((edition, reasons))
        if trusted := stored.get((edition.venue_id, edition.year)) if reasons else edition:
            kept.append(trusted)
    grouped = by_venue(kept)
    enriched = [replace(venue, editions=tuple(grouped.get(venue.id, ()))) for venue in venues]
    return Enrichment(enriched, doubtful, strays)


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
