"""What an acronym is, when two are the same, and whether one comes from a title."""

import re
from functools import lru_cache

from rapidfuzz.distance import LCSseq

from venuecrawler.names.folding import words
from venuecrawler.names.vocabulary import SPONSORS, is_sponsor

LONGEST_WORD = 20
LONGEST_PAIR = 12
#: Acronyms take a letter or so from inside a word, so not every capital is an initial.
SHARE_OF_INITIALS = 0.75
_LEADING_SPONSOR = re.compile(rf"^(?:{'|'.join(sorted(SPONSORS, reverse=True))})(?=[a-z]{{2}})")


@lru_cache(maxsize=8192)
def has_acronym_shape(word: str) -> bool:
    """Whether a word's capitals mark it out in running text: `ICFP` and `CoNLL`, not `Euro-Par`."""
    return any(part[1:] != part[1:].lower() for part in word.split("-"))


def is_acronym(name: str) -> bool:
    """Whether a whole name is a short one, and no title: `ICFP`, `Interspeech`, `ECML PKDD`."""
    parts = name.split()
    if len(parts) == 1:
        return len(name) <= LONGEST_WORD
    return len(parts) == 2 and len(name) <= LONGEST_PAIR and any(map(has_acronym_shape, parts))


@lru_cache(maxsize=16384)
def acronym_key(acronym: str) -> str:
    """Return what the spellings of an acronym share: `IEEE VR`, `IEEEVR` and `vr` give `vr`."""
    parts = words(acronym)
    own = [part for part in parts if not is_sponsor(part)] or parts[-1:]
    key = "".join(own)
    return key if is_sponsor(key) else _LEADING_SPONSOR.sub("", key)


def same_acronym(one: str, other: str) -> bool:
    """Whether two acronyms differ only in case, spaces, marks and sponsors."""
    return acronym_key(one) == acronym_key(other)


def abbreviates(acronym: str, title: str) -> bool:
    """Whether most of an acronym's capitals are a title's initials, in order."""
    capitals = "".join(filter(str.isupper, acronym)).lower()
    initials = "".join(word[0] for word in words(title))
    shared = LCSseq.similarity(capitals, initials)
    return len(capitals) > 1 and shared >= SHARE_OF_INITIALS * len(capitals)
