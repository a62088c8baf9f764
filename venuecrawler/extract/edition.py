"""An edition's facts, read from its home page."""

from collections import Counter
from collections.abc import Mapping, Sequence

from venuecrawler.extract.acronyms import find_acronyms
from venuecrawler.extract.choice import DOUBTFUL_PROBABILITY, Weights, choose, shipped_weights
from venuecrawler.extract.dates import DateRange, find_dates
from venuecrawler.extract.document import Document
from venuecrawler.extract.fields.context import Context
from venuecrawler.extract.fields.reading import Reading, read_fields
from venuecrawler.extract.places import Place, find_places
from venuecrawler.extract.structured import event_dates, own_event
from venuecrawler.items import Edition, Venue
from venuecrawler.names.years import YEAR
from venuecrawler.page import Page

_OPENING = 2000


def read_edition(
    page: Page, year: int | None, venue: Venue | None, weights: Weights | None = None
) -> Edition:
    """The venue's names help to tell the event from its host; every value is the page's own."""
    model = weights or shipped_weights()
    document = Document(page, year or page_year(page))
    context = Context(document, venue)
    reading = read_fields(context, lambda field, mentions: choose(mentions, model[field]))
    edition = Edition(year=document.year, url=page.url)
    if venue:
        edition.venue_id, edition.venue = venue.id, venue.label
    _record(edition, reading, document)
    if event := own_event(page, edition):
        _record_declared(edition, event)
    edition.flags += _doubts(reading, context)
    return edition


def page_year(page: Page) -> int | None:
    """The year that a page's most prominent parts agree on."""
    votes: Counter[int] = Counter()
    declared = " ".join(event.get("startDate", "") for event in page.events[:1])
    parts = [(page.title, 6), (" ".join(page.headings[:2]), 4), (page.url, 3), (declared, 3)]
    opening = page.text[:_OPENING]
    parts += [(page.description, 1), (" ".join(page.alts[:3]), 1), (opening, 1)]
    for text, weight in parts:
        short = [acronym.year for acronym in find_acronyms(text) if acronym.year]
        votes.update(dict.fromkeys([*map(int, YEAR.findall(text)), *short][:1], weight))
    votes.update(dict.fromkeys([a.year for a in find_acronyms(opening) if a.year][:1], 2))
    votes.update(dict.fromkeys([d.start.year for d in find_dates(opening, None)][:1], 2))
    return max(votes, key=votes.__getitem__, default=None)


def _record(edition: Edition, reading: Reading, document: Document) -> None:
    for field in ("ordinal", "acronym", "title"):
        if choice := getattr(reading, field):
            setattr(edition, field, choice.value)
            edition.evidence[field] = document.quote(choice.span)
    if reading.dates:
        _record_dates(edition, reading.dates.value, document.quote(reading.dates.span))
    if reading.place:
        mentions = reading.place.mentions
        fullest = min(mentions, key=lambda m: ("country", "region", "town").index(m.value.basis))
        _record_place(edition, fullest.value, document.quote(fullest.span))
    if reading.online:
        edition.online = True
        edition.evidence["online"] = document.quote(reading.online)


def _record_dates(edition: Edition, dates: DateRange, evidence: str) -> None:
    edition.start_date, edition.end_date = dates.start.isoformat(), dates.end.isoformat()
    edition.evidence |= {"start_date": evidence, "end_date": evidence}


def _record_place(edition: Edition, place: Place, evidence: str) -> None:
    edition.city, edition.country = place.city, place.country
    edition.evidence |= {field: evidence for field in ("city", "country") if getattr(place, field)}
    edition.inferred = ["country"] if place.country and place.basis != "country" else []


def _record_declared(edition: Edition, event: Mapping[str, str]) -> None:
    """Declared data fills gaps only: it is often left over from the previous year's site."""
    dates = event_dates(event)
    if dates and not edition.start_date:
        written = " to ".join(event[name] for name in ("startDate", "endDate") if name in event)
        _record_dates(edition, dates, f"schema.org: {written}")
    location = event.get("location", "")
    places: Sequence[Place] = [place for place in find_places(location) if place.city]
    if places and not edition.city:
        _record_place(edition, places[-1], f"schema.org: {location}")
    if "OnlineEvent" in event.get("eventAttendanceMode", "") and not edition.online:
        edition.online = True
        edition.evidence["online"] = f"schema.org: {event['eventAttendanceMode']}"


def _doubts(reading: Reading, context: Context) -> list[str]:
    doubts = [
        f"The page leaves the {field} in doubt."
        for field in ("ordinal", "title", "dates", "place")
        if (choice := getattr(reading, field)) and choice.probability < DOUBTFUL_PROBABILITY
    ]
    year = context.document.year
    if (
        reading.dates
        and year
        and year not in (reading.dates.value.start.year, reading.dates.value.end.year)
    ):
        doubts.append(f"The dates are not in {year}.")
    return doubts
