"""The parts of a title, and the one comparison of two titles."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from venuecrawler.names.folding import fold
from venuecrawler.names.roots import is_short_for, root, singular
from venuecrawler.names.vocabulary import (
    ABBREVIATED_KINDS,
    FILLER,
    KINDS,
    QUALIFIERS,
    REGIONS,
    UNSPACED_EVENT_WORDS,
    Kind,
    is_sponsor,
)

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_UNSPACED_EVENT = "|".join(sorted(UNSPACED_EVENT_WORDS, key=lambda word: (-len(word), word)))
_UNSPACED_NUMBER = r"[第제] ?[\d一二三四五六七八九十]{1,4} ?[届屆回次회]"
#: A word of folded text. In Chinese, Japanese and Korean, each character counts as one.
TOKEN = re.compile(rf"[^\W_{_UNSPACED}]+|{_UNSPACED_NUMBER}|{_UNSPACED_EVENT}|[{_UNSPACED}]")
_NUMBER = re.compile(rf"\d+(?:st|nd|rd|th|[aoe]|eme)?|{_UNSPACED_NUMBER}")
_SOCIETY = re.compile(r"(?<=ieee )computer society\b")
_CUT_WORD = re.compile(r"[a-z]{2}\.(?:\s|$)")


class Likeness(IntEnum):
    """How alike two titles are. Levels compare: `likeness >= Likeness.REWORDED`."""

    #: Half or fewer of the longer subject's words are shared, and neither holds the other.
    DIFFERENT = 0
    #: Most words are shared, but each subject has a word that the other lacks.
    OVERLAPPING = 1
    #: One subject is the other with more words, or with a region.
    EXTENDED = 2
    #: One subject, but a workshop and a conference, or a journal and a meeting.
    OTHER_KIND = 3
    #: The same words in another order, form or language, or abbreviated.
    REWORDED = 4
    #: Only case, marks, plurals, spelling, numbers, sponsors, filler and qualifiers differ.
    SAME = 5


class TitleParts(NamedTuple):
    #: The words that say what the venue is about, and its region, in the singular.
    subject: tuple[str, ...]
    kinds: frozenset[Kind]
    sponsors: frozenset[str]
    is_abbreviated: bool


class Comparison(NamedTuple):
    """The level, and the subject words behind it."""

    likeness: Likeness
    shared: tuple[str, ...]
    only_first: tuple[str, ...]
    only_second: tuple[str, ...]

    @property
    def overlap(self) -> float:
        """The share of all the subject words that both titles have."""
        return len(self.shared) / max(len(self.shared + self.only_first + self.only_second), 1)


@lru_cache(maxsize=65536)
def is_subject_word(word: str) -> bool:
    """Whether a folded word tells one venue from another of its kind."""
    is_plain = word in FILLER or word in QUALIFIERS or word in KINDS
    return not (is_plain or is_sponsor(word) or _NUMBER.fullmatch(word))


@lru_cache(maxsize=65536)
def term(word: str) -> str:
    """Return the form in which a folded word is looked for in text; "" for no subject word."""
    return (REGIONS.get(word) or root(word)) if is_subject_word(word) else ""


def terms(folded: str) -> list[str]:
    """Return the subject words of folded text in order, each as `term` gives it."""
    return list(filter(None, map(term, TOKEN.findall(folded))))


@lru_cache(maxsize=16384)
def title_parts(title: str) -> TitleParts:
    """Split a title into its subject, its kinds of venue and its sponsors."""
    folded = _SOCIETY.sub("", fold(title))
    tokens = TOKEN.findall(folded)
    sponsors = [word for word in tokens if is_sponsor(word)]
    # In "AAAI Conference" the sponsor is all the subject that there is.
    subject = [singular(word) for word in tokens if is_subject_word(word)] or sponsors
    return TitleParts(
        tuple(subject),
        frozenset(KINDS[word] for word in tokens if word in KINDS),
        frozenset(sponsors),
        bool(_CUT_WORD.search(folded)) or not ABBREVIATED_KINDS.isdisjoint(tokens),
    )


def title_key(title: str) -> str:
    """Return a key for indexing, equal for titles that are the `SAME` and state the same kind."""
    parts = title_parts(title)
    return " ".join(["".join(parts.subject), *sorted(parts.kinds)])


def same_title(one: str, other: str) -> bool:
    """Whether two titles are one name, however each is spelt, abbreviated or translated."""
    return compare_titles(one, other).likeness >= Likeness.REWORDED


@lru_cache(maxsize=16384)
def compare_titles(one: str, other: str) -> Comparison:
    """Return how alike two titles are. A title may leave out its kind of venue."""
    first, second = title_parts(one), title_parts(other)
    is_same = "".join(first.subject) == "".join(second.subject)
    shared, only_first, only_second = (first.subject, (), ()) if is_same else _pair(first, second)
    if not shared:
        likeness = Likeness.SAME if fold(one) == fold(other) else Likeness.DIFFERENT
    elif only_first and only_second:
        is_most = len(shared) > max(len(only_first), len(only_second))
        likeness = Likeness.OVERLAPPING if is_most else Likeness.DIFFERENT
    elif only_first or only_second:
        likeness = Likeness.EXTENDED
    elif not (first.kinds <= second.kinds or second.kinds <= first.kinds):
        likeness = Likeness.OTHER_KIND
    else:
        likeness = Likeness.SAME if is_same else Likeness.REWORDED
    return Comparison(likeness, shared, only_first, only_second)


def _pair(first: TitleParts, second: TitleParts) -> tuple[tuple[str, ...], ...]:
    """Return the first's words that the second has, the first's others, and the second's."""
    ours, theirs = _joined(first.subject, second.subject), _joined(second.subject, first.subject)
    pairs = [
        (a, b)
        for a in ours
        for b in theirs
        if (REGIONS.get(a) or root(a)) == (REGIONS.get(b) or root(b))
        or (first.is_abbreviated and is_short_for(a, b))
        or (second.is_abbreviated and is_short_for(b, a))
    ]
    ours_paired, theirs_paired = {a for a, _ in pairs}, {b for _, b in pairs}
    return (
        tuple(word for word in ours if word in ours_paired),
        tuple(word for word in ours if word not in ours_paired),
        tuple(word for word in theirs if word not in theirs_paired),
    )


def _joined(subject: tuple[str, ...], other: tuple[str, ...]) -> list[str]:
    """Return the distinct words, with `multi agent` as one where the other has `multiagent`.

    Two words likewise become their initials where the other has those: `ai`.
    """
    joined: list[str] = []
    for word in subject:
        if joined and joined[-1] + word in other:
            joined[-1] += word
        elif joined and word not in other and joined[-1][0] + word[0] in set(other) - set(subject):
            joined[-1] = joined[-1][0] + word[0]
        else:
            joined.append(word)
    return list(dict.fromkeys(joined))
