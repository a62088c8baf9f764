"""XPaths that lead down to texts from the root or from an element with an id or a class."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from icnde.extractors.rules import VISIBLE, name_test
from icnde.extractors.template.layout import Layout, Place, Text

# An XPath, after a cost that grows with the ways in which another page could break it.
Paths = dict[tuple[float, str], list[Text]]

NEAR = 4
LANDMARKS = 2
MAX_BLOCK_TEXTS = 12
# More texts than any list is allowed on average, so that a cut-off block is seen to be too long.
MAX_RUN = 40

_SELF_NAMING_TAGS = {"title", "h1", "h2", "h3", "address", "time"}
_CELL_TAGS = {"td", "li", "dd", "p", "div", "h1", "h2", "h3", "h4"}


def structure_paths(layout: Layout) -> Paths:
    anchors = _Anchors(layout)
    paths: Paths = defaultdict(list)
    for place in layout.places:
        if place.texts:
            for frailty, xpath in anchors.routes_to(place):
                paths[frailty, xpath + "/text()"] += place.texts
        if place.tag in _CELL_TAGS or anchors.own[place]:
            _add_block(layout, place, anchors, paths)
    return paths


def _add_block(layout: Layout, place: Place, anchors: "_Anchors", paths: Paths) -> None:
    """All the texts of a small element, whether or not a link or a bold tag wraps them."""
    sizes = [box.end - box.start for box in place.boxes]
    if not 0 < sum(sizes) <= MAX_BLOCK_TEXTS * len(sizes) and not anchors.own[place]:
        return
    texts = [
        text
        for box in place.boxes
        for text in layout.texts[box.start : min(box.end, box.start + MAX_RUN)]
    ]
    for frailty, xpath in anchors.routes_to(place, exact=True):
        paths[frailty + 0.5, f"{xpath}//text(){VISIBLE}"] += texts


class _Descent(NamedTuple):
    """The steps from an ancestor down to a place, with their positions and without."""

    anchor: Place
    distance: int
    numbered: str
    free: str


class _Anchors:
    """The selectors that recur from page to page. A landmark is one that a page has once."""

    def __init__(self, layout: Layout) -> None:
        selectors = {place: list(_selectors(place)) for place in layout.places}
        found: dict[str, list[int]] = defaultdict(list)
        for place, own in selectors.items():
            for _, selector in own:
                found[selector] += [box.page for box in place.boxes]
        pages = Counter({selector: len(set(on)) for selector, on in found.items()})
        least = max(2, 0.05 * len(layout))
        self.own = {p: [s for s in own if pages[s[1]] >= least] for p, own in selectors.items()}
        self._once = {
            selector
            for selector, on in found.items()
            if pages[selector] >= max(2, 0.3 * len(layout)) and len(on) <= 1.1 * pages[selector]
        }
        # For each place, nearest first: the anchors close above it, and the next landmarks.
        self._above: dict[Place, list[_Descent]] = {}
        self._landmarks: dict[Place | None, list[str]] = {None: []}
        self._scoped: set[tuple[str, str]] = set()
        for place in layout.places:
            self._descend(place)

    def routes_to(self, place: Place, exact: bool = False) -> Iterator[tuple[float, str]]:
        """With every position, with the last one or two left open, and with none.

        `exact` keeps all the positions, and goes no further up than the nearest anchor.
        """
        for anchor, distance, numbered, free in self._above[place]:
            descents = {numbered: 1.2 * distance}
            if distance and not exact:
                for loose in (1, 2):
                    kept = numbered.rsplit("/", loose)[0]
                    descents[kept + free[len(free.rsplit("/", loose)[0]) :]] = 1.1 * distance
                descents[free] = distance
            for cost, selector in self._starts(anchor):
                for steps, length in descents.items():
                    yield cost + length, selector + steps
            if exact and distance:
                return

    def _starts(self, anchor: Place) -> Iterator[tuple[float, str]]:
        if not anchor.parent:
            yield 4, "/html"
            return
        for cost, selector in self.own[anchor]:
            yield cost, selector
            for scope in self._landmarks[anchor.parent]:
                if (scope, selector) in self._scoped:
                    yield cost + 1, scope + selector

    def _is_landmark(self, place: Place) -> bool:
        return self._landmarks[place] is not self._landmarks[place.parent]

    def _descend(self, place: Place) -> None:
        above = [_Descent(place, 0, "", "")] if self.own[place] or not place.parent else []
        outer = self._landmarks[place.parent]
        own = [s for _, s in self.own[place] if s in self._once][:1]
        self._landmarks[place] = outer + own if own else outer
        if outer:
            self._scoped.update((outer[-1], s) for _, s in self.own[place] if s not in self._once)
        landmarks = len(own)
        step, tag = "/" + place.step, "/" + name_test(place.tag)
        for anchor, distance, numbered, free in self._above[place.parent] if place.parent else ():
            is_landmark = not anchor.parent or self._is_landmark(anchor)
            if distance < NEAR or (is_landmark and landmarks < LANDMARKS):
                above.append(_Descent(anchor, distance + 1, numbered + step, free + tag))
            landmarks += is_landmark
        self._above[place] = above


def _selectors(place: Place) -> Iterator[tuple[float, str]]:
    attributes = (
        ("itemprop", place.itemprop, 0.0),
        ("id", place.id, 1.0),
        ("class", place.classes, 2.0),
    )
    for attribute, value, cost in attributes:
        if selector := place.selector(attribute, value):
            yield cost, selector
    if place.tag in _SELF_NAMING_TAGS:
        yield 2.5, "//" + place.tag
