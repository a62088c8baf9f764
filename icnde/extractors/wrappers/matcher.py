"""Evaluate many XPaths on a page for about the price of one.

Each `//` scans the whole page. Rules that start at a tag with an attribute or a label share a
single scan instead, and only the rest of each path goes to lxml. Any other XPath runs as written.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from lxml import etree

from icnde.errors import InputError
from icnde.extractors.pages import Element
from icnde.extractors.rules import VISIBLE, readable

# A label is a whole text, or the start of one up to a colon.
_LABEL = r"\[(?:{0}=|starts-with\({0},(?='[^']*:'))'(?P<value>[^']*)'\)?\]"
_STARTS = {
    "attribute": r"\[@(?P<name>[a-z-]+)='(?P<value>[^']*)'\](?=/)",
    "first text": "(?=" + _LABEL.format(re.escape("normalize-space(text())")) + "/)",
    "any text": r"(?=/text\(\)" + _LABEL.format(re.escape("normalize-space()")) + ")",
    "any tag": "(?=/)",
}
_START_PATTERNS = {
    kind: re.compile("//(?P<tag>[a-z][a-z0-9-]*)" + p) for kind, p in _STARTS.items()
}
_ALL_TEXTS = f"//text(){VISIBLE}"
_SAFE_FUNCTIONS = {"text", "node", "not", "position", "contains", "starts-with", "normalize-space"}


class _Rest(NamedTuple):
    """What is left of an XPath after its start, compiled for one element and for several."""

    xpath: str
    from_one: Any
    from_many: Any


class Matcher:
    def __init__(self, xpaths: Iterable[str]) -> None:
        self._whole: dict[str, Any] = {}
        # By tag, by the attribute or kind of text to look at, and by its value.
        self._rests: dict[str, dict[str, dict[str, list[_Rest]]]] = {}
        for xpath in dict.fromkeys(xpaths):
            with _explained(xpath):
                self._add(xpath)

    def texts(self, root: Element) -> dict[str | int, list[str]]:
        """What each XPath selects; those that cannot match are left out."""
        found: dict[str | int, list[str]] = {}
        for xpath, compiled in self._whole.items():
            with _explained(xpath):
                found[xpath] = readable(_as_texts(compiled(root)))
        by_tag: dict[str, list[Element]] = defaultdict(list)
        for element in root.iter(*self._rests) if self._rests else ():
            by_tag[element.tag].append(element)
        for tag, elements in by_tag.items():
            for kind, rests in self._rests[tag].items():
                for value, starts in _starts(elements, kind, rests).items():
                    for xpath, from_one, from_many in rests[value]:
                        nodes = (
                            from_many(root, starts=starts) if starts[1:] else from_one(starts[0])
                        )
                        if nodes:
                            found[xpath] = readable(nodes)
        return found

    def _add(self, xpath: str) -> None:
        whole = _compile(xpath)
        for kind, pattern in _START_PATTERNS.items():
            if (match := pattern.match(xpath)) and _is_path_to_texts(xpath):
                value, rest = match.groupdict().get("value", ""), xpath[match.end() :]
                key = value if kind == "attribute" else _label_key(value)
                kinds = self._rests.setdefault(match["tag"], {})
                rests = kinds.setdefault(match.groupdict().get("name", kind), {})
                # The same texts, without a step from every node on the way.
                if rest.endswith(_ALL_TEXTS):
                    rest = f"{rest.removesuffix(_ALL_TEXTS)}/descendant::text(){VISIBLE}"
                compiled = _compile("self::*" + rest), _compile("$starts" + rest)
                rests.setdefault(key, []).append(_Rest(xpath, *compiled))
                return
        self._whole[xpath] = whole


def _starts(elements: list[Element], kind: str, wanted: Container[str]) -> dict[str, list[Element]]:
    """The elements that have each wanted value. For a label, the XPath has the last word."""
    starts: dict[str, list[Element]] = defaultdict(list)
    if kind == "first text":
        for element in elements:
            if (key := _label_key(element.text or _FIRST_TEXT(element))) in wanted:
                starts[key].append(element)
    elif kind == "any text":
        for element in elements:
            for text in [element.text, *map(_TAIL, element)]:
                if text and (key := _label_key(text)) in wanted and element not in starts[key][-1:]:
                    starts[key].append(element)
    elif kind != "any tag":
        for element in elements:
            if (value := element.get(kind, "\0")) in wanted:
                starts[value].append(element)
    elif elements:
        starts[""] = elements
    return starts


@lru_cache(maxsize=4096)
def _label_key(text: str) -> str:
    return "".join(text.partition(":")[0].split())


@contextmanager
def _explained(xpath: str) -> Iterator[None]:
    try:
        yield
    except (etree.XPathError, ValueError) as error:
        raise InputError(f"not a valid XPath ({error}): {xpath}") from None


def _is_path_to_texts(xpath: str) -> bool:
    """Whether it is one location path that ends at texts, with only functions that cannot fail."""
    bare = re.sub(r"'[^']*'|\"[^\"]*\"", "", xpath)
    functions = set(re.findall(r"([\w-]+)\(", bare))
    steps = re.sub(r"\[[^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*\]", "", bare)
    known = functions <= _SAFE_FUNCTIONS
    is_plain = not re.search(r"\$|\w:\w", bare) and not re.search(r"[^\w/.:@*()-]", steps)
    return known and is_plain and steps.endswith("text()")


def _compile(xpath: str) -> etree.XPath:
    return etree.XPath(xpath, smart_strings=False, regexp=False)


def _as_texts(selected: Any) -> list[str]:
    """Rules edited by hand may also give elements, numbers or one string."""
    if not isinstance(selected, list):
        return [f"{selected:g}" if isinstance(selected, float) else str(selected)]
    return [node if isinstance(node, str) else _STRING(node) for node in selected]


_TAIL = attrgetter("tail")
_FIRST_TEXT: Any = _compile("string(text())")
_STRING: Any = _compile("string()")
