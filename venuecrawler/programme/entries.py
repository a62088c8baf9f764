"""Join a page's tagged pieces into titles and lists of authors, and pair the two."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from venuecrawler.programme.marked import BLOCK, CELL, ITEM, LINE_ENDS, plain
from venuecrawler.programme.pieces import Pieces, Table
from venuecrawler.programme.tagging import Tag

#: Distances are those of `Pieces.places`, in which the next line is 2 away and the next row 9.
FURTHEST_AUTHORS = 40
AGAINST_THE_PAGES_ORDER = 12
PART_OF_A_TITLE, AMONG_NAMES = 0.1, 0.15
_LINE_END = re.compile(f"[{LINE_ENDS}]")
_NEW_BLOCK = re.compile(f"[{BLOCK}{CELL}{ITEM}]")
_CLOSED_EARLY = {
    "(": re.compile(r"[^(]*\)"),
    "“": re.compile("[^“]*”"),
    '"': re.compile(r'[^"]*[^ ]"\W'),
}
_CLOSING = re.compile(r"""[ \d."”]*[)\]]|["”]""")
_REMARK = re.compile(
    r" ?[(\[][^()\[\]]*\b(?:award|best|paper|poster|demo|video|slides|pdf|abstract|oral|min)\b"
    r"[^()\[\]]*[)\]]$|^(?:title|t[ií]tulo|paper): ",
    re.IGNORECASE,
)
_CHAIR = re.compile("(?:session )?(?:chairs?|moderators?)", re.IGNORECASE)
_INITIALS = re.compile(r"(?:[A-ZÀ-Þ](?:\.[ -]?|$))+|Jr\.?|I{2,3}")
_FOOTNOTE = re.compile(r"[\d+∗§¶^¹²³⁴-⁹]+$|^(?:(?:Dr|Prof|Mr|Ms)\.? )+")
_NAME_ENDS = re.compile(r"[^\s\ufdd4-\ufddf]")


@dataclass(slots=True)
class Stretch:
    """The pieces of one title, or the names of one list of authors."""

    tag: int
    pieces: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Entry:
    """A title with its authors, if it has any. It may yet be a keynote or a reference."""

    title: Stretch
    names: Stretch | None = None
    distance: float = 0
    is_in_order: bool = False


def tags_of(pieces: Pieces, chances: Table) -> Table:
    """Return each piece's likeliest tag. A doubtful one joins the title or names in its run."""
    tags = chances.argmax(axis=1)
    is_free = (tags != Tag.TITLE) & (tags != Tag.NAME) & (pieces.bracketed == 0)
    for tag, least in ((Tag.NAME, AMONG_NAMES), (Tag.TITLE, PART_OF_A_TITLE)):
        is_in_run = (np.bincount(pieces.runs, tags == tag) > 0)[pieces.runs]
        tags = np.where(is_free & is_in_run & (chances[:, tag] > least), tag, tags)
    # Two words between two names, with only commas around them, are a name too.
    is_name = np.pad(tags == Tag.NAME, 1)
    is_listed = pieces.sign("comma") + pieces.sign("and") > pieces.sign("line end")
    is_between = is_name[:-2] & is_name[2:] & is_listed[:-1] & is_listed[1:]
    tags = np.where(is_between & is_free & (pieces.lengths == 2), Tag.NAME, tags)
    # One word before a colon, and not in a row of names, is a system's name.
    is_in_a_row = pieces.sign("comma")[:-1] + pieces.sign("and")[:-1] > 0
    is_prefix = (pieces.lengths == 1) * ~is_in_a_row * pieces.sign("colon")[1:]
    leads_a_title = np.r_[(tags[1:] == Tag.TITLE) & (np.diff(pieces.runs) == 0), False]
    return np.where((tags == Tag.NAME) & (is_prefix > 0) & leads_a_title, Tag.TITLE, tags)


def find_entries(pieces: Pieces, tags: list[int]) -> list[Entry]:
    """Return the titles in page order. Each takes the nearest free authors."""
    stretches = _stretches(pieces, tags)
    places = pieces.places.tolist()
    pairs = [
        (places[second.pieces[0]] - places[first.pieces[-1]], at, first.tag == Tag.TITLE)
        for at, (first, second) in enumerate(pairwise(stretches))
        if first.tag != second.tag
    ]
    pairs = [pair for pair in pairs if pair[0] <= FURTHEST_AUTHORS]
    # In the page's own order the pairs are nearer, and there is one more of them in each session.
    titles_lead = sum((1 if order else -1) / (1 + distance) for distance, _, order in pairs) >= 0
    entries = {at: Entry(each) for at, each in enumerate(stretches) if each.tag == Tag.TITLE}
    taken: set[int] = set()
    for distance, at, order in sorted(
        pairs, key=lambda pair: pair[0] + AGAINST_THE_PAGES_ORDER * (pair[2] != titles_lead)
    ):
        if taken.isdisjoint((at, at + 1)):
            taken.update((at, at + 1))
            title, names = (at, at + 1) if order else (at + 1, at)
            entries[title] = Entry(
                stretches[title], stretches[names], distance, order == titles_lead
            )
    chairs = _in_a_column_of_chairs(pieces)
    return [
        each for each in entries.values() if not (each.names and each.names.pieces[0] in chairs)
    ]


def _in_a_column_of_chairs(pieces: Pieces) -> set[int]:
    """A table of sessions and their chairs looks like one of papers, but for its header."""
    if not any(map(_CHAIR.fullmatch, pieces.words)):
        return set()
    found, column, columns = set[int](), 0, set[int]()
    for at, (gap, text) in enumerate(zip(pieces.gaps, pieces.texts, strict=False)):
        column = (0 if ITEM in gap else column) + gap.rpartition(ITEM)[2].count(CELL)
        if not column:
            columns = set()
        elif column > 1 and CELL in gap and CELL in pieces.gaps[at + 1] and _CHAIR.fullmatch(text):
            columns.add(column)
        elif column in columns:
            found.add(at)
    return found


def title_of(pieces: Pieces, title: Stretch) -> str:
    """Return the title as printed, with the bracket or quote that belongs to it."""
    first, last = title.pieces[0], title.pieces[-1]
    text = plain(pieces.between(first, last))
    opening = pieces.gaps[first][-1:]
    if opening in _CLOSED_EARLY and _CLOSED_EARLY[opening].match(text):
        text = opening + text
    is_open = sum(map(text.count, "([“")) > sum(map(text.count, ")]”")) or text.count('"') % 2
    closing = is_open and _CLOSING.match(plain(pieces.gaps[last + 1]))
    return _REMARK.sub("", text + closing[0] if closing else text)


def authors_of(pieces: Pieces, names: Stretch) -> list[str]:
    """Return each person's name as printed, without footnote marks."""
    authors: list[str] = []
    before = -2
    for at in names.pieces:
        text, gap = pieces.texts[at].strip(), pieces.gaps[at]
        is_part = at == before + 1 and (
            _INITIALS.fullmatch(text)
            or (not _NAME_ENDS.search(gap) and not (" " in text and " " in authors[-1]))
        )
        is_nickname = at == before + 1 and _is_nickname(pieces, names, at)
        if is_part or is_nickname or (at == before + 1 and _is_nickname(pieces, names, before)):
            authors[-1] += re.sub("[^ ,.()]", "", gap) + text
        elif text != "al":
            authors.append(text)
        before = at
    return _family_names_first(pieces, names, [_FOOTNOTE.sub("", each) for each in authors])


def _is_nickname(pieces: Pieces, names: Stretch, at: int) -> bool:
    """`Fred` in `Young Joon (Fred) Kwon`."""
    return (
        pieces.gaps[at : at + 2] == [" (", ") "]
        and at + 1 in names.pieces
        and at - 1 in names.pieces
    )


def _family_names_first(pieces: Pieces, names: Stretch, parts: list[str]) -> list[str]:
    """Join `Lee, Ann; Roy, Bo`, where only every other gap is a comma."""
    if len(parts) != len(names.pieces) or len(parts) % 2 or all(" " in part for part in parts[::2]):
        return parts
    commas = [plain(pieces.gaps[at]) == "," for at in names.pieces]
    if len(parts) > 2 and all(commas[1::2]) and not any(commas[2::2]):
        return [f"{family}, {given}" for family, given in zip(parts[::2], parts[1::2], strict=True)]
    return parts


def _stretches(pieces: Pieces, tags: list[int]) -> list[Stretch]:
    stretches: list[Stretch] = []
    lines, styles = pieces.lines.tolist(), pieces.styles.tolist()
    last = Stretch(Tag.OTHER)
    for at, tag in enumerate(tags):
        if tag not in (Tag.TITLE, Tag.NAME):
            continue
        if tag != last.tag or not _goes_on(pieces, tags, last, at, lines, styles):
            stretches.append(last := Stretch(tag))
        last.pieces.append(at)
    return stretches


def _goes_on(
    pieces: Pieces, tags: list[int], last: Stretch, at: int, lines: list[int], styles: list[object]
) -> bool:
    before = last.pieces[-1]
    if lines[before] == lines[at]:
        return True
    if last.tag == Tag.NAME:  # one author to a line, each with an affiliation
        is_unbroken = Tag.OTHER not in tags[before:at]
        return is_unbroken and not re.search(
            f"[{ITEM}{CELL}]", "".join(pieces.gaps[before + 1 : at + 1])
        )
    gap = pieces.gaps[at]
    is_wrapped = len(_LINE_END.findall(gap)) == 1 and not _NEW_BLOCK.search(gap)
    return (
        before + 1 == at
        and is_wrapped
        and styles[before] == styles[at]
        and Tag.NAME in tags[max(last.pieces[0] - 3, 0) : at + 4]
    )
