"""An iCalendar file with one all-day event for each dated edition."""

import uuid
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from icalendar import vText
from icalendar.parser import Contentline

from venuecrawler.items import Edition, Venue
from venuecrawler.report.links import web_link

_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_URL, "venuecrawler")
# icalendar's Event takes five times as long as these lines, so it only escapes and folds text.
_CALENDAR = (
    b"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//venuecrawler//editions//EN\r\n%bEND:VCALENDAR\r\n"
)
_EVENT = b"BEGIN:VEVENT\r\n%b\r\nTRANSP:TRANSPARENT\r\nEND:VEVENT\r\n"


def calendar(venues: Iterable[Venue], crawled: datetime) -> tuple[bytes, int]:
    """The file and its number of events. Doubtful editions are left out. `crawled` is in UTC."""
    stamp = f"{crawled:%Y%m%dT%H%M%SZ}"
    events = [
        _event(venue, edition, edition.start_date, stamp)
        for venue in venues
        for edition in venue.editions
        if edition.start_date and edition.year and not edition.flags
    ]
    return _CALENDAR % b"".join(events), len(events)


def _event(venue: Venue, edition: Edition, start: str, stamp: str) -> bytes:
    title = edition.title or next(iter(venue.titles), None)
    name = edition.acronym or next(iter(venue.acronyms), title or venue.id)
    place = ", ".join(filter(None, (edition.city, edition.country)))
    url = web_link(edition.url)
    day_after = date.fromisoformat(edition.end_date or start) + timedelta(days=1)
    properties = {
        # Of the venue and year alone, so that a new import moves the event and adds none.
        "UID": uuid.uuid5(_NAMESPACE, f"{venue.id}/{edition.year}"),
        "DTSTAMP": stamp,
        "DTSTART;VALUE=DATE": start.replace("-", ""),
        "DTEND;VALUE=DATE": day_after.isoformat().replace("-", ""),
        "SUMMARY": _text(f"{name} {edition.year}"),
        "LOCATION": _text("Online" if edition.online else place),
        "DESCRIPTION": _text("\n".join(filter(None, (title, url)))),
        "URL": url,
    }
    lines = (f"{key}:{value}" for key, value in properties.items() if value)
    return _EVENT % b"\r\n".join(map(_folded, lines))


def _folded(line: str) -> bytes:
    return bytes(Contentline(line).to_ical())  # type: ignore[no-untyped-call]


def _text(value: str) -> str:
    return vText(value).to_ical().decode()
