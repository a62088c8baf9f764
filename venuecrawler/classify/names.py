"""Finding a venue's names in text that spells them its own way."""

import re
from collections import Counter
from functools import lru_cache

from venuecrawler.names.folding import fold
from venuecrawler.names.titles import TOKEN, Likeness, compare_titles, term
from venuecrawler.names.vocabulary import EVENT_WORDS, SPONSORS
from venuecrawler.names.years import expand_year

MAX_NAMES = 12
LONG_ACRONYM = 5
MAX_TITLE_WORDS = 30
GOOD_COVERAGE = 0.75
EVENT = "<event>"
SPONSOR = re.compile(rf"^(?:{'|'.join(SPONSORS)})[ /-]+")
DIGITS = re.compile(r"\d+(?:(?:st|nd|rd|th)\b)?")
CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")


def stems(folded: str) -> list[str]:
    """Return the telling words. Series turn from workshop to conference, so those are one."""
    return list(filter(None, map(_stem, TOKEN.findall(DIGITS.sub(" ", folded)))))


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    return EVENT if word in EVENT_WORDS else term(word)


class Names:
    def __init__(self, acronyms: tuple[str, ...], titles: tuple[str, ...]) -> None:
        self.acronyms, self.titles = acronyms, titles
        spellings = {
            SPONSOR.sub("", fold(CAMEL.sub(" ", acronym[:40]))) for acronym in acronyms[:MAX_NAMES]
        }
        parts = filter(None, (re.findall(r"[^\W\d_]+|\d+", each) for each in sorted(spellings)))
        patterns = [r"[\W_]{0,3}".join(each) for each in parts]
        acronym = f"(?:ieee|acm)?(?:{'|'.join(patterns) or '(?!)'})"
        self._acronym = re.compile(rf"(?<![a-z])(?:{acronym})(?![a-z])")
        self._dated = re.compile(
            rf"(?<![a-z])(?:{acronym})[ '`_-]{{0,3}}((?:19|20)?\d\d)(?![\da-z]|\.\d)"
        )
        # Hosts run words together (`xcworkshop.org`); two letters would match by chance.
        glued = "|".join(each for each in patterns if len(each) > 2) or "(?!)"
        self._glued = re.compile(rf"(?<![a-z])(?:{glued})|(?:{glued})(?![a-z])")
        stemmed = (frozenset(stems(fold(title))[:MAX_TITLE_WORDS]) for title in titles[:MAX_NAMES])
        self._titles = [title for title in dict.fromkeys(stemmed) if title - {EVENT}]

    def has_acronym(self, folded: str) -> bool:
        return bool(self._acronym.search(folded))

    def expansion(self, folded: str) -> str | None:
        """The words before a bracketed acronym, which presumably spell it out."""
        for found in self._acronym.finditer(folded):
            before = folded[max(found.start() - 80, 0) : found.start()].rpartition("\n")[2]
            if before.endswith("(") and len(before.split()) > 3:
                return before
        return None

    def is_title(self, title: str) -> bool:
        """Word for word and in order, down to the kind of event."""
        return any(compare_titles(title, own).likeness is Likeness.SAME for own in self.titles)

    def has_long_acronym(self, folded: str) -> bool:
        """Short acronyms have namesakes; long ones seldom do."""
        return any(len(found) >= LONG_ACRONYM for found in self._acronym.findall(folded))

    def surplus(self, words: list[str]) -> float:
        """The share of these stems that no title has."""
        strange = [word for word in words if not any(word in title for title in self._titles)]
        return sum(word != EVENT for word in strange) / max(len(words), 1)

    def without_acronyms(self, folded: str) -> str:
        return self._acronym.sub(" ", folded)

    def in_address(self, url: str) -> bool:
        url = url.lower().partition("://")[2]
        return self.has_acronym(url) or bool(self._glued.search(url))

    def dated(self, folded: str) -> list[int]:
        """The years that stand beside an acronym, as in `XC'19`, in order."""
        return list(map(expand_year, self._dated.findall(folded)))

    def coverage(self, words: list[str]) -> float:
        """The largest share of one title's stems that stand together among these."""
        return max((_coverage(title, words) for title in self._titles), default=0.0)

    def mentioned(self, folded: str) -> bool:
        return self.has_acronym(folded) or self.coverage(stems(folded)) >= GOOD_COVERAGE


@lru_cache(maxsize=1024)
def names_of(acronyms: tuple[str, ...], titles: tuple[str, ...]) -> Names:
    return Names(acronyms, titles)


def _coverage(title: frozenset[str], words: list[str]) -> float:
    found = [(place, word) for place, word in enumerate(words) if word in title]
    window: Counter[str] = Counter()
    best = start = 0
    for place, word in found:
        window[word] += 1
        while found[start][0] < place - len(title) - 2:
            oldest = found[start][1]
            window[oldest] -= 1
            if not window[oldest]:
                del window[oldest]
            start += 1
        best = max(best, len(window))
        if best == len(title):
            break
    return best / len(title) if best > 1 or len(title) == 1 else 0.0
