"""The facts that a page declares as schema.org data."""

import re
from collections.abc import Iterator, Mapping

from venuecrawler.extract.dates import DateRange, find_dates
from venuecrawler.extract.fields.context import Context, closest
from venuecrawler.extract.heading import parse_heading
from venuecrawler.extract.places import Place, find_places
from venuecrawler.extract.tables import HAS_CJK, word_set
from venuecrawler.names.acronyms import same_acronym
from venuecrawler.names.folding import words
from venuecrawler.names.titles import Likeness

_SIDE_EVENTS = word_set("cues", "side") | {"workshop", "party", "meetup"}
_TIME = re.compile(r"(?<=\d)T.*")


def declared_facts(context: Context) -> Iterator[tuple[str, DateRange | Place | bool, str]]:
    """Yield the topic, value and quote of each fact of the event that is this edition.

    A page also declares its talks, its dinner and other years.
    """
    for event in context.document.events:
        written = " to ".join(event[name] for name in ("startDate", "endDate") if name in event)
        days = [_TIME.sub("", event.get(name, "")[:60]) for name in ("startDate", "endDate")]
        dates = next(iter(find_dates(" to ".join(days), None)), None)
        is_in_year = dates is None or context.document.year in (None, dates.start.year)
        if is_in_year and _has_our_name(event, context):
            if dates:
                yield "dates", dates, written
            location, mode = event.get("location", ""), event.get("eventAttendanceMode", "")
            if towns := [place for place in find_places(location) if place.city]:
                yield "place", towns[-1], location
            if "OnlineEvent" in mode:
                yield "online", True, mode
            if (status := event.get("eventStatus", "")).endswith("Cancelled"):
                yield "cancelled", True, status
            return


def _has_our_name(event: Mapping[str, str], context: Context) -> bool:
    name = event.get("name", "")
    heading = parse_heading(name)
    if context.document.which_year(heading.year) == "other":
        return False
    if context.title and closest(heading.title or name, [context.title]) > Likeness.EXTENDED:
        return True
    short = heading.acronym if heading.year or HAS_CJK.search(name) else None
    is_whole = not set(words(name)) & _SIDE_EVENTS
    names = [re.sub(r"\d+$", "", name), *([short] if short and is_whole else [])]
    return any(same_acronym(each, context.acronym or "?") for each in names)
