"""Invented words, a few of them common and most of them rare, as in real text."""

import random
from itertools import accumulate

_dice = random.Random(0)
_SYLLABLES = [consonant + vowel for consonant in "bcdfgklmnprstv" for vowel in "aeiou"]
WORDS = ["".join(_dice.choices(_SYLLABLES, k=_dice.randint(2, 4))) for _ in range(8000)]
_WEIGHTS = list(accumulate(1 / (rank + 20) for rank in range(len(WORDS))))


def phrase(dice, shortest, longest):
    return " ".join(dice.choices(WORDS, cum_weights=_WEIGHTS, k=dice.randint(shortest, longest)))
