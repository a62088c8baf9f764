"""The texts of some pages of a site, each with its place in the template that they share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from icnde.extractors.pages import Element
from icnde.extractors.rules import literal, name_test, says_nothing

HIDDEN = {"script", "style"}
VOID = {"br", "hr", "img", "input", "link", "meta"}
MAX_DEPTH = 150
MAX_TEXTS = 5000
MAX_ELEMENTS = 20_000

_FIELDS = {"input", "select", "textarea"}
_SUMMARY = re.compile("description|keywords", re.IGNORECASE)
_STRIPES = re.compile(r"\d+|\b(?:odd|even|first|last|alt)\b")
_XML_SPACE = re.compile(r"[ \t\r\n]+")


@dataclass(eq=False, slots=True)
class Place:
    """A path from the root, with positions and attributes. Pages that have the path share it."""

    parent: "Place | None"
    tag: str
    position: int
    id: str | None = None
    classes: str | None = None
    itemprop: str | None = None
    # Places share `path` if they have the same tags from the root, `markup` if also the class.
    path: int = 0
    markup: int = 0
    children: "dict[tuple[object, ...], Place]" = field(default_factory=dict)
    boxes: "list[Box]" = field(default_factory=list)
    texts: "list[Text]" = field(default_factory=list)

    @property
    def step(self) -> str:
        return f"{name_test(self.tag)}[{self.position}]"

    def selector(self, attribute: str, value: str | None) -> str | None:
        if not value or not value.isprintable():
            return None
        return f"//{name_test(self.tag)}[@{attribute}={literal(value)}]"


@dataclass(eq=False, slots=True)
class Box:
    """One page's element. Its texts are `Layout.texts[start:end]`."""

    place: Place
    parent: "Box | None"
    page: int
    start: int
    end: int = 0
    children: "list[Box]" = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Text:
    number: int
    page: int
    box: Box
    value: str
    raw: str
    style: tuple[str, str | None]
    opens_box: bool
    before_colon: bool = False
    before_form_field: bool = False
    label: "Text | None" = None
    is_label: bool = False
    # The share of pages with this text in this markup, and the texts in it on this page.
    share: float = 0.0
    peers: int = 1
    is_fixed: bool = False

    def as_xpath_sees_it(self) -> str:
        """`normalize-space()` keeps no-break spaces, which `value` drops."""
        return _XML_SPACE.sub(" ", self.raw).strip(" ")

    def xpath(self, levels_up: int) -> str:
        """Finds this text by its words, on any page, and climbs from it."""
        tag, words = name_test(self.style[0]), literal(self.as_xpath_sees_it())
        if self.opens_box and levels_up:
            return f"//{tag}[normalize-space(text())={words}]" + "/.." * (levels_up - 1)
        return f"//{tag}/text()[normalize-space()={words}]" + "/.." * levels_up


class Layout:
    def __init__(self, roots: Iterable[Element]) -> None:
        self.roots = list(roots)
        self.texts: list[Text] = []
        self.pages: list[Box] = []
        self.summaries: list[str] = []
        self._paths: dict[tuple[int, str], int] = {}
        self.places = [Place(None, "html", 1)]
        for root in self.roots:
            self._last_text, self._elements_left = len(self.texts) + MAX_TEXTS, MAX_ELEMENTS
            self.pages.append(self._add(root, self.places[0], None, 0))
            described = (m for m in root.iter("meta") if _SUMMARY.search(m.get("name") or ""))
            self.summaries.append(" ".join(meta.get("content") or "" for meta in described))

    def __len__(self) -> int:
        return len(self.pages)

    def within(self, box: Box) -> Sequence[Text]:
        return self.texts[box.start : box.end]

    def after(self, text: Text) -> Text | None:
        more = text.number + 1 < self.pages[text.page].end
        return self.texts[text.number + 1] if more else None

    def _numbered(self, place: Place) -> Place:
        paths, above = self._paths, place.parent.path if place.parent else 0
        place.path = paths.setdefault((above, place.tag), len(paths) + 1)
        classes = _STRIPES.sub("", place.classes) if place.classes else ""
        place.markup = paths.setdefault((place.path, " " + classes.strip()), len(paths) + 1)
        self.places.append(place)
        return place

    def _add(self, element: Element, place: Place, parent: Box | None, depth: int) -> Box:
        box = Box(place, parent, len(self.pages), len(self.texts))
        place.boxes.append(box)
        if (first := element.text) and not first.isspace():
            self._add_text(first, box, True)
        self._elements_left -= 1
        positions: dict[str, int] = {}
        for child in element:
            if len(self.texts) >= self._last_text or self._elements_left <= 0:
                break
            tag = child.tag
            if isinstance(tag, str) and tag not in HIDDEN and depth < MAX_DEPTH:
                positions[tag] = position = positions.get(tag, 0) + 1
                if tag in _FIELDS and self.texts and child.get("type") != "hidden":
                    self.texts[-1].before_form_field = True
                if tag not in VOID:
                    get = child.get
                    key = (tag, position, get("id"), get("class"), get("itemprop"))
                    if not (inner := place.children.get(key)):
                        inner = place.children[key] = self._numbered(Place(place, *key))
                    box.children.append(self._add(child, inner, box, depth + 1))
            if (tail := child.tail) and not tail.isspace():
                self._add_text(tail, box, False)
        box.end = len(self.texts)
        return box

    def _add_text(self, raw: str, box: Box, opens_box: bool) -> None:
        value = " ".join(raw.split())
        if value[0] == ":" and self.texts and self.texts[-1].page == box.page:
            self.texts[-1].before_colon = True
        if value[0].isalnum() or not says_nothing(value):
            place = box.place
            style = place.tag, place.classes
            text = Text(len(self.texts), box.page, box, value, raw, style, opens_box)
            self.texts.append(text)
            place.texts.append(text)
