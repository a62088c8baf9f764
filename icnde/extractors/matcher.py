"""Evaluate many XPaths on a page for about the price of one.

Each `//` scans the whole page. Rules that start at a tag with an attribute or a label share a
single scan instead, and only the rest of each path goes to lxml. Any other XPath runs as written.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from lxml import etree

from icnde.errors import InputError
from icnde.extractors.pages import Element
from icnde.extractors.rules import readable

_START = re.compile(
    r"""//(?P<tag>[a-z][a-z0-9-]*)(?:
        \[@(?P<attribute>[a-z-]+)='(?P<value>[^']*)'\](?=/)
      | (?=/text\(\)\[(?:normalize-space\(\)=|starts-with\(normalize-space\(\),)
           '(?P<label>[^']*)'(?:\]|(?<=:')\)\]))
      | (?=/)
    )""",
    re.VERBOSE,
)
_LABEL = "text()"
_ANY = ""

Start = tuple[str, str, str]


class Matcher:
    def __init__(self, xpaths: Iterable[str]) -> None:
        self._whole: list[tuple[str, etree.XPath]] = []
        self._rests: dict[Start, list[tuple[str, etree.XPath, etree.XPath]]] = defaultdict(list)
        self._wanted: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for xpath in dict.fromkeys(xpaths):
            try:
                self._add(xpath)
            except (etree.XPathError, ValueError) as error:
                raise InputError(f"not a valid XPath ({error}): {xpath}") from None

    def texts(self, root: Element) -> dict[str | int, list[str]]:
        """What each XPath selects; those that cannot match are left out."""
        found: dict[str | int, list[str]] = {}
        for xpath, compiled in self._whole:
            try:
                found[xpath] = readable(_as_texts(compiled(root)))
            except etree.XPathError as error:
                raise InputError(f"not a valid XPath ({error}): {xpath}") from None
        for start, elements in self._starts(root).items():
            for xpath, from_one, from_many in self._rests[start]:
                selected: Any = (
                    from_many(root, starts=elements) if elements[1:] else from_one(elements[0])
                )
                if selected:
                    plain = isinstance(selected[0], str)
                    found[xpath] = readable(selected if plain else _as_texts(selected))
        return found

    def _add(self, xpath: str) -> None:
        whole = _compile(xpath)
        match = _START.match(xpath)
        if not match or not _is_one_path(xpath):
            self._whole.append((xpath, whole))
            return
        if match["label"] is not None:
            kind, value = _LABEL, _label_key(match["label"])
        else:
            kind, value = match["attribute"] or _ANY, match["value"] or ""
        rest = xpath[match.end() :]
        self._wanted[match["tag"]][kind].add(value)
        compiled = _compile("." + rest), _compile("$starts" + rest)
        self._rests[match["tag"], kind, value].append((xpath, *compiled))

    def _starts(self, root: Element) -> dict[Start, Any]:
        starts: dict[Start, list[Element]] = defaultdict(list)
        for tag, kinds in self._wanted.items():
            elements = list(root.iter(tag))
            for kind, values in kinds.items():
                if kind == _LABEL:
                    for label, element in _labelled(elements, values):
                        starts[tag, kind, label].append(element)
                elif kind != _ANY:
                    for element in elements:
                        if (value := element.get(kind)) in values:
                            starts[tag, kind, value].append(element)
                elif elements:
                    starts[tag, _ANY, ""] = elements
        return starts


def _labelled(elements: list[Element], labels: set[str]) -> Iterable[tuple[str, Element]]:
    for element in elements:
        texts = _OWN_TEXTS(element) if len(element) else [element.text or ""]
        for label in labels.intersection(map(_label_key, texts)):
            yield label, element


def _label_key(text: str) -> str:
    return "".join(text.partition(":")[0].split())


def _is_one_path(xpath: str) -> bool:
    """Whether the XPath is a location path whose names and functions lxml is sure to know."""
    bare = re.sub(r"'[^']*'|\"[^\"]*\"", "", xpath)
    functions = set(re.findall(r"([\w-]+)\(", bare))
    steps = re.sub(r"\[[^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*\]", "", bare)
    known = functions <= {"text", "node", "not", "contains", "starts-with", "normalize-space"}
    return known and not re.search(r"\$|\w:\w", bare) and not re.search(r"[^\w/.:@*()-]", steps)


def _compile(xpath: str) -> etree.XPath:
    return etree.XPath(xpath, smart_strings=False, regexp=False)


def _as_texts(selected: Any) -> list[str]:
    """Rules edited by hand may also give elements, numbers or one string."""
    if not isinstance(selected, list):
        return [f"{selected:g}" if isinstance(selected, float) else str(selected)]
    return [node if isinstance(node, str) else _STRING(node) for node in selected]


_OWN_TEXTS: Any = _compile("text()")
_STRING: Any = _compile("string()")
