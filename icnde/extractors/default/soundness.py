"""The named features that tell whether a rule reads one field, and all of it, on every page."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import log
from typing import NamedTuple

from icnde.extractors.marks import Frailty
from icnde.extractors.reading import ADDRESSES
from icnde.extractors.shapes import PROSE, kind_of, outline, unit_of
from icnde.extractors.template.candidates import Candidate, modal_share
from icnde.extractors.template.labels import caption, stem
from icnde.extractors.template.layout import Box, Layout, Place, Text
from icnde.extractors.weights import Features, score

PROBES = 80
VERY_FRAIL = 4 * Frailty.HASH

_INLINE_TAGS = {"a", "b", "code", "em", "font", "i", "mark", "strong", "sub", "sup", "u"}
_CURRENCY = "[$¢-¥₠-₿]"
# The end of one text, the gap and the start of the next, where a number or a price runs across.
_SPLIT_NUMBER = re.compile(rf"\d[.,]\d|\d{_CURRENCY}|{_CURRENCY} ?\d|\d\s?{_CURRENCY}$")


class Signs(NamedTuple):
    """What is true of one text. A candidate's feature is the share of its texts with the sign."""

    is_a_label: bool = False
    is_a_link: bool = False
    next_to_its_like: bool = False
    in_a_sentence: bool = False
    cuts_a_number: bool = False
    in_running_text: bool = False
    in_markup: bool = False
    labelled_phrase: bool = False
    holds_a_label: bool = False
    holds_template_words: bool = False
    prose_with_template_words: float = 0
    holds_lines: bool = False
    holds_blocks: bool = False
    holds_named_parts: bool = False
    holds_a_list: bool = False
    holds_a_heading: bool = False
    holds_fields: float = 0
    paragraphs: float = 0


_NAMES = [name.replace("_", " ") for name in Signs._fields]


class Soundness:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._features: dict[Candidate, Features] = {}
        self._signs: dict[Text, Signs] = {}
        once = Counter([text.box.place.markup for text in layout.texts if text.peers == 1])
        self._field_markups = {m for m, pages in once.items() if 2 * pages > len(layout)}
        self._running: dict[Box, bool] = {}

    def rate(self, candidate: Candidate) -> None:
        candidate.soundness = score("soundness", self.features(candidate))

    def extent(self, candidate: Candidate) -> float:
        """The log-odds that a value is this much, against more of the page or less."""
        return score("extent", self.features(candidate))

    def is_fragment(self, candidate: Candidate) -> bool:
        """Whether it cuts a sentence or a number, other than at a link."""
        signs = map(self._signs.get, candidate.texts)
        cuts = sum(
            bool(s and not s.is_a_link and (s.in_a_sentence or s.cuts_a_number)) for s in signs
        )
        return 4 * cuts > len(candidate.texts)

    def features(self, candidate: Candidate) -> Features:
        if candidate not in self._features:
            self._features[candidate] = self._measure(candidate)
        return self._features[candidate]

    def _measure(self, candidate: Candidate) -> Features:
        pages = self._pages(candidate)
        candidate = _shortened(candidate)
        texts, rule = candidate.texts, candidate.rules[0]
        if candidate.is_data:
            is_address = kind_of(texts[0].value) == "url" or texts[0].value[0] == "/"
            form = "list of addresses in the data" if is_address else "list in the data"
            return {"pages": pages, form: candidate.is_list}
        known = self._signs
        signs = [known.get(text) or known.setdefault(text, self._signs_of(text)) for text in texts]
        values, parts = [text.value for text in texts], texts[0].end - texts[0].number
        features = {n: sum(s) / len(texts) for n, s in zip(_NAMES, zip(*signs), strict=True)}  # noqa: B905
        features |= {
            "pages": pages,
            "the same parts everywhere": parts > 1
            and all(t.end - t.number == parts for t in texts),
            "frailty": candidate.frailty / VERY_FRAIL,
            "labelled": bool(candidate.label),
            "mixed labels": _mixed_labels(candidate) ** _STEEP,
            "mixed with template": _mixed_with_template(candidate) ** _STEEP,
            "mixed markup": _mixed([text.style for text in texts]),
            "mixed blocks": _mixed([(_block(text.box.place), _icon(text)) for text in texts]),
            "mixed kinds": _mixed(list(map(kind_of, values))),
            "mixed units": _mixed(list(map(unit_of, values))),
            "mixed outlines": _mixed(list(map(outline, values))),
            "picked by position": rule.item not in (0, None),
        }
        if rule.read in ADDRESSES:
            features |= dict.fromkeys(("mixed kinds", "mixed units", "mixed outlines"), 0)
        if rule.item is not None and features["next to its like"]:
            features["unlike its neighbours"] = self._keeps_apart(candidate)
        if rule.item is None:
            features["next to its like"] = 0
            features |= _of_joined(candidate) if rule.join else _of_list(candidate)
        return features

    def _keeps_apart(self, candidate: Candidate) -> bool:
        """`Private` or `Public`, always first in a list and never later, is a field of its own."""
        own = {text.value for text in candidate.texts}
        beside = (
            t for text in candidate.texts for t in self._layout.texts[text.end : text.end + 3]
        )
        return 2 * len(own) <= len(candidate.pages) and own.isdisjoint(t.value for t in beside)

    def _pages(self, candidate: Candidate) -> float:
        return log(len(candidate.pages) / len(self._layout))

    def _signs_of(self, text: Text) -> Signs:
        if text.number == text.end:
            return Signs()
        layout = self._layout
        inner = layout.texts[text.number : text.end]
        before, after = layout.before(text), layout.after(text)
        pairs = (before, inner[0]), (inner[-1], after)
        edges = [(a, b) for a, b in pairs if a and b and "\n" not in b.gap]
        signs = Signs(
            is_a_label=text.is_label,
            is_a_link=text.style[0] == "a",
            next_to_its_like=_are_alike(before, inner[-1], inner[0])
            or _are_alike(inner[0], after, after),
            in_a_sentence=any(_run_together(a, b) for a, b in edges),
            cuts_a_number=_cuts_a_number(text, before, after),
            in_running_text=self._in_running_text(
                text.box if inner[0] is text else text.box.parent
            ),
        )
        if len(inner) == 1:
            return signs
        breaks = [(a, b) for a, b in pairwise(inner) if "\n" in b.gap]
        prose = _prose_share(inner)
        is_prose = 2 * prose > 1
        fixed = sum([len(t.value) for t in inner if t.is_fixed])
        fields = [t for t in inner if t.peers == 1 and t.box.place.markup in self._field_markups]
        return signs._replace(
            holds_fields=bool(breaks) * sum([len(t.value) for t in fields]) / len(text.value),
            in_markup=not breaks,
            labelled_phrase=not breaks and text.label is not None,
            holds_a_label=not is_prose and any(t.is_label or t.label for t in inner[1:]),
            holds_template_words=not is_prose and any(t.is_fixed for t in inner),
            prose_with_template_words=is_prose * (fixed / len(text.value)) ** _STEEP,
            holds_lines=not is_prose and any(a.box is b.box for a, b in breaks),
            holds_blocks=not is_prose and any(a.box is not b.box for a, b in breaks),
            holds_named_parts=not is_prose and len({_name(t.box.place) for t in inner} - {""}) > 1,
            holds_a_list=not is_prose and any(_are_alike(a, b, b) for a, b in pairwise(inner)),
            holds_a_heading=bool(breaks) and any(t.style[0] == "h1" for t in inner),
            paragraphs=prose * bool(breaks),
        )

    def _in_running_text(self, box: Box | None) -> bool:
        """Whether it is, or is in, an element with several long paragraphs."""
        if box is None:
            return False
        if box not in self._running:
            paragraphs = (self._layout.within(c) for c in box.children if c.place.tag == "p")
            long = sum(sum([len(t.value) for t in texts]) > PROSE for texts in paragraphs)
            is_wide = box.place.tag in ("body", "main", "article") or box.parent is None
            self._running[box] = not is_wide and (long > 1 or self._in_running_text(box.parent))
        return self._running[box]


# A rule that slips on one page in twenty is already a poor one, so small shares count for more.
_STEEP = 1 / 2


def _prose_share(texts: Sequence[Text]) -> float:
    """How much of these texts stands in long lines."""
    lines = [0]
    for text in texts:
        if "\n" in text.gap:
            lines.append(0)
        lines[-1] += len(text.value)
    return sum(line for line in lines if 2 * line > PROSE) / sum(lines) * (max(lines) > PROSE)


def _shortened(candidate: Candidate) -> Candidate:
    """Long lists are judged on some of their pages."""
    step = len(candidate.texts) // PROBES + 1
    if step == 1:
        return candidate
    pages = set(sorted(candidate.pages)[:: min(step, len(candidate.pages) // 3 + 1)])
    return replace(candidate, texts=tuple([text for text in candidate.texts if text.page in pages]))


def _mixed(items: Sequence[object]) -> float:
    return float((1 - modal_share(items)) ** _STEEP)


def _of_list(candidate: Candidate) -> Features:
    texts, cells = candidate.texts, candidate.cells.values()
    pairs = [(a, b) for a, b in pairwise(texts) if a.page == b.page] or [(texts[0], texts[0])]
    later = {value for cell in cells for value in cell[1:]}
    lengths, items = set(map(len, cells)), sum(map(_is_item, texts)) / len(texts)
    return {
        "list": 1,
        "fields in a row": lengths in ({2}, {3}) and not items and not candidate.label,
        "list under a label": bool(candidate.label),
        "list of one length": len(lengths) == 1,
        "list, often of one": sum(len(cell) == 1 for cell in cells) / max(1, len(cells)),
        "list whose items change places": any(cell[0] in later for cell in cells),
        "list of links or items": items,
        "list of numbers": sum(kind_of(t.value) != "words" for t in texts) / len(texts),
        "list with gaps": sum(b.number - a.end > 1 for a, b in pairs) / len(pairs),
        "list across labels": sum(b.label not in (None, a.label) for a, b in pairs) / len(pairs),
        "list across cells": sum(_in_other_cell(a, b) for a, b in pairs) / len(pairs),
        "list of unlike items": sum(not _are_alike(a, b, a) for a, b in pairs) / len(pairs),
        "list within one element": sum(a.box is b.box for a, b in pairs) / len(pairs),
    }


def _of_joined(candidate: Candidate) -> Features:
    texts = candidate.texts
    size = sum([len(text.value) for text in texts])
    is_prose = size > PROSE * len(candidate.pages) and size > len(texts) * PROSE // 4
    pairs = [(a, b) for a, b in pairwise(texts) if a.page == b.page]
    flowing = sum(_run_together(a, b) for a, b in pairs) / max(1, len(pairs))
    unmixed = ("mixed markup", "mixed blocks", "mixed kinds", "mixed units", "mixed outlines")
    return dict.fromkeys((*unmixed, "in running text", "in a sentence", "in markup"), 0) | {
        "joined paragraphs": is_prose,
        "joined sentence": not is_prose and flowing,
        "joined otherwise": not is_prose and 1 - flowing,
        "joined with gaps": sum(b.number > a.end for a, b in pairs) / max(1, len(pairs)),
    }


def _are_alike(one: Text | None, other: Text | None, later: Text | None) -> bool:
    """Whether two texts could be items of one list. A label before the `later` parts them."""
    if not one or not other or not later or one.is_fixed != other.is_fixed or one.is_label:
        return False
    same = one.box.place.markup == other.box.place.markup and not _in_other_cell(one, other)
    parted = later.label not in (None, one.label) or other.is_label or _icon(one) != _icon(other)
    return same and not parted and kind_of(one.value) == kind_of(other.value)


def _in_other_cell(one: Text, other: Text) -> bool:
    if "\n" not in other.gap:
        return False
    box: Box | None = one.box
    while box and box.end <= other.number:
        if box.parent and box.parent.end > other.number:
            return box.place.tag in ("td", "th")
        box = box.parent
    return False


def _is_item(text: Text) -> bool:
    place = text.box.place
    return not {"a", "li"}.isdisjoint((place.tag, place.parent and place.parent.tag))


def _run_together(one: Text, other: Text) -> bool:
    """Whether varying words run on across the edge of an inline element: `see <a>this</a>`."""
    if "\n" in other.gap or any(t.is_fixed or t.is_label for t in (one, other)):
        return False
    nested = ((one.box, other.box), (other.box, one.box))
    return any(
        inner.parent is outer and (inner.place.tag in _INLINE_TAGS or not inner.place.marks)
        for inner, outer in nested
    )


def _cuts_a_number(text: Text, before: Text | None, after: Text | None) -> bool:
    left = (before.value[-1] if before else "") + text.gap + text.value[:2]
    right = text.value[-2:] + (after.gap + after.value[:2] if after else "")
    edges = ((left, len(left) - len(text.value[:2])), (right, len(text.value[-2:])))
    return any(m.start() < at < m.end() for s, at in edges for m in _SPLIT_NUMBER.finditer(s))


def _icon(text: Text) -> str:
    icon = text.box.icon
    return icon.classes if icon and icon.tag in ("i", "svg") else ""


def _name(place: Place) -> str:
    return next((mark.value for mark in place.marks if mark.frailty <= Frailty.TAG), "")


def _block(place: Place) -> tuple[str, str]:
    """A value that is a link on some pages only is still in the same block."""
    while place.tag in _INLINE_TAGS and place.parent:
        place = place.parent
    return place.tag.rstrip("123456"), place.classes.partition(" ")[0].rstrip("0123456789")


def _mixed_labels(candidate: Candidate) -> float:
    """A missing label is half as bad as another."""
    labels = Counter([stem(caption(text)) for text in candidate.firsts if text.label])
    if not labels:
        return 0
    pages, commonest = len(candidate.firsts), max(labels.values())
    unlabelled = pages - labels.total()
    return 1 - max(commonest + unlabelled / 2, unlabelled + commonest / 2) / pages


def _mixed_with_template(candidate: Candidate) -> float:
    """A rule that finds texts which every page has, among others, is wandering through a menu.

    One such text may be a value that is nearly always the same, such as the genre `Drama`.
    """
    fixed = Counter([text.value for text in candidate.texts if text.is_fixed])
    share = fixed.total() / len(candidate.texts)
    return min(share, 1 - share) if len(fixed) == 1 else share
