"""Match a citation with the help of its other fields."""

from functools import lru_cache

from venuecrawler.citations.candidates import Match
from venuecrawler.citations.matcher import Matcher
from venuecrawler.citations.readers.entries import Cited

_SHORT_TITLE = 3


class EntryMatcher:
    def __init__(self, matcher: Matcher) -> None:
        self._match = lru_cache(maxsize=100_000)(matcher.match)

    def match(self, cited: Cited) -> Match:
        # A book with a short title, like a journal, is a meeting's only if the title says so.
        is_short_book = cited.kind == "book" and len(cited.text.split()) <= _SHORT_TITLE
        is_periodical = (cited.kind == "periodical" or is_short_book) if cited.kind else None
        text = cited.text
        if cited.acronym and self._match(cited.acronym).venue:
            text = f"{text} ({cited.acronym} '{(cited.year or 0) % 100:02})"
        found = self._match(text, cited.year, is_periodical)
        if cited.kind == "book" and found.venue and found.venue.is_periodical:
            return Match(None, 0.0)
        return found
