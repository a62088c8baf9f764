"""What a venue's editions add to its record: names, the years of each, sites and ISSNs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from venuecrawler.authority.names import distinct
from venuecrawler.history.renames import Rename, find_renames
from venuecrawler.items import Edition, Venue
from venuecrawler.names.years import year_spans
from venuecrawler.web.urls import address

# The fields of Venue that editions add to, and what one value of each is called.
FOUND_FIELDS = {
    "acronyms": "acronym",
    "titles": "title",
    "former_acronyms": "former acronym",
    "former_titles": "former title",
    "sites": "site",
    "issns": "ISSN",
}


def found_values(venue: Venue) -> dict[str, tuple[str, ...]]:
    """The values that only the editions give, under the names of Venue's fields."""
    if not venue.editions:
        return {}
    renames = find_renames(venue.editions)
    acronyms, former_acronyms = _new_names(
        _credible_acronyms(venue.editions),
        known=venue.acronyms + venue.former_acronyms + venue.titles,
        since=_last(r for r in renames if r.old_acronym != r.new_acronym),
    )
    titles, former_titles = _new_names(
        [(edition.title, edition.year) for edition in venue.editions],
        known=venue.titles + venue.former_titles + venue.acronyms,
        since=_last(r for r in renames if r.old_title != r.new_title),
    )
    home_pages = [edition for edition in venue.editions if edition.year is None]
    listed_sites = {_site_key(site) for site in venue.sites}
    found = {
        "acronyms": acronyms,
        "titles": titles,
        "former_acronyms": former_acronyms,
        "former_titles": former_titles,
        "sites": tuple(e.url for e in home_pages if e.url and _site_key(e.url) not in listed_sites),
        "issns": distinct((issn for e in home_pages for issn in e.issns), besides=venue.issns),
    }
    return {field: values for field, values in found.items() if values}


def with_findings(venue: Venue) -> Venue:
    found = found_values(venue)
    merged = {field: getattr(venue, field) + values for field, values in found.items()}
    return replace(venue, **merged) if merged else venue


def years_held(editions: Iterable[Edition]) -> str:
    return year_spans(edition.year for edition in editions if edition.year)


def _credible_acronyms(editions: Sequence[Edition]) -> list[tuple[str | None, int | None]]:
    """Two letters that only one of several editions wrote are likelier the end of a longer name."""
    uses = Counter(edition.acronym for edition in editions if edition.acronym)
    stray = {name for name, count in uses.items() if len(name) < 3 and 1 == count < uses.total()}
    return [(e.acronym, e.year) for e in editions if e.acronym not in stray]


def _new_names(
    used: Sequence[tuple[str | None, int | None]], known: Iterable[str], since: int
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The unknown names that were used since the last rename, and those used only before it."""
    current = distinct((name for name, year in used if name and (year or since) >= since), known)
    return current, distinct((name for name, _ in used if name), [*known, *current])


def _last(renames: Iterable[Rename]) -> int:
    return max((rename.year for rename in renames), default=0)


def _site_key(url: str) -> str:
    """Lists often leave out the scheme."""
    return address(url if "://" in url else f"http://{url}").key.lower()
