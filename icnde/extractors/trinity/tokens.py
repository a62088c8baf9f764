"""A page as Trinity reads it: tags and whole texts."""

import re
from functools import lru_cache
from typing import NamedTuple

from icnde.extractors.pages import Element
from icnde.extractors.reading import MAX_DEPTH
from icnde.extractors.rules import says_nothing
from icnde.extractors.template.layout import HIDDEN, MAX_TEXTS, VOID

_DIGITS = re.compile(r"\d+")
_SKIPPED = HIDDEN | VOID


class Tokens(NamedTuple):
    """`text_positions` are those of the page's texts, which a `Layout` has in the same order."""

    spellings: list[str]
    text_positions: list[int]


def tokenize(root: Element) -> Tokens:
    """Elements with no text are left out, as are digits in attributes."""
    tokens = Tokens(["<html>"], [])
    _add_content(root, 0, *tokens)
    tokens.spellings.append("</html>")
    return tokens


def _add_content(element: Element, depth: int, spellings: list[str], positions: list[int]) -> None:
    if (text := element.text) and not says_nothing(text):
        positions.append(len(spellings))
        spellings.append(" ".join(text.split()))
    for child in list(element):
        if len(positions) >= MAX_TEXTS:
            return
        tag = child.tag
        if isinstance(tag, str) and tag not in _SKIPPED and depth < MAX_DEPTH:
            opened = len(spellings)
            spellings.append("")
            _add_content(child, depth + 1, spellings, positions)
            if len(spellings) > opened + 1:
                spellings[opened] = _opening(tag, child.get("class") or child.get("id"))
                spellings.append(f"</{tag}>")
            else:
                spellings.pop()
        if (tail := child.tail) and not says_nothing(tail):
            positions.append(len(spellings))
            spellings.append(" ".join(tail.split()))


@lru_cache(maxsize=4096)
def _opening(tag: str, name: str | None) -> str:
    return f"<{tag} {_DIGITS.sub('', name)}>" if name else f"<{tag}>"
