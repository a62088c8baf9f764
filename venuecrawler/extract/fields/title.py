"""Mentions that could be the edition's title."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from venuecrawler.extract.acronyms import is_sponsor
from venuecrawler.extract.choice import Mention
from venuecrawler.extract.document import Span, bucket, distance
from venuecrawler.extract.fields.context import Context, overlap, subject
from venuecrawler.extract.fields.phrases import listed_titles, prominent_phrases
from venuecrawler.extract.tables import EVENTS, MODIFIERS
from venuecrawler.extract.titles import Title
from venuecrawler.names.acronyms import abbreviates
from venuecrawler.names.folding import squeeze, words

_FILLER = frozenset(["the", "annual", "and"])
_UNANCHORED = ("phrase", "listing")
_BEFORE_PLACE = re.compile(r"[,\n–-] ?(?:in )?\Z")


@lru_cache(maxsize=1024)
def title_key(title: str) -> str:
    """Equal for titles that differ only in sponsors, filler and punctuation."""
    return "".join(word for word in words(title) if word not in _FILLER and not is_sponsor(word))


def title_mentions(context: Context) -> list[Mention[str]]:
    titles = _candidates(context)
    usage = _Usage(context, titles)
    mentions = []
    for title in titles:
        clues = [*context.document.clues(title.span), *usage.clues(title), *_form(title)]
        clues += _acronym_clues(context, title)
        mentions.append(Mention(title.text, title_key(title.text), title.span, clues))
    return mentions


def _candidates(context: Context) -> list[Title]:
    by_span = {
        title.span: title for title in (*listed_titles(context), *prominent_phrases(context))
    }
    by_span |= {title.span: title for readings in context.titles for title in readings}
    towns = [place.span for place in context.places if place.city]
    return [
        t for t in by_span.values() if subject(t.text) and not _ends_in_place(context, t, towns)
    ]


class _Usage:
    """How the page as a whole and the user's list use each title."""

    def __init__(self, context: Context, titles: list[Title]) -> None:
        self._context = context
        self._listed = {title_key(title) for title in context.known_titles}
        self._page_title = subject(context.document.text.partition("\n")[0])
        self._grown = [readings[0].span for readings in context.titles]
        self._with_event_word = {subject(t.text) for t in titles if t.opening not in _UNANCHORED}
        self._sources: dict[str, list[str]] = defaultdict(list)
        self._starts: dict[frozenset[str], set[int]] = defaultdict(set)
        for title in titles:
            self._sources[title_key(title.text)].append(context.document.source(title.span[0]))
            self._starts[subject(title.text)].add(title.span[0])

    def clues(self, title: Title) -> Iterator[str]:
        key, stems, (start, end) = title_key(title.text), subject(title.text), title.span
        yield from self._listing(key, stems)
        yield f"written {bucket(len(self._sources[key]), 2, 3)} times"
        yield f"subject written {bucket(len(self._starts[stems]), 2, 3)} times"
        yield f"like the page title {bucket(overlap(stems, self._page_title), 0.2, 0.6)}"
        if len(set(self._sources[key])) > 1:
            yield "in several parts of the page"
        if title.opening in _UNANCHORED and stems in self._with_event_word:
            yield "also written with an event word"
        if self._grown and start == self._grown[0][0]:
            yield "first event on the page"
        if any(s != title.span and s[0] <= start and end <= s[1] for s in self._grown):
            yield "part of a longer title"

    def _listing(self, key: str, stems: frozenset[str]) -> Iterator[str]:
        if not self._listed:
            yield "none listed"
        elif key in self._listed:
            yield "listed"
        else:
            yield f"like the listed {bucket(self._context.likeness(stems), 0.2, 0.5, 0.75, 1)}"
            if not self._listed.isdisjoint(self._sources):
                yield "a listed one is on the page"


def _ends_in_place(context: Context, title: Title, places: list[Span]) -> bool:
    start, end = title.span
    return any(
        start < first < end <= last and _BEFORE_PLACE.search(context.document.text, start, first)
        for first, last in places
    )


def _form(title: Title) -> Iterator[str]:
    yield f"opens at {title.opening}"
    yield f"closes at {title.closing}"
    yield from (f"runs past {end}" for end in title.crossed)
    yield f"subject of {bucket(len(subject(title.text)), 2, 3, 7, 10)} words"
    parts = words(title.text)
    if EVENTS.isdisjoint(parts):
        yield "no event word"
    elif parts[-1] in EVENTS:
        yield "event word last"
    if not MODIFIERS.isdisjoint(parts):
        yield "has a modifier"
    if title.text.islower():
        yield "lower case"


def _acronym_clues(context: Context, title: Title) -> Iterator[str]:
    yield f"acronym within {bucket(distance(context.own_names, title.span), 1, 4, 16, 60)}"
    if context.acronym:
        if squeeze(context.acronym) in map(squeeze, title.text.split()):
            yield "holds the acronym" if len(title.text.split()) > 2 else "acronym and event word"
        elif abbreviates(context.acronym, title.text):
            yield "spells the acronym"
    if context.is_hosting(title.span[0]):
        yield "named as a host"
    if distance(context.other_names, title.span) < 3:
        yield "beside another acronym"
