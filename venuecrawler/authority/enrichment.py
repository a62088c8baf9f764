"""Merge a crawl's editions, and the user's corrections, into the venues of an authority file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from venuecrawler.authority.changes import changes
from venuecrawler.authority.correcting import Corrections, assign
from venuecrawler.authority.corrections import Correction
from venuecrawler.authority.findings import with_findings
from venuecrawler.authority.lists import Directory
from venuecrawler.authority.names import name_key
from venuecrawler.authority.readers.records import split_name
from venuecrawler.history import claims_of, resolve
from venuecrawler.items import Edition, Venue, by_venue
from venuecrawler.names.acronyms import same_acronym
from venuecrawler.names.titles import Likeness, compare_titles, same_title


@dataclass(frozen=True, slots=True)
class Enrichment:
    """`doubtful` editions were held back; `strays` are of venues that the file lacks."""

    venues: list[Venue]
    doubtful: list[Edition]
    strays: list[Edition]
    corrections: Corrections
    #: What changed, in short phrases, by the id of each venue that did.
    changes: dict[str, list[str]]


def enrich(
    venues: Sequence[Venue],
    editions: Iterable[Edition],
    corrections: Iterable[Correction] = (),
) -> Enrichment:
    """Add the editions to their venues. Stored ones stay, unless trusted ones replace them."""
    known = list(map(with_findings, venues))
    directory = Directory(known)
    owned, strays = _sorted_by_owner(editions, directory)
    crawled = by_venue(owned)
    latest = {
        venue.id: _latest(venue.editions, doubted_if_foreign(venue, crawled.get(venue.id, [])))
        for venue in known
    }
    result = Enrichment([], [], strays, assign(corrections, directory, latest), {})
    for venue in venues:
        if venue.id in crawled or venue.id in result.corrections.by_venue:
            enriched = replace(venue, editions=_trusted(venue, latest[venue.id], result))
            if phrases := list(changes(venue, enriched)):
                result.changes[venue.id] = phrases
            venue = enriched
        result.venues.append(venue)
    return result


def _latest(stored: Iterable[Edition], crawled: Iterable[Edition]) -> list[Edition]:
    """A page that has since gone from the web is still the better witness."""
    by_year = {edition.year: edition for edition in stored}
    for edition in crawled:
        known = by_year.get(edition.year, edition)
        if _weight(edition) >= _weight(known):
            by_year[edition.year] = edition if known is edition else _with_details(edition, known)
        elif edition.status == "listed" and not edition.flags:
            both = [*claims_of(edition), *claims_of(known)]
            by_year[edition.year] = resolve(Venue(edition.venue_id), both)[0]
    return list(by_year.values())


def _with_details(edition: Edition, stored: Edition) -> Edition:
    """A crawl that did not look for papers or deadlines, or ask a catalogue, takes none away."""
    if stored.url != edition.url:
        return replace(edition, series=stored.series | edition.series)
    lacking = [n for n in ("papers", "papers_url", "deadlines") if not getattr(edition, n)]
    sources = {n: s for n, s in stored.sources.items() if n.partition(".")[0] in lacking}
    kept = {name: getattr(stored, name) for name in lacking}
    series = stored.series | edition.series
    return replace(edition, sources=sources | edition.sources, series=series, **kept)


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


def doubted_if_foreign(venue: Venue, crawled: list[Edition]) -> list[Edition]:
    """Flag pages of which none bears a name of the venue, so that its record gains no stranger's.

    The feed may come from another list, or from a release that judged pages less well.
    """
    read = [edition for edition in crawled if edition.title and edition.evidence and edition.url]
    if not (read and venue.titles) or any(_resembles(edition, venue) for edition in crawled):
        return crawled
    why = "No page bears a name that the list gives to this venue."
    return [replace(e, flags=[*e.flags, why]) if e.url else e for e in crawled]


def _resembles(edition: Edition, venue: Venue) -> bool:
    acronyms, titles = venue.acronyms + venue.former_acronyms, venue.titles + venue.former_titles
    least = Likeness.OTHER_KIND if venue.is_periodical else Likeness.OVERLAPPING
    return (
        edition.status == "listed"
        or not set(edition.issns).isdisjoint(venue.issns)
        or any(same_acronym(edition.acronym, own) for own in acronyms if edition.acronym)
        or any(
            compare_titles(edition.title, own).likeness >= least
            for own in (*titles, *acronyms, *venue.abbreviations)
            if edition.title
        )
    )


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
