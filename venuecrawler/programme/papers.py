"""The contributed papers that a page lists."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from venuecrawler.items import Paper
from venuecrawler.names.years import YEAR
from venuecrawler.programme import tagging
from venuecrawler.programme.entries import Entry, authors_of, find_entries, title_of
from venuecrawler.programme.marked import marked_text
from venuecrawler.programme.pieces import Pieces, Table
from venuecrawler.programme.tagging import CUES, Network, Tag, Vocabulary, setting
from venuecrawler.weights import Model

_CUE_COLUMNS = slice(-2 * len(CUES), None)
#: What tells a paper from a keynote, a session's name or a reference.
ENTRY_FEATURES = (
    *("has authors", "has several authors", "sureness of title", "sureness of names"),
    *("title of one or two words", "title of over 25 words", "title in lower case"),
    *("distance of authors", "in the page's order", "another year beside it"),
    *("entries like it", "entries with authors", "share with authors", "on a page for papers"),
    "no authors, on a page for papers",
    "guest cue after it",
    *tagging.FEATURES[_CUE_COLUMNS],
)
PIECES = Model("paper-pieces", tagging.FEATURES)
ENTRIES = Model("papers", ENTRY_FEATURES)
LEAST_CHANCE = 0.5
_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class PaperReader:
    vocabulary: Vocabulary
    network: Network
    weights: Table
    bias: float

    def read(self, html: str, year: int, is_for_papers: bool) -> list[Paper]:
        """Return the papers in page order. `is_for_papers` says that a link promised them."""
        if not (pieces := Pieces(marked_text(html))).texts:
            return []
        features = setting(pieces, self.vocabulary.chances(pieces))
        chances = self.network.chances(features)
        papers, rows = describe_entries(pieces, features, chances, year, is_for_papers)
        odds = rows @ self.weights + self.bias
        return [paper for paper, each in zip(papers, odds, strict=True) if each > 0]


@cache
def load_reader(folder: Path | None = None) -> PaperReader:
    """Return the reader with a trained folder's weights, or the shipped ones."""
    pieces, entries = PIECES.load(folder), ENTRIES.load(folder)
    details = pieces.details
    units = range(len(details["output"]))
    hidden = [[pieces.weights[f"{name}: {unit}"] for unit in units] for name in tagging.FEATURES]
    words = {name: list(map(float, row.split())) for name, row in details["words"].items()}
    layers = hidden, details["hidden bias"], details["output"], details["output bias"]
    return PaperReader(
        Vocabulary(
            {name: at for at, name in enumerate(words)},
            np.array(list(words.values()), np.float32),
            frozenset(details["common words"].split()),
        ),
        Network(*(np.array(layer, np.float32) for layer in layers)),
        np.array([entries.weights[name] for name in ENTRY_FEATURES], np.float32),
        entries.bias,
    )


def title_key(title: str) -> str:
    """Return the letters and digits by which two printings of a title are the same."""
    return _NOT_LETTERS.sub("", title).casefold()


def describe_entries(
    pieces: Pieces, features: Table, chances: Table, year: int, is_for_papers: bool
) -> tuple[list[Paper], Table]:
    """Return every title with its authors, and a row of ENTRY_FEATURES for each."""
    entries = find_entries(pieces, chances.argmax(axis=1).tolist())
    title_chances, name_chances = chances[:, Tag.TITLE].tolist(), chances[:, Tag.NAME].tolist()
    styles = (pieces.styles @ 2 ** np.arange(4)).tolist()
    lines = pieces.lines.tolist()
    guests = set(pieces.lines[features[:, tagging.FEATURES.index("has guest cue")] > 0].tolist())
    dated = _lines_with_other_years(pieces, year)

    def look(entry: Entry) -> tuple[float, bool]:
        return styles[entry.title.pieces[0]], bool(entry.names)

    looks = Counter(map(look, entries))
    paired = sum(bool(entry.names) for entry in entries)
    papers, rows, starts = [], [], []
    for entry in entries:
        title, names = entry.title.pieces, entry.names.pieces if entry.names else []
        text = title_of(pieces, entry.title)
        authors = authors_of(pieces, entry.names) if entry.names else []
        words, both = text.count(" ") + 1, title + names
        papers.append(Paper(title=text, authors=authors))
        starts.append(min(both))
        rows.append(
            (
                *(bool(names), len(authors) > 1),
                sum(title_chances[at] for at in title) / len(title),
                max((name_chances[at] for at in names), default=0),
                *(words < 3, words > 25, text[:1].islower()),
                *(entry.distance / 20, entry.is_in_order),
                lines[title[-1]] in dated or lines[max(both)] in dated,
                *(1 - 1 / looks[look(entry)], 1 - 1 / (1 + paired / 3), paired / len(entries)),
                *(is_for_papers, is_for_papers and not names),
                lines[max(both)] in guests or lines[title[-1]] in guests,
            )
        )
    own = np.array(rows, np.float32).reshape(len(rows), len(ENTRY_FEATURES) - 2 * len(CUES))
    return papers, np.column_stack([own, features[starts, _CUE_COLUMNS]])


def _lines_with_other_years(pieces: Pieces, year: int) -> set[int]:
    """A reference names the year of its paper."""
    return {
        pieces.lines[at]
        for at, (text, gap) in enumerate(zip(pieces.texts, pieces.gaps[1:], strict=True))
        if ("19" in (both := text + gap) or "20" in both)
        and any(int(each) < year for each in YEAR.findall(both))
    }
