"""When two words of a name are the same word."""

import re
from functools import cache, lru_cache
from pathlib import Path

# A short word keeps the endings that would make it another: "graphic" is not "graph".
_ENDING = re.compile(
    r"(?<=.{5})(?:ational|acional|acionai|ation|acione|acion|acao|acoe|azione|ing|ed|er|ion|ive"
    r"|iv[oa]|ity|idade|idad|ite|i[ae]|[aeoy])$|(?<=.{6})(?:ical|ic[oa]?|ique|al)$"
)
_SPELLINGS = (("isation", "ization"), ("ised", "ized"), ("elling", "eling"), ("iour", "ior"))


@lru_cache(maxsize=65536)
def singular(word: str) -> str:
    """Return a folded word in the singular and in American spelling."""
    if len(word) > 3 and word[-1] == "s" and word[-2] != "s":
        word = word[:-3] + "y" if word.endswith("ies") else word[:-1]
    for british, american in _SPELLINGS:
        word = word.replace(british, american)
    return word


def english(word: str) -> str:
    """Return a folded word in the singular, and in English if it is a common word of names."""
    word = singular(word)
    return _translations().get(word, word)


@lru_cache(maxsize=65536)
def root(word: str) -> str:
    """Return what a folded word shares with its other forms: `computing`, `computacao`."""
    return _ENDING.sub("", english(word), count=1)


def is_short_for(short: str, word: str) -> bool:
    """Whether a word is cut to its start, as `comput`, or to its consonants, as `mgmt`."""
    if len(short) < 2 or len(short) >= len(word):
        return False
    if word.startswith(short):
        return True
    letters = iter(word)
    is_contracted = (short[0], short[-1]) == (word[0], word[-1]) and len(short) <= len(word) // 2
    return is_contracted and all(letter in letters for letter in short)


@cache
def _translations() -> dict[str, str]:
    lines = Path(__file__).with_name("translations.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return {word: singular(row[0]) for row in rows for word in row[1:]}
