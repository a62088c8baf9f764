"""An iCalendar file with one all-day event for each dated edition."""

import uuid
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from icalendar import Calendar, Event

from venuecrawler.authority.editions import doubts
from venuecrawler.authority.venue import Venue
from venuecrawler.edition import Edition
from venuecrawler.report.links import web_link

_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_URL, "venuecrawler")


def calendar(venues: Iterable[Venue], crawled: datetime) -> tuple[bytes, int]:
    """The file and its number of events. Doubtful editions are left out."""
    result = Calendar()
    result.add("version", "2.0")
    result.add("prodid", "-//venuecrawler//editions//EN")
    for venue in venues:
        for edition in venue.editions:
            if edition.start_date and edition.year and not doubts(edition):
                result.add_component(_event(venue, edition, edition.start_date, crawled))
    return result.to_ical(), len(result.subcomponents)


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
