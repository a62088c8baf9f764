"""The facts that a page declares as schema.org data."""

import re
from collections.abc import Mapping
from datetime import date

from venuecrawler.extract.dates import DateRange, find_dates
from venuecrawler.extract.fields.context import overlap, subject
from venuecrawler.extract.heading import parse_heading
from venuecrawler.items import Edition
from venuecrawler.names.folding import squeeze
from venuecrawler.page import Page

_SAME_EVENT = 0.6


def own_event(page: Page, edition: Edition) -> Mapping[str, str] | None:
    """The declared event that is this edition, and not a talk, a dinner or another year."""
    for event in page.events:
        dates = event_dates(event)
        in_year = dates is None or edition.year in (None, dates.start.year)
        if in_year and _has_our_name(event.get("name", ""), edition):
            return event
    return None


def event_dates(event: Mapping[str, str]) -> DateRange | None:
    start, end = (_day(event.get(name, "")) for name in ("startDate", "endDate"))
    if start is None or (end or start) < start:
        return None
    return DateRange(start, end or start, (0, 0), states_year=True)


def _day(value: str) -> date | None:
    found = find_dates(re.sub(r"(?<=\d)T.*", "", value[:60]), None)
    return found[0].start if found else None


def _has_our_name(name: str, edition: Edition) -> bool:
    heading = parse_heading(name)
    if heading.year and edition.year and heading.year != edition.year:
        return False
    if (
        edition.title
        and overlap(subject(heading.title or name), subject(edition.title)) >= _SAME_EVENT
    ):
        return True
    return re.sub(r"\d+$", "", squeeze(name)) == squeeze(edition.acronym or "?")
