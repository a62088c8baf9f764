"""Mentions that could be the days on which the edition was held."""

from collections import Counter
from collections.abc import Iterator

from venuecrawler.extract.choice import Mention
from venuecrawler.extract.dates import DateRange
from venuecrawler.extract.document import bucket, distance
from venuecrawler.extract.fields.context import MAX_MENTIONS, Context

_LONGEST_EVENT_DAYS = 14
# An edition that is put off may keep its name into the first months of the next year.
_LAST_LATE_MONTH = 3


def date_mentions(context: Context) -> list[Mention[DateRange]]:
    document = context.document
    found = [dates for dates in context.dates if _fits(dates, document.year)][:MAX_MENTIONS]
    counts = Counter((dates.start, dates.end) for dates in found)
    place_spans = [place.span for place in context.places if place.basis != "town"]
    town_spans = [place.span for place in context.places]
    mentions = []
    for dates in found:
        days = (dates.end - dates.start).days + 1
        clues = [
            "any",
            *document.clues(dates.span),
            *context.name_clues(dates.span),
            f"lasts {bucket(days, 2, 3, 6, 8)} days",
            f"written {bucket(counts[dates.start, dates.end], 2, 3)} times",
            f"place within {bucket(distance(place_spans, dates.span), 6, 30, 80)}",
            f"town within {bucket(distance(town_spans, dates.span), 6, 30)}",
            *_among_others(dates, found),
            *_year_clues(context, dates),
        ]
        if context.title and "workshop" in context.title.lower():
            clues.append(f"a workshop of {bucket(days, 2, 3)} days")
        if document.text[slice(*dates.span)][-1].isdigit() and not any(
            map(str.isalpha, document.text[slice(*dates.span)])
        ):
            clues.append("all digits")
        mentions.append(Mention(dates, (dates.start, dates.end), dates.span, clues))
    return mentions


def _fits(dates: DateRange, year: int | None) -> bool:
    if (dates.end - dates.start).days >= _LONGEST_EVENT_DAYS:
        return False
    is_late = dates.start.year - 1 == year and dates.start.month <= _LAST_LATE_MONTH
    return year in (None, dates.start.year, dates.end.year) or is_late


def _year_clues(context: Context, dates: DateRange) -> Iterator[str]:
    if not dates.states_year:
        yield "year unsaid"
    if context.document.which_year(dates.start.year) == "other":
        yield "in the next year"


def _among_others(dates: DateRange, found: list[DateRange]) -> Iterator[str]:
    """An event comes after its deadlines, and a workshop lies within its host's days."""
    others = {(d.start, d.end) for d in found} - {(dates.start, dates.end)}
    later = sum((start - dates.end).days > 7 for start, _ in others)
    yield f"{bucket(later, 1, 2, 4)} later dates"
    if any(start <= dates.start and dates.end <= end for start, end in others):
        yield "within another range"
    if any(dates.start <= start and end <= dates.end for start, end in others):
        yield "around another date"
    if dates is found[0]:
        yield "first on the page"
