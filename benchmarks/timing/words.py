"""Invented words, a few of them common and most of them rare, as in real text."""

import random
from itertools import accumulate

_dice = random.Random(0)
_SYLLABLES = [consonant + vowel for consonant in "bcdfgklmnprstv" for vowel in "aeiou"]
WORDS = ["".join(_dice.choices(_SYLLABLES, k=_dice.randint(2, 4))) for _ in range(8000)]
_WEIGHTS = list(accumulate(1 / (rank + 20) for rank in range(len(WORDS))))


def phrase(dice, shortest, longest):
    return " ".join(dice.choices(WORDS, cum_weights=_WEIGHTS, k=dice.randint(shortest, longest)))


def list_of_papers(count, seed=0):
    """A programme's page, with a linked title and linked authors in each row."""
    dice, rows = random.Random(seed), []
    for number in range(count):
        title = f"Learning {phrase(dice, 1, 2)} for Efficient {phrase(dice, 1, 2)} Systems".title()
        names = (phrase(dice, 2, 2).title() for _ in range(dice.randint(1, 6)))
        authors = ", ".join(f'<a href="/people/{number}">{name}</a>' for name in names)
        rows.append(
            f'<tr><td>10:30</td><td><a href="/papers/{number}"><b>{title}</b></a>'
            f'<div class="authors">{authors}</div></td></tr>'
        )
    return f"<title>Program</title><h1>Accepted papers</h1><table>{''.join(rows)}</table>"
