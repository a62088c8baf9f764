"""Join a page's tagged pieces into titles and lists of authors, and pair the two."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from venuecrawler.programme.marked import BLOCK, CELL, ITEM, LINE_ENDS, plain
from venuecrawler.programme.pieces import Pieces
from venuecrawler.programme.tagging import Tag

#: Distances are those of `Pieces.places`, in which the next cell is 3 away and the next row 10.
FURTHEST_AUTHORS = 40
AGAINST_THE_PAGES_ORDER = 12
_LINE_END = re.compile(f"[{LINE_ENDS}]")
_NEW_BLOCK = re.compile(f"[{BLOCK}{CELL}{ITEM}]")
_CLOSING = re.compile(r"""[ \d."”]*[)\]]|["”]""")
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
    titles_lead = sum((1 if order else -1) / distance for distance, _, order in pairs) >= 0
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
    return list(entries.values())


def title_of(pieces: Pieces, title: Stretch) -> str:
    """Return the title as printed, with the bracket or quote that it has opened."""
    first, last = title.pieces[0], title.pieces[-1]
    text = plain(pieces.between(first, last))
    is_open = sum(map(text.count, "([“")) > sum(map(text.count, ")]”")) or text.count('"') % 2
    closing = is_open and _CLOSING.match(plain(pieces.gaps[last + 1]))
    return text + closing[0] if closing else text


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
        if is_part:
            authors[-1] += re.sub("[^ ,.]", "", gap) + text
        else:
            authors.append(text)
        before = at
    return _family_names_first(pieces, names, [_FOOTNOTE.sub("", each) for each in authors])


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
        return is_unbroken and not any(ITEM in gap for gap in pieces.gaps[before + 1 : at + 1])
    gap = pieces.gaps[at]
    is_wrapped = len(_LINE_END.findall(gap)) == 1 and not _NEW_BLOCK.search(gap)
    return (
        before + 1 == at
        and is_wrapped
        and styles[before] == styles[at]
        and Tag.NAME in tags[max(last.pieces[0] - 3, 0) : at + 4]
    )
