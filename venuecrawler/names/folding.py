"""Compare text without case, accents or typographic variants."""

import re
import unicodedata
from functools import lru_cache

_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_WORD = re.compile(r"[^\W_]+")
_PLAIN = {
    **dict.fromkeys("‐‑‒–—―−〜～\x96\x97", "-"),
    **dict.fromkeys("‘’´′\x92", "'"),
    **dict.fromkeys("“”„«»\x93\x94", '"'),
    **dict(zip("łŁøØđĐıİ", "llooddii", strict=True)),
}


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character)
    letter = parts[0] if all(map(unicodedata.combining, parts[1:])) else character
    return _PLAIN.get(character) or letter.lower()[0]


def fold(text: str) -> str:
    """Lower case without accents, of the same length, so that positions carry over."""
    return text.lower() if text.isascii() else _fold_beyond_ascii(text)


@lru_cache(maxsize=64)
def _fold_beyond_ascii(text: str) -> str:
    return _NOT_ASCII.sub(lambda match: _plain(match[0]), text).lower()


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


@lru_cache(maxsize=4096)
def squeeze(name: str) -> str:
    """A short name without its spaces and marks: "QZ-Net" and "qz net" are one."""
    return "".join(words(name))


def plain_words(text: str) -> str:
    """What two spellings of one name have in common."""
    return " ".join(words(text))
