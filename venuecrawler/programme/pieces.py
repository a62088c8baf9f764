"""Cut a page wherever a title, a name or an affiliation could end, and describe the pieces."""

import re
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from venuecrawler.programme.marked import (
    BLOCK,
    BREAK,
    CELL,
    ITEM,
    LINE_ENDS,
    MARKS,
    SPAN,
    STYLES,
    distance,
)

Table = NDArray[Any]

MAX_PIECES = 200_000
_RAISED = "{0}[^{1}]{{0,20}}{1}".format(*STYLES["raised"])
_JOINING = "and|by|e|y|et|und|por|par"
_NUMBER = r"#?\d+(?:[:.h]\d\d)?(?: ?[apAP]\.?[mM]\b|h)?(?![\w%'’]|-[^\W\d])"
_SIGNS = r"""[,;:()\[\]"“”„«»|•·*†‡►]"""
# A full stop after an initial ends a piece only if a sentence follows.
_STOP = rf"\.(?<!\b[A-Z]\.)(?=[ {MARKS}]|$)|\.(?<=, [A-Z]\.)(?=(?: (?!and )[^ ,;({MARKS}]+){{4}})"
_GAP = re.compile(
    rf"((?=[ .—{MARKS}]|{_SIGNS})"
    rf"(?: ?(?:{_RAISED}|[{MARKS}]|{_SIGNS}|{_STOP}|—)| (?:[-–/&]+|{_JOINING})(?=[ {MARKS}]))"
    rf"(?:{_RAISED}|[ {MARKS}.—–/&-]|{_SIGNS}|(?:{_JOINING})(?=[ :{MARKS}])|{_NUMBER})*+)"
)
#: What may stand between two pieces.
SIGNS = {
    name: re.compile(pattern)
    for name, pattern in {
        "block": f"[{BLOCK}{ITEM}]",
        "item": ITEM,
        "cell": CELL,
        "line end": f"[{LINE_ENDS}]",
        "empty line": f"{BREAK}.*{BREAK}",
        "change of style": "[{}]".format("".join(STYLES.values())),
        "span": SPAN,
        "comma": ",",
        "semicolon": ";",
        "colon": r"(?<!\d):",
        "full stop": r"(?<!\d)\.",
        "opening bracket": r"\(",
        "closing bracket": r"\)",
        "square bracket": r"[\[\]]",
        "quote": '["“”„«»]',
        "dash": "[-–—|]",
        "and": r"&|\b(?:and|e|y|et|und)\b",
        "by": r"by|por|par",
        "number": r"\d",
        "time": r"\d[:.h]\d",
    }.items()
}
_SHOWN_STYLES = ("heading", "bold", "italic", "link")
_DIGITS = str.maketrans("123456789", "0" * 9)


class Pieces:
    """`gaps[i]` stands before `texts[i]`, and the last gap after the last text."""

    def __init__(self, marked: str) -> None:
        parts = _GAP.split(f"{BLOCK}{marked}{BLOCK}", MAX_PIECES)
        self.gaps: list[str] = parts[1::2]
        self.texts: list[str] = parts[2:-1:2]
        self.words = [text.split() for text in self.texts]
        self.lengths = np.array([len(words) or 1 for words in self.words], np.float32)
        described = np.array([_describe(gap.translate(_DIGITS)) for gap in self.gaps], np.float32)
        #: For each gap, which of SIGNS it has.
        self.signs: Table = described[:, : len(SIGNS)]
        totals = np.cumsum(described[:-1, len(SIGNS) :], axis=0)
        #: For each piece: its line's number, its distance from the page's top, and its styles.
        self.lines = np.cumsum(self.sign("line end")[:-1]).astype(int) - 1
        self.places: Table = totals[:, 0]
        self.styles: Table = (totals[:, 2:] > 0).astype(np.float32)
        # A bracket that is left open ends with its line.
        starts = np.flatnonzero(self.sign("line end")[:-1])
        outside = totals[starts, 1] - described[starts, len(SIGNS) + 1].clip(0)
        self.bracketed: Table = (totals[:, 1] > outside[self.lines]).astype(np.float32)

    def sign(self, name: str) -> Table:
        """Return, for each gap, whether it has this sign."""
        return self.signs[:, list(SIGNS).index(name)]

    def between(self, first: int, last: int) -> str:
        """Return the marked text from one piece to another."""
        rest = (self.gaps[at] + self.texts[at] for at in range(first + 1, last + 1))
        return self.texts[first] + "".join(rest)


@lru_cache(maxsize=4096)
def _describe(gap: str) -> Table:
    """Return the gap's signs, its width, and the brackets and styles that it opens."""
    signs = [bool(pattern.search(gap)) for pattern in SIGNS.values()]
    last_line = re.split(f"[{LINE_ENDS}]", gap)[-1]
    brackets = sum(map(last_line.count, "([")) - sum(map(last_line.count, ")]"))
    styles = [gap.count(STYLES[name][0]) - gap.count(STYLES[name][1]) for name in _SHOWN_STYLES]
    return np.array([*signs, distance(gap), brackets, *styles], np.float32)
