"""Resolve a venue's claims into its editions."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from venuecrawler.history.ordinals import check_numbers, is_about_numbering
from venuecrawler.history.records import claims_of, series_claims
from venuecrawler.history.year import Year
from venuecrawler.items import Claim, Edition, Venue


def resolve(
    venue: Venue, claims: Iterable[Claim], records: Iterable[Edition] = ()
) -> list[Edition]:
    """Return the venue's editions, newest first, with their deductions and flags.

    For each field a correction speaks first, then the home page, a sub-page and a catalogue.
    Among equals the earlier claim stands, except that a later correction replaces an earlier one.
    `records` count as their `claims_of` would, but cost far less; no claim may be of their years.
    """
    years: dict[int | None, Year] = {}
    claims = list(claims)
    for record in records:
        if recorded := Year.as_recorded(venue, record):
            years[record.year] = recorded
            claims += series_claims(record)
        else:
            claims += claims_of(record)
    by_year: dict[int | None, list[Claim]] = defaultdict(list)
    series: dict[str, Any] = {}
    numbering: list[Claim] = []
    for claim in claims:
        if claim.field.startswith("series."):
            series.setdefault(claim.field.removeprefix("series."), claim.value)
        elif is_about_numbering(claim):
            numbering.append(claim)
        else:
            by_year[claim.year].append(claim)
    years |= {key: year for key, own in by_year.items() if (year := Year(venue, key, own)).exists}
    undated = [years.pop(None)] if None in years else []
    dated = check_numbers(venue, {key: year for key, year in years.items() if key}, numbering)
    editions = [year.edition for year in (*dated, *undated) if not year.is_dropped]
    for edition in editions:
        edition.series = dict(series)
    return editions
