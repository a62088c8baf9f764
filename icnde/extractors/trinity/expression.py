"""The expression learned from a ternary tree, and how it matches a page."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from icnde.extractors.layout import Box, Layout, Text
from icnde.extractors.pages import Element

Span = tuple[int, int]

UNKNOWN = "\0"

_DIGITS = re.compile(r"\d+")


class Node(NamedTuple):
    """`prefix pattern (separator pattern)* suffix`, with children by their number in the tree.

    A node with no pattern is a leaf: the data between shared patterns.
    """

    pattern: tuple[str, ...] = ()
    prefix: int | None = None
    separator: int | None = None
    suffix: int | None = None
    optional: bool = False
    captures: bool = False


class Alphabet(dict[str, str]):
    """One character for each token, so that patterns are found at the speed of `str.find`."""

    def __missing__(self, token: str) -> str:
        code = len(self) + 1
        self[token] = letter = chr(code if code < 0xD800 else code + 0x800)
        return letter


class Expression:
    """Matching only splits on each node's pattern, from the root down, so it cannot backtrack."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = nodes
        self._alphabet = Alphabet()
        self._patterns = ["".join(self._alphabet[t] for t in node.pattern) for node in nodes]

    def match(self, root: Element) -> dict[str | int, list[str]]:
        layout = Layout([root])
        groups = self.groups(layout, layout.pages[0])
        return {number: [text.value for text in texts] for number, texts in groups.items()}

    def groups(self, layout: Layout, page: Box) -> dict[int, list[Text]]:
        """The texts that each capturing node spans."""
        tokens = list(tokenize(layout, page))
        letters = "".join([self._alphabet.get(spelling(token), UNKNOWN) for token in tokens])
        groups: dict[int, list[Text]] = defaultdict(list)
        pending = [(0, (0, len(letters)))]
        while pending:
            number, (start, end) = pending.pop()
            node = self.nodes[number]
            if node.captures:
                groups[number] += [t for t in tokens[start:end] if isinstance(t, Text)]
            if node.pattern:
                pending += reversed(self._below(number, letters, (start, end)))
        return {number: texts for number, texts in groups.items() if texts}

    def _below(self, number: int, letters: str, span: Span) -> list[tuple[int, Span]]:
        node = self.nodes[number]
        pieces = split(letters, self._patterns[number], span)
        if len(pieces) == 1:
            # This page lacks the pattern. The patterns below may still be there, and place data.
            below = [(n, span) for n in (node.prefix, node.suffix) if n and self.nodes[n].pattern]
            return below if len(self._patterns[number]) > 1 else []
        children = [node.prefix, *[node.separator] * (len(pieces) - 2), node.suffix]
        return [
            (n, piece)
            for n, piece in zip(children, pieces, strict=True)
            if n and piece[0] < piece[1]
        ]

    def __str__(self) -> str:
        """In the notation of regular expressions, with `{n}` for the data of node n."""
        written: dict[int | None, str] = {None: ""}
        for number, node in reversed(list(enumerate(self.nodes))):
            pattern = "".join(node.pattern)
            repeat = f"({written[node.separator]}{pattern})*" if node.separator else ""
            whole = written[node.prefix] + pattern + repeat + written[node.suffix]
            whole = whole or f"{{{number}}}"
            written[number] = f"({whole})?" if node.optional else whole
        return written[0]


def split(letters: str, pattern: str, span: Span) -> list[Span]:
    """The prefix, each separator and the suffix; the span alone if the pattern is not in it."""
    start, end = span
    pieces = []
    while (found := letters.find(pattern, start, end)) >= 0:
        pieces.append((start, found))
        start = found + len(pattern)
    return [*pieces, (start, end)]


def tokenize(layout: Layout, box: Box) -> Iterator[str | Text]:
    """Tags and whole texts. Elements with no text are left out, as are digits in attributes."""
    pending: list[Box | Text | str] = [box]
    while pending:
        item = pending.pop()
        if not isinstance(item, Box):
            yield item
            continue
        place = item.place
        name = place.classes or place.id
        yield f"<{place.tag} {_DIGITS.sub('', name)}>" if name else f"<{place.tag}>"
        pending.append(f"</{place.tag}>")
        end = item.end
        for child in reversed(item.children):
            if child.start < child.end:
                pending += reversed(layout.texts[child.end : end])
                pending.append(child)
                end = child.start
        pending += reversed(layout.texts[item.start : end])


def spelling(token: str | Text) -> str:
    return token if isinstance(token, str) else token.value
