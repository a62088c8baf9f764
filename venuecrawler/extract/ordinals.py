"""Ordinal numbers in digits, words and Roman numerals."""

import re
from functools import lru_cache
from typing import NamedTuple

from venuecrawler.extract.tables import WORDS, any_of
from venuecrawler.names.folding import fold

_TABLE = {name: fold(words).split() for name, words in WORDS["ordinals"].items()}
_ENDINGS = {"en": [""], "pt": ["o", "a"], "es": ["o", "a", "as"], "fr": ["", "e", "s", "es"]}
_ENDINGS |= {"de": ["e", "er", "es", "en"], "it": ["o", "a"], "ru": "ая ыи ои ии ья ое".split()}
_TENS = {word: 10 * n for n, word in enumerate(_TABLE["tens"], 2)}
_ROMANCE_TENS = {w + end: 10 * n for n, w in enumerate(_TABLE["romance_tens"], 1) for end in "oa"}
_SPELLED = {
    **{
        stem + ending: number
        for language, endings in _ENDINGS.items()
        for number, stem in enumerate(_TABLE[language], 1)
        for ending in endings
    },
    **{word[:-1] + "ieth": number for word, number in _TENS.items()},
    **_ROMANCE_TENS,
    "inaugural": 1,
    "primer": 1,
    "tercer": 3,
}
# In English these are praise and a first showing.
del _SPELLED["premier"], _SPELLED["premiere"]
_OTHER_TENS = {w: 10 * n for key in ("fr_tens", "ru_tens") for n, w in enumerate(_TABLE[key], 2)}
_PREFIXES = _TENS | _ROMANCE_TENS | _OTHER_TENS
_DIGITS = re.compile(
    r"(\d{1,3}) ?(?:[-']?(?:st|nd|rd|th)|e|er|ere|i?emes?|\.?[oa°]|-[аоы]?[яие]|\.)"
)
# "第十二届", "第12回", "제12회".
_UNSPACED = re.compile(
    r"(?!第一次)[第제] ?(\d{1,3}|[一二三四五六七八九十]{1,3}) ?[届屆回次회차]|首[届屆]"
)
_CHINESE_DIGITS = "一二三四五六七八九"
_ROMAN = re.compile(r"(XL|L?X{0,3})(IX|IV|V?I{0,3})(?:th)?")
_ROMAN_TENS = ["", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX"]
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_CANDIDATE = re.compile(
    r"(?<![\w.:/])(?:\d{1,3}(?:[ ']?(?:st|nd|rd|th)\b|\.?[a-zа-я°-]{1,5}(?!\w)|\.(?= ))"
    rf"|{any_of(_PREFIXES)}[ -]?[a-zа-я]+|[ivxlх]{{1,7}}\b"
    rf"|{any_of(w[:3] for w in _SPELLED)}[a-zа-я]*)"
)


class Ordinal(NamedTuple):
    number: int
    span: tuple[int, int]


def find_ordinals(text: str, start: int, end: int) -> list[Ordinal]:
    """Return the ordinals between two positions of a text."""
    return [each for each in _all_ordinals(text) if start <= each.span[0] and each.span[1] <= end]


@lru_cache(maxsize=4)
def _all_ordinals(text: str) -> list[Ordinal]:
    found = []
    for match in _CANDIDATE.finditer(fold(text)):
        first, last = match.span()
        if number := _value(match[0], text[first:last]):
            found.append(Ordinal(number, (first, last)))
        elif (tens := match[0].partition(" ")[0]) in _ROMANCE_TENS:
            found.append(Ordinal(_ROMANCE_TENS[tens], (first, first + len(tens))))
    if not text.isascii():
        for match in _UNSPACED.finditer(fold(text)):
            found.append(Ordinal(_unspaced_value(match[1] or "1"), match.span()))
        found.sort(key=lambda ordinal: ordinal.span)
    return found


def _unspaced_value(written: str) -> int:
    if written.isdigit():
        return int(written)
    tens, ten, units = written.rpartition("十")
    values = [_CHINESE_DIGITS.find(part[0]) + 1 if part else 0 for part in (tens, units)]
    return 10 * (values[0] or bool(ten)) + values[1]


def _value(folded: str, written: str) -> int | None:
    if digits := _DIGITS.fullmatch(folded):
        return int(digits[1])
    # Russians type the numeral X on their own keyboard.
    if roman := _ROMAN.fullmatch(written.replace("Х", "X")):
        return 10 * _ROMAN_TENS.index(roman[1]) + _ROMAN_UNITS.index(roman[2])
    if folded in _SPELLED:
        return _SPELLED[folded]
    for prefix, tens in _PREFIXES.items():
        if folded.startswith(prefix):
            units = _SPELLED.get(folded.removeprefix(prefix).lstrip(" -"), 10)
            return tens + units if units < 10 else None
    return None
