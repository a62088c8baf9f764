"""What a venue's editions add to its record: names and their years, sites, ISSNs and ids."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from venuecrawler.authority.names import distinct, name_key
from venuecrawler.history.fate import series_of
from venuecrawler.history.renames import NameInUse, Rename, find_renames, names_in_use
from venuecrawler.items import Edition, Venue
from venuecrawler.names.acronyms import acronym_key
from venuecrawler.names.titles import same_title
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
_CATALOGUE_PAGES = {
    "dblp": "https://dblp.org/streams/{}",
    "wikidata": "https://www.wikidata.org/wiki/{}",
}


def found_values(venue: Venue) -> dict[str, tuple[str, ...]]:
    """Return the values that only the editions give, under the names of Venue's fields."""
    if not venue.editions:
        return {}
    renames = find_renames(venue.editions)
    acronyms, former_acronyms = _new_names(
        _credible_acronyms(venue.editions),
        current=venue.acronyms,
        known=venue.acronyms + venue.former_acronyms + venue.titles,
        since=_last(r for r in renames if r.old_acronym != r.new_acronym),
    )
    titles, former_titles = _new_names(
        _credible_titles(venue),
        current=venue.titles,
        known=venue.titles + venue.former_titles + venue.acronyms,
        since=_last(r for r in renames if r.old_title != r.new_title),
    )
    for period in _catalogued_names(venue):
        known = (*venue.acronyms, *venue.former_acronyms, *acronyms, *former_acronyms)
        former_acronyms += distinct(filter(None, [period.acronym]), known)
        known = (*venue.titles, *venue.former_titles, *titles, *former_titles)
        former_titles += distinct(filter(None, [period.title]), known)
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
    """Return the venue with the values that its editions add."""
    found = found_values(venue)
    merged = {field: getattr(venue, field) + values for field, values in found.items()}
    return replace(venue, **merged) if merged else venue


def years_held(editions: Iterable[Edition]) -> str:
    """Return the years in which the venue met, as spans."""
    return year_spans(e.year for e in editions if e.year and not e.cancelled)


def name_periods(venue: Venue) -> list[NameInUse]:
    """Return the names that the editions bore, after earlier ones that only a catalogue knows."""
    borne = names_in_use(venue.editions)
    others = [
        period
        for period in _catalogued_names(venue)
        if not any(_is_among(period, each) for each in borne)
    ]
    return [*others, *borne]


def catalogue_links(venue: Venue) -> dict[str, str]:
    """Return the address of the series in each catalogue that knows it."""
    series = series_of(venue)
    return {
        name: page.format(series[name])
        for name, page in _CATALOGUE_PAGES.items()
        if series.get(name)
    }


def _catalogued_names(venue: Venue) -> list[NameInUse]:
    stated = series_of(venue).get("former_names", ())
    return [NameInUse(*map(each.get, NameInUse.__match_args__)) for each in stated]


def _is_among(period: NameInUse, borne: NameInUse) -> bool:
    if period.title and borne.title:
        return same_title(period.title, borne.title)
    return acronym_key(period.acronym or "") == acronym_key(borne.acronym or "")


def _credible_acronyms(editions: Sequence[Edition]) -> list[tuple[str | None, int | None]]:
    """Two letters that only one of several editions wrote are likelier the end of a longer name."""
    uses = Counter(edition.acronym for edition in editions if edition.acronym)
    stray = {name for name, count in uses.items() if len(name) < 3 and 1 == count < uses.total()}
    return [(e.acronym, e.year) for e in editions if e.acronym not in stray]


def _credible_titles(venue: Venue) -> list[tuple[str | None, int | None]]:
    """A title that only one edition in mid-series bore is a misprint, or a joint meeting's."""
    used = [(edition.title, edition.year) for edition in venue.editions if edition.title]
    uses = Counter(title for title, _ in used)
    if len(uses) < 2:
        return list(used)
    lasting = [period.title for period in names_in_use(venue.editions) if period.title]
    lasting += [used[-1][0], *venue.titles, *venue.former_titles]
    once = [title for title, count in uses.items() if count == 1]
    stray = {t for t in once if not any(same_title(t, o) for o in (*lasting, *(uses.keys() - {t})))}
    return [(title, year) for title, year in used if title not in stray]


def _new_names(
    used: Sequence[tuple[str | None, int | None]],
    current: Sequence[str],
    known: Iterable[str],
    since: int,
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The unknown names that are in use, and those given up by a rename or for a `current` one."""
    listed = set(map(name_key, current))
    taken_up = (year for name, year in used if name and year and name_key(name) in listed)
    since = max(since, min(taken_up, default=0))
    in_use = distinct((name for name, year in used if name and (year or since) >= since), known)
    return in_use, distinct((name for name, _ in used if name), [*known, *in_use])


def _last(renames: Iterable[Rename]) -> int:
    return max((rename.year for rename in renames), default=0)


def _site_key(url: str) -> str:
    """Lists often leave out the scheme."""
    return address(url if "://" in url else f"http://{url}").key.lower()
