"""Journals by their standard abbreviations, as in `N Engl J Med`, and by their initials."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from venuecrawler.citations.vocabulary import is_contraction
from venuecrawler.names.folding import words
from venuecrawler.names.vocabulary import FILLER, SPONSORS

T = TypeVar("T")

_FEWEST_INITIALS = 3


class Abbreviations(Generic[T]):
    """Finds the titles that a string gives word by word, each word whole or shortened."""

    def __init__(self, titles: Iterable[tuple[str, T]]) -> None:
        self._by_initials: dict[str, list[tuple[tuple[str, ...], T]]] = {}
        for title, value in titles:
            *start, last = words(title) or [""]
            # The last word may be a section's letter, such as "A".
            whole = (*(word for word in start if word not in FILLER), last)
            self._by_initials.setdefault(_initials(whole), []).append((whole, value))

    def word_by_word(self, text: str) -> list[T]:
        """Return the values of the titles that the text abbreviates."""
        typed = [word for word in words(text) if len(word) == 1 or word not in FILLER]
        if len(typed) == 1 and text.isupper():
            return []
        titles = self._by_initials.get(_initials(typed), ())
        return [value for whole, value in titles if all(map(_stands_for, typed, whole))]

    def by_initials(self, text: str) -> list[T]:
        """Return the values of the titles whose initials the text is, as `BMJ` or `IEEE TIP`."""
        *sponsors, initials = words(text) or [""]
        if len(initials) < _FEWEST_INITIALS or not SPONSORS.issuperset(sponsors):
            return []
        titles = self._by_initials.get(_initials([*sponsors, *initials]), ())
        return [value for whole, value in titles if list(whole[: len(sponsors)]) == sponsors]


def _initials(title: Iterable[str]) -> str:
    return "".join([word[:1] for word in title])


def _stands_for(short: str, word: str) -> bool:
    """`Computer` is no abbreviation of `Computers`, which is another journal."""
    is_shorter = len(short) + 1 < len(word) and (
        word.startswith(short) or is_contraction(short, word)
    )
    return short == word or is_shorter
