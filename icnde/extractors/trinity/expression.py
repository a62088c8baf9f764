"""The expression learned from a ternary tree, and how it matches a page."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple, TypeVar

from icnde.extractors.pages import Element
from icnde.extractors.trinity.tokens import Tokens, tokenize

Span = tuple[int, int]

UNKNOWN = "\0"

_Text = TypeVar("_Text")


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
        tokens = tokenize(root)
        texts = [tokens.spellings[position] for position in tokens.text_positions]
        return dict(self.groups(tokens, texts).items())

    def groups(self, tokens: Tokens, texts: Sequence[_Text]) -> dict[int, list[_Text]]:
        """Which of the page's texts each capturing node spans."""
        letters = "".join(map(self._alphabet.get, tokens.spellings, repeat(UNKNOWN)))
        positions = tokens.text_positions
        groups: dict[int, list[_Text]] = defaultdict(list)
        pending = [(0, (0, len(letters)))]
        while pending:
            number, (start, end) = pending.pop()
            node = self.nodes[number]
            if node.captures:
                groups[number] += texts[bisect_left(positions, start) : bisect_left(positions, end)]
            if node.pattern:
                pending += reversed(self._below(number, letters, (start, end)))
        return {number: group for number, group in groups.items() if group}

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
            repeated = f"({written[node.separator]}{pattern})*" if node.separator else ""
            whole = written[node.prefix] + pattern + repeated + written[node.suffix]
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
