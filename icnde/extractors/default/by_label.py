"""XPaths that lead from a label to the texts after it, wherever on the page the label stands."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from icnde.extractors.default.by_structure import MAX_RUN, Paths
from icnde.extractors.rules import VISIBLE, literal, name_test
from icnde.extractors.template.labels import MAX_LABEL, holder
from icnde.extractors.template.layout import Box, Layout, Text

_Path = tuple[float, str, Sequence[Text]]

_ANY_TEXT = f"/descendant-or-self::text(){VISIBLE}"
_COLON_TEXT = "text()[contains(.,':')]"


def label_paths(layout: Layout) -> Paths:
    paths: Paths = defaultdict(list)
    anchors = {text.value for text in layout.texts if _is_anchor(text, layout.after(text))}
    labels = {text.value for text in layout.texts if text.is_label}
    for text in layout.texts:
        if text.value in anchors and text.value.isprintable():
            cost = 0.0 if text.value in labels else 3.0
            for extra, xpath, texts in _after_label(layout, text):
                detour = 0.7 * xpath.count("/..")
                paths[cost + extra + detour, xpath] += texts
        if text.label is text and text.value.isprintable():
            label = text.as_xpath_sees_it().partition(":")[0] + ":"
            tag, words = name_test(text.style[0]), literal(label)
            paths[0.5, f"//{tag}/text()[starts-with(normalize-space(),{words})]"].append(text)
            if text.opens_box:
                opening = f"//{tag}[starts-with(normalize-space(text()),{words})]"
                paths[0.0, opening + "/text()[1]"].append(text)
    return paths


def _is_anchor(text: Text, following: Text | None) -> bool:
    """A label, or any fixed words that data follows, such as `by`."""
    if text.is_label or following is None:
        return text.is_label
    is_short = len(text.value) <= MAX_LABEL
    return (
        text.is_fixed
        and is_short
        and text.style[0] not in ("a", "title")
        and not following.is_fixed
    )


def _after_label(layout: Layout, label: Text) -> Iterator[_Path]:
    box = holder(label)
    if box and box.parent:
        start, row = label.xpath(_levels(label.box, box.parent)), box.parent
        first = bisect_right(row.children, label.number, key=lambda sibling: sibling.start)
        later = row.children[first : first + 2 * MAX_RUN]
        yield from _next_cell(layout, label, start, later)
        end = next((s.start for s in later if s.place.tag == box.place.tag), row.end)
        fence: str | None = name_test(box.place.tag)
    else:
        start, row = label.xpath(0), label.box
        rest = layout.texts[label.number + 1 : min(row.end, label.number + MAX_RUN)]
        end = next((t.number for t in rest if t.box is row and ":" in t.value), row.end)
        fence = _COLON_TEXT if ":" in label.value else None
    siblings = f"{start}/following-sibling::node()"
    if fence:
        # The run stops at the next label, which is written as this one is.
        if fence == _COLON_TEXT:
            # Unlike an element, such a text is found only by going through every earlier sibling.
            siblings += f"[position()<{4 * MAX_RUN}]"
        last_label = f"normalize-space(preceding-sibling::{fence}[1])"
        siblings += (
            f"[not(self::{fence})][contains({last_label},{literal(label.as_xpath_sees_it())})]"
        )
    if run := layout.texts[label.number + 1 : min(end, label.number + MAX_RUN)]:
        yield 0.2, siblings + _ANY_TEXT, run
    for steps, group in _by_markup(run, row).items():
        yield 0.4 + 0.5 * steps.count("/"), f"{siblings}/self::{(steps + '/text()')[1:]}", group


def _next_cell(layout: Layout, label: Text, start: str, later: list[Box]) -> Iterator[_Path]:
    """The first element after the label that has any text, past spacers."""
    if cell := next((s for s in later if s.start == label.number + 1 < s.end), None):
        alike = [sibling for sibling in later if sibling.place.tag == cell.place.tag]
        beside = f"{start}/following-sibling::{name_test(cell.place.tag)}[{alike.index(cell) + 1}]"
        texts = layout.texts[cell.start : min(cell.end, cell.start + MAX_RUN)]
        yield 0.1, f"{beside}//text(){VISIBLE}", texts
        for steps, group in _by_markup(texts, cell).items():
            yield 0.3 + 0.5 * steps.count("/"), f"{beside}{steps}/text()", group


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
