"""Mentions that could be where the edition was held."""

import re
from collections.abc import Iterator

from venuecrawler.extract.choice import Mention
from venuecrawler.extract.document import bucket, distance
from venuecrawler.extract.fields.context import MAX_MENTIONS, Context
from venuecrawler.extract.places import Place
from venuecrawler.extract.tables import word_set
from venuecrawler.names.folding import squeeze

_WELL_KNOWN = 50
_NAME_BEFORE = re.compile(r"\b[A-Z][^\W\d]+[ -]$")
_HELD_IN = re.compile(
    r"(?:\b(?:held|place|hosted|realizad[oa]|sediad[oa]|venue|location|where|lugar|sede|terra|luogo"
    r"|lieu|tiendra|\w*ungsort|ort|состоится|проидет|проведения)\b|地[点點]|[会會][场場]|場所|開催地|장소)"
    r"[^.\n。]*\n{0,2}\Z"
)
_IN = re.compile(r"(?:\b(?:in|em|en|a|во?|г\.) |[在于於] ?)\Z")
_COMPOUND = re.compile(r"-[^\W\d]")
_EVERYDAY = word_set("places", "everyday")
_LABELS = re.compile(r" \d\d?[:.h]\d\d\b| (?:local |standard )?time\b")
_YEAR_AFTER = re.compile(r" \((\d{4})\)")
_NAME_AFTER = re.compile(r"[ -](?:d[aeo]s? )?[A-Z][a-z]")


def place_mentions(context: Context) -> list[Mention[Place]]:
    """Return the places that are no other edition's, and no part of a name."""
    document = context.document
    places = [place for place in context.places if _is_plausible(context, place)][:MAX_MENTIONS]
    other_dates = [d.span for d in context.dates if document.which_year(d.start.year) == "other"]
    mentions = []
    for index, place in enumerate(places):
        clues = [
            *document.clues(place.span),
            *context.name_clues(place.span),
            *_kind(place),
            *_surroundings(context, place),
            *_among_others(index, places),
        ]
        if distance(other_dates, place.span) < 12:
            clues.append("beside another year's dates")
        mentions.append(Mention(place, _identity(place), place.span, clues))
    return mentions


def _identity(place: Place) -> str | None:
    return squeeze(place.city) if place.city else place.country


def _is_plausible(context: Context, place: Place) -> bool:
    year = _YEAR_AFTER.match(context.document.text, place.span[1])
    if year and context.document.which_year(int(year[1])) == "other":
        return False
    if place.basis == "town" and not _is_supported(context, place):
        return False
    return not context.is_of_other_edition(place.span)


def _is_supported(context: Context, place: Place) -> bool:
    """Many towns share a name with a person or a thing, so a bare name needs support."""
    document, (start, end) = context.document, place.span
    if _identity(place) == squeeze(context.acronym or "") or _COMPOUND.match(document.text, end):
        return False
    if document.before(_IN, start, 4):
        return True
    if _identity(place) in _EVERYDAY or _LABELS.match(document.folded, end):
        return False
    if place.town and place.town.is_main_name and place.town.size >= _WELL_KNOWN:
        return True
    return distance(context.date_spans, place.span) < 6


def _surroundings(context: Context, place: Place) -> Iterator[str]:
    document, (start, end) = context.document, place.span
    yield f"our dates within: {bucket(distance(context.date_spans, place.span), 6, 30, 80, 250)}"
    if _NAME_BEFORE.search(document.text, max(0, start - 20), start):
        yield "ends a longer name"
    if place.basis == "town" and _NAME_AFTER.match(document.text, end):
        yield "starts a longer name"
    if not distance(context.own_names, (start + 1, start + 2)):
        is_last = any(last == end for _, last in context.own_names)
        yield f"in our name: {'last' if is_last else 'inside'}"
    if document.before(_HELD_IN, start, 90):
        yield "after 'held in'"
    if place.city and squeeze(place.city) in squeeze(document.url):
        yield "in the address"


def _among_others(index: int, places: list[Place]) -> Iterator[str]:
    """Places in a crowd are affiliations or past editions."""
    place = places[index]
    same = [other for other in places if _identity(other) == _identity(place)]
    near = places[max(0, index - 3) : index + 4]
    gap = distance([other.span for other in near if other is not place], place.span)
    yield f"written: {bucket(len(same), 2, 3, 5)}"
    yield f"places nearby: {bucket(len(set(map(_identity, near))), 2, 3, 5)}"
    yield f"next place within: {bucket(gap, 6, 60)}"
    if place.city and any(other.basis != "town" for other in same):
        yield "country given somewhere"


def _kind(place: Place) -> Iterator[str]:
    if place.city is None:
        yield f"no town: {place.basis}"
    elif place.town is None:
        yield "unlisted town"
    else:
        yield f"listed town: {place.basis}"
        if place.basis == "town":
            yield f"bare town of size: {bucket(place.town.size, 45, 53, 58)}"
            if not place.town.is_main_name:
                yield "bare town by another name"
