"""An iCalendar file with one all-day event for each dated edition."""

import uuid
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from icalendar import Calendar, Event

from venuecrawler.edition import Edition, doubts
from venuecrawler.report.links import web_link
from venuecrawler.venue import Venue

_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_URL, "venuecrawler")
_END = b"END:VCALENDAR"


def calendar(venues: Iterable[Venue], crawled: datetime) -> tuple[bytes, int]:
    """The file and its number of events. Doubtful editions are left out."""
    result = Calendar()
    result.add("version", "2.0")
    result.add("prodid", "-//venuecrawler//editions//EN")
    # As objects, all the events together would take twenty times the room.
    events = [
        _event(venue, edition, edition.start_date, crawled).to_ical()
        for venue in venues
        for edition in venue.editions
        if edition.start_date and edition.year and not doubts(edition)
    ]
    return result.to_ical().replace(_END, b"".join(events) + _END), len(events)


def _event(venue: Venue, edition: Edition, start: str, crawled: datetime) -> Event:
    title = edition.title or next(iter(venue.titles), None)
    name = edition.acronym or next(iter(venue.acronyms), title or venue.id)
    place = ", ".join(filter(None, (edition.city, edition.country)))
    url = web_link(edition.url)
    properties = {
        # Of the venue and year alone, so that a new import moves the event and adds none.
        "uid": str(uuid.uuid5(_NAMESPACE, f"{venue.id}/{edition.year}")),
        "dtstamp": crawled,
        "summary": f"{name} {edition.year}",
        "dtstart": date.fromisoformat(start),
        "dtend": date.fromisoformat(edition.end_date or start) + timedelta(days=1),
        "location": "Online" if edition.online else place,
        "description": "\n".join(filter(None, (title, url))),
        "url": url,
        "transp": "TRANSPARENT",
    }
    event = Event()
    for key, value in properties.items():
        if value:
            event.add(key, value)
    return event
