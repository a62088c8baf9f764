"""Steps 1 and 2: find template nodes, generate the three kinds of rule, and filter them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from icnde.extractors.rules import Rule, literal, name_test
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.labels import MAX_LABEL
from icnde.extractors.template.layout import Box, Layout, Text

TEMPLATE_SHARE = 0.4
MAX_STEPS = 6
MIN_FILL = 0.2
MAX_MEAN_LIST = 12
SAME_VALUES = 0.9


class Origin(IntEnum):
    """In the order of preference."""

    TEMPLATE = 0
    ID = 1
    ROOT = 2


class Route(NamedTuple):
    origin: Origin
    steps: int
    xpath: str
    item: int | None


def find_rules(layout: Layout) -> list[Candidate]:
    templates = template_nodes(layout)
    found: dict[Route, list[Text]] = defaultdict(list)
    own_texts: Counter[Box] = Counter()
    for text in layout.texts:
        item = own_texts[text.box]
        own_texts[text.box] += 1
        if not text.is_label and (text.label or not text.is_fixed):
            for route in _routes(layout, text, item, templates):
                found[route].append(text)
    return _filter(_well_filled(found, len(layout)))


def template_nodes(layout: Layout) -> set[Text]:
    """Texts that stand exactly once, on the same path, in 40% of the pages."""
    counts = Counter((t.page, t.box.place.path, t.value) for t in layout.texts)
    pages = Counter((path, value) for (_, path, value), count in counts.items() if count == 1)
    least = max(2, TEMPLATE_SHARE * len(layout))
    return {text for text in layout.texts if pages[text.box.place.path, text.value] >= least}


def _routes(layout: Layout, text: Text, item: int, templates: set[Text]) -> Iterator[Route]:
    chain = _ancestry(text.box)
    yield from _down(Origin.ROOT, "/html", 0, chain[1:], item)
    for depth, box in reversed(list(enumerate(chain))):
        if depth and (name := box.element.get("id")) and name.isprintable():
            selector = f"//{name_test(box.place.tag)}[@id={literal(name)}]"
            yield from _down(Origin.ID, selector, 0, chain[depth + 1 :], item)
            break
    page = layout.pages[text.page]
    for pivot in layout.texts[max(page.start, text.number - MAX_STEPS) : text.number]:
        if pivot in templates and len(pivot.value) <= MAX_LABEL and pivot.value.isprintable():
            routes = _from_template(layout, pivot, text, chain, item)
            yield from (route for route in routes if route.steps <= MAX_STEPS)


def _from_template(
    layout: Layout, pivot: Text, text: Text, chain: list[Box], item: int
) -> Iterator[Route]:
    """Up from the template node, along its siblings, and down to the text."""
    above = _ancestry(pivot.box)
    shared = sum(a is b for a, b in zip(above, chain, strict=False))
    row, ups, below = chain[shared - 1], len(above) - shared, chain[shared:]
    start = layout.xpath(pivot, ups)
    if not below:
        passed = sum(t.box is row for t in layout.texts[pivot.number + 1 : text.number])
        yield Route(Origin.TEMPLATE, ups + passed + 1, f"{start}/following-sibling::text()", passed)
        return
    later = [box for box in row.children if pivot.number < box.start <= below[0].start]
    alike = [box for box in later if box.place.tag == below[0].place.tag]
    hops = alike.index(below[0]) + 1
    sibling = f"{start}/following-sibling::{name_test(below[0].place.tag)}"
    yield from _down(Origin.TEMPLATE, f"{sibling}[{hops}]", ups + hops, below[1:], item)
    if len(below) <= 2 and not any(t.is_label for t in layout.texts[pivot.number + 1 : row.end]):
        steps = "".join(f"/{name_test(box.place.tag)}" for box in below[1:])
        yield Route(Origin.TEMPLATE, ups + len(below), f"{sibling}{steps}/text()", None)


def _down(origin: Origin, start: str, taken: int, boxes: list[Box], item: int) -> Iterator[Route]:
    """The path with every index, and for lists the same with its last indexes left open."""
    steps = [f"/{box.place.step}" for box in boxes]
    yield Route(origin, taken + len(boxes), f"{start}{''.join(steps)}/text()", item)
    for last in range(1, min(2, len(boxes)) + 1):
        steps[-last] = f"/{name_test(boxes[-last].place.tag)}"
        yield Route(origin, taken + len(boxes), f"{start}{''.join(steps)}/text()", None)


def _ancestry(box: Box) -> list[Box]:
    chain = [box]
    while box.parent:
        chain.append(box := box.parent)
    return chain[::-1]


def _filter(rules: Iterable[Candidate]) -> list[Candidate]:
    """Drop each rule whose values a preferred one already gives."""
    kept = []
    readers: dict[tuple[Text, bool], list[Candidate]] = defaultdict(list)
    for rule in rules:
        shared = Counter(other for text in rule.texts for other in readers[text, rule.is_list])
        if not any(_gives_the_same(other, rule, count) for other, count in shared.items()):
            kept.append(rule)
            for text in rule.texts:
                readers[text, rule.is_list].append(rule)
    return kept


def _gives_the_same(preferred: Candidate, rule: Candidate, shared: int) -> bool:
    texts = max(len(rule.texts), len(preferred.texts)) if rule.is_list else len(rule.texts)
    return shared >= SAME_VALUES * texts


def _well_filled(found: dict[Route, list[Text]], pages: int) -> Iterator[Candidate]:
    """The rules that give a value on 20% of the pages, in the order of preference."""
    least = max(2, MIN_FILL * pages)
    for route in sorted((r for r in found if len(found[r]) >= least), key=lambda r: r[:2]):
        texts = tuple(dict.fromkeys(found[route]))
        firsts = tuple({text.page: text for text in reversed(texts)}.values())[::-1]
        is_list = route.item is None
        if len(firsts) >= least and (not is_list or 1 < len(texts) / len(firsts) <= MAX_MEAN_LIST):
            rules = (Rule(route.xpath, route.item),)
            yield Candidate(rules, texts if is_list else firsts)
