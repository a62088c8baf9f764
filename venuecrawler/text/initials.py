"""Whether an acronym comes from a title."""

from rapidfuzz.distance import LCSseq

from venuecrawler.text.folding import words


def abbreviates(acronym: str, title: str) -> bool:
    capitals = "".join(filter(str.isupper, acronym)).lower()
    initials = "".join(word[0] for word in words(title))
    return len(capitals) > 1 and LCSseq.similarity(capitals, initials) >= 0.75 * len(capitals)
