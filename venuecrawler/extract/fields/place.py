"""Mentions that could be where the edition was held."""

from collections import Counter
from collections.abc import Iterator

from venuecrawler.extract.choice import Mention
from venuecrawler.extract.document import bucket, distance
from venuecrawler.extract.fields.context import MAX_MENTIONS, Context
from venuecrawler.extract.folding import key
from venuecrawler.extract.places import Place

_WELL_KNOWN = 50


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
        if name in qualified and place.city:
            clues.append("country given somewhere")
        if name and name.lower().replace(" ", "") in document.url.lower():
            clues.append("in the address")
        if context.is_online:
            clues.append("online edition")
        mentions.append(Mention(place, name, place.span, clues))
    return mentions


def _is_plausible(context: Context, place: Place) -> bool:
    """Many small towns share a name with a person or a thing, so a bare name needs support."""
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
