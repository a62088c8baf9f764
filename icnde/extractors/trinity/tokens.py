"""A page as Trinity reads it: tags and whole texts."""

import re
from functools import lru_cache
from typing import NamedTuple

from icnde.extractors.pages import Element
from icnde.extractors.rules import says_nothing
from icnde.extractors.template.layout import HIDDEN, MAX_DEPTH, MAX_TEXTS, VOID

_DIGITS = re.compile(r"\d+")
_SKIPPED = HIDDEN | VOID


class Tokens(NamedTuple):
    """`text_positions` are those of the page's texts, which a `Layout` has in the same order."""

    spellings: list[str]
    text_positions: list[int]


def tokenize(root: Element) -> Tokens:
    """Elements with no text are left out, as are digits in attributes."""
    spellings, text_positions = ["<html>"], list[int]()

    def add_text(text: str) -> None:
        if not says_nothing(text):
            text_positions.append(len(spellings))
            spellings.append(" ".join(text.split()))

    def add_content(element: Element, depth: int) -> None:
        if text := element.text:
            add_text(text)
        for child in element:
            if len(text_positions) >= MAX_TEXTS:
                return
            tag = child.tag
            if isinstance(tag, str) and tag not in _SKIPPED and depth < MAX_DEPTH:
                spellings.append(_opening(tag, child.get("class") or child.get("id")))
                opened = len(spellings)
                add_content(child, depth + 1)
                if len(spellings) > opened:
                    spellings.append(f"</{tag}>")
                else:
                    spellings.pop()
            if tail := child.tail:
                add_text(tail)

    add_content(root, 0)
    return Tokens([*spellings, "</html>"], text_positions)


@lru_cache(maxsize=4096)
def _opening(tag: str, name: str | None) -> str:
    return f"<{tag} {_DIGITS.sub('', name)}>" if name else f"<{tag}>"
