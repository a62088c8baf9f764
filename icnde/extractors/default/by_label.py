"""XPaths that lead from a label to the texts after it, wherever on the page the label stands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from icnde.extractors.default.by_structure import Paths
from icnde.extractors.labels import MAX_LABEL, holder
from icnde.extractors.layout import Box, Layout, Text
from icnde.extractors.rules import VISIBLE, literal, name_test

MAX_RUN = 40

_ANY_TEXT = f"/descendant-or-self::text(){VISIBLE}"
_COLON_TEXT = "text()[contains(.,':')]"


def label_paths(layout: Layout) -> Paths:
    paths: Paths = defaultdict(list)
    anchors = {text.value for text in layout.texts if _is_anchor(text, layout.after(text))}
    for text in layout.texts:
        if text.value in anchors and text.value.isprintable():
            cost = 0.0 if text.is_label else 3.0
            for extra, xpath, texts in _after_label(layout, text):
                paths[cost + extra, xpath] += texts
        if text.label is text and text.value.isprintable():
            label = text.as_xpath_sees_it().partition(":")[0] + ":"
            test = f"starts-with(normalize-space(),{literal(label)})"
            paths[0.0, f"//{name_test(text.style[0])}/text()[{test}]"].append(text)
    return paths


def _is_anchor(text: Text, following: Text | None) -> bool:
    """A label, or any fixed words that data follows, such as `by`."""
    if text.is_label or following is None:
        return text.is_label
    return text.is_fixed and len(text.value) <= MAX_LABEL and not following.is_fixed


def _after_label(layout: Layout, label: Text) -> Iterator[tuple[float, str, Sequence[Text]]]:
    words = literal(label.as_xpath_sees_it())
    start = f"//{name_test(label.style[0])}/text()[normalize-space()={words}]"
    box = holder(label)
    if box and box.parent:
        start += "/.." * _levels(label.box, box.parent)
        row, fence = box.parent, name_test(box.place.tag)
        later = [s for s in row.children if s.start > label.number]
        end = next((s.start for s in later if s.place.tag == box.place.tag), row.end)
        if cell := next((s for s in later if s.start == label.number + 1 < s.end), None):
            alike = [s for s in later if s.place.tag == cell.place.tag]
            step = f"{name_test(cell.place.tag)}[{alike.index(cell) + 1}]"
            beside, texts = f"{start}/following-sibling::{step}", layout.within(cell)[:MAX_RUN]
            yield 0.1, f"{beside}//text(){VISIBLE}", texts
            for steps, group in _by_markup(texts, cell).items():
                yield 0.3, f"{beside}{steps}/text()", group
    else:
        row, fence = label.box, _COLON_TEXT
        rest = layout.texts[label.number + 1 : min(row.end, label.number + MAX_RUN)]
        end = next((t.number for t in rest if t.box is row and ":" in t.value), row.end)
    run = layout.texts[label.number + 1 : min(end, label.number + MAX_RUN)]
    siblings = f"{start}/following-sibling::node()"
    if fence != _COLON_TEXT or ":" in label.value:
        # Siblings up to the next label, which is written as this one is.
        own = f"[preceding-sibling::{fence}[1][contains(normalize-space(),{words})]]"
        siblings += f"[not(self::{fence})]{own}"
    if run:
        yield 0.2, siblings + _ANY_TEXT, run
    for steps, group in _by_markup(run, row).items():
        yield 0.4, f"{siblings}/self::{(steps + '/text()')[1:]}", group


def _levels(box: Box | None, ancestor: Box) -> int:
    levels = 0
    while box and box is not ancestor:
        box, levels = box.parent, levels + 1
    return levels


def _by_markup(texts: Sequence[Text], ancestor: Box) -> dict[str, list[Text]]:
    """The texts by their steps from the ancestor, which parts links from the words between."""
    groups: dict[str, list[Text]] = defaultdict(list)
    for text in texts:
        steps, box = "", text.box
        while box.parent and box is not ancestor:
            steps, box = f"/{name_test(box.place.tag)}{steps}", box.parent
        groups[steps].append(text)
    return groups
