"""Mentions that could be where the edition was held."""

import re
from collections import Counter
from collections.abc import Iterator

from venuecrawler.extract.choice import Mention
from venuecrawler.extract.document import bucket, distance
from venuecrawler.extract.fields.context import MAX_MENTIONS, Context
from venuecrawler.extract.folding import key
from venuecrawler.extract.places import Place

_WELL_KNOWN = 50
_NAME_BEFORE = re.compile(r"\b[A-Z][^\W\d]+[ -]$")
_HELD_IN = re.compile(
    r"\b(?:held|place|hosted|realizad[oa]|sediad[oa]|venue|location|where)\b[^.\n]*\n{0,2}\Z"
)
_COMPOUND = re.compile(r"-[^\W\d]")
_YEAR_AFTER = re.compile(r" \((\d{4})\)")
_NAME_AFTER = re.compile(r"[ -][A-Z][a-z]")


def place_mentions(context: Context) -> list[Mention[Place]]:
    document = context.document
    places = [place for place in context.places if _is_plausible(context, place)][:MAX_MENTIONS]
    keys = [key(place.city) if place.city else place.country for place in places]
    counts = Counter(keys)
    qualified = {k for k, place in zip(keys, places, strict=True) if place.basis != "town"}
    spans = [place.span for place in places]
    other_dates = [d.span for d in context.dates if document.which_year(d.start.year) == "other"]
    mentions = []
    for index, (name, place) in enumerate(zip(keys, places, strict=True)):
        neighbours = len(set(keys[max(0, index - 3) : index + 4]))
        clues = [
            "any",
            *document.clues(place.span),
            *context.name_clues(place.span),
            *_kind(place),
            f"written {bucket(counts[name], 2, 3, 5)} times",
            f"our dates within {bucket(distance(context.date_spans, place.span), 6, 30, 80, 250)}",
            f"next place within {bucket(distance(spans[:index] + spans[index + 1 :], place.span), 6, 60)}",
            f"among {bucket(neighbours, 2, 3, 5)} places",
        ]
        if distance(other_dates, place.span) < 12:
            clues.append("beside another year's dates")
        if _NAME_BEFORE.search(document.text, max(0, place.span[0] - 20), place.span[0]):
            clues.append("ends a longer name")
        if place.basis == "town" and _NAME_AFTER.match(document.text, place.span[1]):
            clues.append("starts a longer name")
        if _HELD_IN.search(document.folded, max(0, place.span[0] - 90), place.span[0]):
            clues.append("after 'held in'")
        if name in qualified and place.city:
            clues.append("country given somewhere")
        if name and name.lower().replace(" ", "") in document.url.lower():
            clues.append("in the address")
        mentions.append(Mention(place, name, place.span, clues))
    return mentions


def _is_plausible(context: Context, place: Place) -> bool:
    """Many small towns share a name with a person or a thing, so a bare name needs support."""
    year = _YEAR_AFTER.match(context.document.text, place.span[1])
    if year and context.document.which_year(int(year[1])) == "other":
        return False
    if context.is_of_other_edition(place.span):
        return False
    is_our_name = not distance(context.own_names, (place.span[0] + 1, place.span[0] + 2))
    is_compound = _COMPOUND.match(context.document.text, place.span[1])
    if place.basis == "town" and (
        is_our_name or is_compound or (place.city or "").lower() == (context.acronym or "").lower()
    ):
        return False
    if place.basis != "town" or (
        place.town and place.town.is_main_name and place.town.size >= _WELL_KNOWN
    ):
        return True
    before = context.document.folded[max(0, place.span[0] - 4) : place.span[0]]
    return before in (" in ", " em ", " en ") or distance(context.date_spans, place.span) < 6


def _kind(place: Place) -> Iterator[str]:
    if place.city is None:
        yield f"{place.basis} alone"
    elif place.town is None:
        yield "unlisted town"
    else:
        yield f"listed town with {place.basis}" if place.basis != "town" else "bare town"
        if place.basis == "town":
            yield f"bare town of size {bucket(place.town.size, 45, 53, 58)}"
            if not place.town.is_main_name:
                yield "bare town by another name"
