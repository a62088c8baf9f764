"""The contributed papers that a page lists."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from venuecrawler.extract.tables import MONTHS, WEEKDAYS
from venuecrawler.items import Paper
from venuecrawler.names.vocabulary import EVENT_WORDS
from venuecrawler.names.years import YEAR
from venuecrawler.programme import tagging
from venuecrawler.programme.entries import (
    FURTHEST_AUTHORS,
    authors_of,
    find_entries,
    tags_of,
    title_of,
)
from venuecrawler.programme.marked import marked_text
from venuecrawler.programme.pieces import CUES, Pieces, Table
from venuecrawler.programme.tagging import Network, Tag, Vocabulary, setting
from venuecrawler.weights import Model

#: What tells a paper from a keynote, a session's name or a reference.
ENTRY_FEATURES = (
    *("has authors", "has several authors", "sureness of title", "sureness of names"),
    *("title of one or two words", "title of over 25 words", "title in lower case"),
    *("distance of authors", "in the page's order", "another year beside it"),
    *("entries like it", "share of entries like it", "share with several authors"),
    *("has a full name", "title names an event", "date for a name", "full names on its page"),
    *("on a page for papers", "no authors, where others have"),
    *(
        f"{cue} cue {place}"
        for place in ("on its lines", "leads to it", "heads it")
        for cue in CUES
    ),
)
PIECES = Model("paper-pieces", tagging.FEATURES)
ENTRIES = Model("papers", ENTRY_FEATURES)
LEADING_LINES = 2
#: Fewer than this are a home page's news or highlights, and no list.
LEAST_ON_A_HOME = 3
_CALENDAR = {*MONTHS, *WEEKDAYS}
_GUEST = re.compile(
    r"(?:invited (?:talk|lecture)|keynote|tutorial|panel)[^:]{0,12}:", re.IGNORECASE
)
_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class PaperReader:
    vocabulary: Vocabulary
    #: Each corrects a piece by what the one before made of its neighbours.
    networks: list[Network]
    weights: Table
    bias: float

    def read(self, html: str, year: int, is_for_papers: bool) -> list[Paper]:
        """Return the papers in page order. `is_for_papers` says that a link promised them."""
        if not (pieces := Pieces(marked_text(html))).texts:
            return []
        chances = self.vocabulary.chances(pieces)
        for network in self.networks:
            chances = network.chances(setting(pieces, chances))
        papers, rows = describe_entries(pieces, chances, year, is_for_papers)
        odds = rows @ self.weights + self.bias
        likely = [
            paper
            for paper, each in zip(papers, odds, strict=True)
            if each > 0 and not _GUEST.match(paper["title"])
        ]
        is_a_list = (
            is_for_papers or sum(bool(each["authors"]) for each in likely) >= LEAST_ON_A_HOME
        )
        return likely if is_a_list else []


@cache
def load_reader(folder: Path | None = None) -> PaperReader:
    """Return the reader with a trained folder's weights, or the shipped ones."""
    pieces, entries = PIECES.load(folder), ENTRIES.load(folder)
    details = pieces.details
    networks = []
    for number, layers in enumerate(details["layers"]):
        units = [f"{number}.{unit}" for unit in range(len(layers[0]))]
        hidden = [[pieces.weights[f"{name}: {at}"] for at in units] for name in tagging.FEATURES]
        networks.append(Network(*(np.array(each, np.float32) for each in (hidden, *layers))))
    words = {name: list(map(float, row.split())) for name, row in details["words"].items()}
    return PaperReader(
        Vocabulary(
            {name: at for at, name in enumerate(words)},
            np.array(list(words.values()), np.float32),
            frozenset(details["common words"].split()),
        ),
        networks,
        np.array([entries.weights[name] for name in ENTRY_FEATURES], np.float32),
        entries.bias,
    )


def title_key(title: str) -> str:
    """Return the letters and digits by which two printings of a title are the same."""
    return _NOT_LETTERS.sub("", title).casefold()


def describe_entries(
    pieces: Pieces, chances: Table, year: int, is_for_papers: bool
) -> tuple[list[Paper], Table]:
    """Return every title with its authors, and a row of ENTRY_FEATURES for each."""
    entries = find_entries(pieces, (tags := tags_of(pieces, chances)).tolist())
    title_chances, name_chances = chances[:, Tag.TITLE].tolist(), chances[:, Tag.NAME].tolist()
    styles, lines = (pieces.styles @ 2 ** np.arange(4)).tolist(), pieces.lines.tolist()
    dated = _lines_with_other_years(pieces, year)
    looks = [(styles[each.title.pieces[0]], each.is_in_order) for each in entries]
    alike = Counter(looks)
    paired = sum(bool(each.names) for each in entries) / (len(entries) or 1)
    several = sum(len(e.names.pieces) > 1 for e in entries if e.names) / (len(entries) + 1)
    full = sum(" " in pieces.texts[e.names.pieces[0]] for e in entries if e.names)
    papers, rows, spans = [], [], []
    for entry, look in zip(entries, looks, strict=True):
        title, names = entry.title.pieces, entry.names.pieces if entry.names else []
        text = title_of(pieces, entry.title)
        authors = authors_of(pieces, entry.names) if entry.names else []
        words, first, last = text.count(" ") + 1, min(title + names), max(title + names)
        papers.append(Paper(title=text, authors=authors))
        spans.append((first, last))
        rows.append(
            (
                *(bool(names), len(authors) > 1),
                sum(title_chances[at] for at in title) / len(title),
                max((name_chances[at] for at in names), default=0),
                *(words < 3, words > 25, text[:1].islower()),
                *(entry.distance / FURTHEST_AUTHORS, entry.is_in_order),
                lines[title[-1]] in dated or lines[last] in dated,
                *(1 - alike[look] ** -0.5, alike[look] / len(entries), several),
                " " in "".join(authors),
                not EVENT_WORDS.isdisjoint(text.lower().split()) or str(year) in text,
                not _CALENDAR.isdisjoint(" ".join(authors[:1]).lower().split()),
                full**0.5 / (2 + full**0.5),
                *(is_for_papers, 0 if names else paired),
            )
        )
    if not entries:
        return [], np.zeros((0, len(ENTRY_FEATURES)))
    return papers, np.column_stack([np.array(rows), *_cues(pieces, tags, np.array(spans))])


def _cues(pieces: Pieces, tags: Table, spans: Table) -> list[Table]:
    """The cues on each entry's lines, those since the last title or name, and its heading's."""
    is_content = (tags == Tag.TITLE) | (tags == Tag.NAME)
    has = pieces.cues[:, : len(CUES)] * ~is_content[:, None]
    so_far = np.vstack([np.zeros(len(CUES)), has.cumsum(axis=0)])
    first, last = pieces.lines[spans].T
    start, end = np.searchsorted(pieces.lines, first), np.searchsorted(pieces.lines, last + 1)
    after_content = np.maximum.accumulate(np.where(is_content, np.arange(len(tags)) + 1, 0))
    lead = np.maximum(
        np.r_[0, after_content][start], np.searchsorted(pieces.lines, first - LEADING_LINES)
    )
    is_heading = (pieces.styles[:, 0] > 0) & ~is_content
    heading = np.maximum.accumulate(np.where(is_heading, pieces.lines, -1))[spans[:, 0]]
    above, below = np.searchsorted(pieces.lines, [heading, heading + 1])
    return [so_far[b] > so_far[a] for a, b in ((start, end), (lead, start), (above, below))]


def _lines_with_other_years(pieces: Pieces, year: int) -> set[int]:
    """A reference names the year of its paper."""
    return {
        pieces.lines[at]
        for at, (text, gap) in enumerate(zip(pieces.texts, pieces.gaps[1:], strict=True))
        if ("19" in (both := text + gap) or "20" in both)
        and any(int(each) < year for each in YEAR.findall(both))
    }
