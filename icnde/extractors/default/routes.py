"""XPaths that lead down to elements, from the root or from an element with a mark."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from icnde.extractors.marks import Frailty, Mark
from icnde.extractors.rules import name_test
from icnde.extractors.template.layout import Layout, Place

# Each place is reached by so many routes that select about as much: the sturdiest.
ROUTES_A_PLACE = 2
# So many fixed texts in one markup are a menu, to which no route need lead.
MENU = 6

_SELF_NAMING_TAGS = {"title", "h1", "h2", "h3", "h4", "address", "time"}
_SEARCHED_TAGS = _SELF_NAMING_TAGS | {"a", "img", "p", "li", "b", "strong", "em", "small", "h5"}
_Steps = dict[tuple[str, int | Mark | None], list[Place]]


class Route(NamedTuple):
    """An XPath with every place that it selects. `searches` counts its `//`."""

    frailty: int
    xpath: str
    searches: int
    places: tuple[Place, ...]


def find_routes(layout: Layout, least: float) -> Iterator[Route]:
    """The sturdiest route to each set of places that `least` pages have, the sturdiest first."""
    root = (layout.places[0],)
    pages = {place: {box.page for box in place.boxes} for place in layout.places}
    useful = _useful(layout)
    waiting = [Route(Frailty.TAG, "." if layout.are_records else "/html", 1, root)]
    best: dict[tuple[Place, ...], int] = {root: 0}

    def offer(start: Route, way: str, steps: _Steps) -> None:
        for (tag, test), found in steps.items():
            places, frailty = tuple(found), start.frailty + _frailty(tag, test, way)
            if frailty < best.get(places, frailty + 1) and not useful.isdisjoint(places):
                best[places] = frailty
                xpath = f"{start.xpath}{way}{_step(tag, test)}"
                heappush(waiting, Route(frailty, xpath, start.searches + (way != "/"), places))

    everywhere = _below(root)
    offer(Route(0, "", 0, root), layout.search, everywhere)
    reached: Counter[tuple[Place, int]] = Counter()
    while waiting:
        route = heappop(waiting)
        places = route.places
        if route.frailty > best[places] and places != root:
            continue
        on = len(set().union(*map(pages.__getitem__, places)))
        crowd = round(sum([len(place.boxes) for place in places]) / on).bit_length()
        if on < least or all(reached[place, crowd] >= ROUTES_A_PLACE for place in places):
            continue
        reached.update([(place, crowd) for place in places])
        yield route
        offer(route, "/", _children(places))
        if crowd == 1 and route.searches == 1 and route.xpath.count("/") == 2:
            offer(route, "//", _below(places))


def _useful(layout: Layout) -> set[Place]:
    """The places that are, or hold, anything but a menu."""
    useful: set[Place] = set()
    for place in reversed(layout.places):
        is_menu = place.texts and all(t.is_fixed and t.peers >= MENU for t in place.texts)
        if place in useful or (not is_menu and (place.texts or not place.children)):
            useful.update((place, place.parent or place))
    return useful


def _children(places: tuple[Place, ...]) -> _Steps:
    steps: _Steps = defaultdict(list)
    for place in places:
        for child in place.children.values():
            for test in (None, child.position, *child.marks):
                steps[child.tag, test].append(child)
    return steps


def _below(places: tuple[Place, ...]) -> _Steps:
    steps: _Steps = defaultdict(list)
    pending = [child for place in reversed(places) for child in reversed(place.children.values())]
    while pending:
        place = pending.pop()
        pending += reversed(place.children.values())
        if place.tag in _SEARCHED_TAGS:
            steps[place.tag, None].append(place)
        for mark in place.marks:
            steps[place.tag, mark].append(place)
            steps["*", mark].append(place)
    return steps


def _step(tag: str, test: int | Mark | None) -> str:
    name = tag if tag == "*" else name_test(tag)
    if test is None:
        return name
    return name + (test.predicate if isinstance(test, Mark) else f"[{test}]")


def _frailty(tag: str, test: int | Mark | None, way: str) -> int:
    if isinstance(test, Mark):
        return test.frailty + Frailty.STEP * (way == "/" or tag == "*")
    if way == "/":
        return Frailty.STEP + Frailty.POSITION * (test is not None)
    return Frailty.TAG if tag in _SELF_NAMING_TAGS else Frailty.STYLE
