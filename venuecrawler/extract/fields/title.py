"""Mentions that could be the edition's title."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from venuecrawler.extract.choice import Mention
from venuecrawler.extract.document import Span, bucket, distance
from venuecrawler.extract.fields.context import Context, overlap, subject
from venuecrawler.extract.fields.phrases import listed_titles, prominent_phrases
from venuecrawler.extract.tables import CONNECTORS, MODIFIERS
from venuecrawler.extract.titles import Title
from venuecrawler.names.acronyms import abbreviates
from venuecrawler.names.folding import squeeze, words
from venuecrawler.names.titles import title_parts
from venuecrawler.names.vocabulary import EVENT_WORDS, is_sponsor

_UNSAID = frozenset(["the", "annual", "and"])
_UNANCHORED = ("phrase", "listing")
_YEAR_AFTER = re.compile(r"[ ,'’-]{1,3}(?:19|20)?\d\d\b| \(")
_NUMBER_BEFORE = re.compile(r"\d\S{0,2} \Z")
_FORMERLY = re.compile(r"(?:formerly|previously)(?: known as| called|,)?(?: the)? \Z")
_BEFORE_PLACE = re.compile(r"[,\n–-] ?(?:in )?\Z")


@lru_cache(maxsize=1024)
def wording(title: str) -> str:
    """Return a key that is equal where the page would be quoted alike, sponsors and marks aside."""
    return "".join(word for word in words(title) if word not in _UNSAID and not is_sponsor(word))


def title_mentions(context: Context) -> list[Mention[str]]:
    """Return each way to read each title on the page."""
    titles = _candidates(context)
    usage = _Usage(context, titles)
    mentions = []
    for title in titles:
        clues = [*context.document.clues(title.span), *usage.clues(title), *_form(title)]
        clues += _acronym_clues(context, title)
        mentions.append(Mention(title.text, wording(title.text), title.span, clues))
    return mentions


def _candidates(context: Context) -> list[Title]:
    by_span = {
        title.span: title for title in (*listed_titles(context), *prominent_phrases(context))
    }
    by_span |= {title.span: title for readings in context.titles for title in readings}
    towns = [place.span for place in context.places if place.city]
    acronym = squeeze(context.acronym or "")
    titles = (
        t
        for t in by_span.values()
        if subject(t.text) and squeeze(t.text.rpartition(", ")[2]) != acronym
    )
    titles = (t for t in titles if t.opening != "phrase" or _is_vouched_for(context, t))
    return [title for title in titles if not _ends_in_place(context, title, towns)]


def _is_vouched_for(context: Context, phrase: Title) -> bool:
    """Whether something tells a prominent phrase from a slogan or a headline."""
    text, acronym = phrase.text, context.acronym or ""
    if acronym and squeeze(text).endswith(squeeze(acronym)):
        return False  # "Presenting QZ"
    is_dated = _YEAR_AFTER.match(context.document.text, phrase.span[1])
    is_listed = any(overlap(text, known) for known in context.known_titles)
    is_numbered = context.document.before(_NUMBER_BEFORE, phrase.span[0], 8)
    return bool(is_dated or is_listed or is_numbered or abbreviates(acronym, text))


class _Usage:
    """How the page as a whole and the user's list use each title."""

    def __init__(self, context: Context, titles: list[Title]) -> None:
        self._context = context
        self._listed = {wording(title) for title in context.known_titles}
        self._page_title = context.document.text.partition("\n")[0]
        self._grown = [readings[0].span for readings in context.titles]
        self._with_event_word = {subject(t.text) for t in titles if t.opening not in _UNANCHORED}
        self._hosts = {subject(t.text) for t in titles if context.is_hosting(t.span[0])}
        self._sources: dict[str, list[str]] = defaultdict(list)
        self._starts: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for title in titles:
            self._sources[wording(title.text)].append(context.document.source(title.span[0]))
            self._starts[subject(title.text)].add(title.span[0])

    def clues(self, title: Title) -> Iterator[str]:
        key, stems, (start, end) = wording(title.text), subject(title.text), title.span
        yield from self._listing(key, title.text)
        yield f"written: {bucket(len(self._sources[key]), 2, 3)}"
        yield f"subject written: {bucket(len(self._starts[stems]), 2, 3)}"
        yield f"like the page title: {bucket(overlap(title.text, self._page_title), 20, 60)}"
        if key in self._listed and self._with_event_word <= {stems}:
            yield "listed, and no other event is named"
        if stems in self._hosts:
            yield "named as a host"
        if len(set(self._sources[key])) > 1:
            yield "in several parts of the page"
        if title.opening in _UNANCHORED and stems in self._with_event_word:
            yield "also written with an event word"
        if self._grown and start == self._grown[0][0]:
            yield "first event on the page"
        if any(s != title.span and s[0] <= start and end <= s[1] for s in self._grown):
            yield "part of a longer title"

    def _listing(self, key: str, title: str) -> Iterator[str]:
        if key in self._listed:
            yield "listed"
            return
        yield f"like the listed: {self._context.listing(title)}"
        if not self._listed.isdisjoint(self._sources):
            yield "a listed one is on the page"


def _ends_in_place(context: Context, title: Title, places: list[Span]) -> bool:
    start, end = title.span
    return any(
        start <= first < end <= last
        and (start == first or _BEFORE_PLACE.search(context.document.text, start, first))
        for first, last in places
    )


def _form(title: Title) -> Iterator[str]:
    yield f"opens at: {title.opening}"
    yield f"closes at: {title.closing}"
    yield from (f"runs past: {end}" for end in title.crossed)
    yield f"subject words: {bucket(len(subject(title.text)), 2, 3, 7, 10)}"
    parts = words(title.text)
    if not title_parts(title.text).kinds:
        yield "no event word"
    elif parts[-1] in EVENT_WORDS or title.closing == "event":
        yield "event word last"
    if not MODIFIERS.isdisjoint(parts):
        yield "has a modifier"
    lower = [word for word in title.text.split() if word.islower() and word not in CONNECTORS]
    yield f"words in lower case: {bucket(len(lower), 1, 2, 4)}"


def _acronym_clues(context: Context, title: Title) -> Iterator[str]:
    yield f"acronym within: {bucket(distance(context.own_names, title.span), 1, 4, 16, 60)}"
    if context.acronym:
        if squeeze(context.acronym) in map(squeeze, title.text.split()):
            yield "holds the acronym" if len(title.text.split()) > 2 else "acronym and event word"
        elif abbreviates(context.acronym, title.text):
            yield "spells the acronym"
            initials = "".join(word[0] for word in words(title.text) if word not in CONNECTORS)
            if initials.endswith(squeeze(context.acronym)):
                yield "its initials are the acronym"
    if context.document.before(_FORMERLY, title.span[0], 40):
        yield "named as a former name"
    if distance(context.other_names, title.span) < 3:
        yield "beside another acronym"
