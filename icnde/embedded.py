"""The data that a page carries for machines: JSON-LD, microdata and JSON in scripts.

Each call takes an lxml tree, such as `response.selector.root`, and leaves it unchanged.
Whatever cannot be parsed is passed over, as browsers and search engines do.
"""

import json
import re
from collections.abc import Iterator
from html import unescape
from typing import Any, TypeAlias

from lxml import etree

Item: TypeAlias = dict[str, Any]
_Element: TypeAlias = etree._Element

_DECODER = json.JSONDecoder(strict=False, parse_float=str, parse_constant=lambda _: None)
_JSON_START = re.compile(r"\{|(?<!!)(?<!CDATA)\[")
_ASSIGNMENT = re.compile(r"\s*+(?:(?:var|let|const)\s++|window\.)?+([\w$.]++)\s*+=\s*+(?=[{\[])")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")
_VALUE_ATTRIBUTES = {
    "time": "datetime",
    "object": "data",
    **dict.fromkeys(("a", "area", "link"), "href"),
    **dict.fromkeys(("audio", "embed", "iframe", "img", "source", "video"), "src"),
    **dict.fromkeys(("data", "meter"), "value"),
}
_SCOPES: Any = etree.XPath("descendant-or-self::*[@itemscope or @itemtype]")
_TEXTS: Any = etree.XPath("descendant::text()[not(parent::script|parent::style)]")


def schema_items(root: _Element) -> list[Item]:
    """The page's top-level schema.org items: those of JSON-LD, then those of microdata."""
    return json_ld(root) + microdata(root)


def json_ld(root: _Element) -> list[Item]:
    """The items of the JSON-LD scripts, with each `@graph` opened and its references filled in."""
    scripts = (s for s in root.iter("script") if "ld+json" in s.get("type", "").lower())
    pending = [_parse(script.text or "") for script in scripts][::-1]
    items = []
    while pending:
        data = pending.pop()
        if isinstance(data, list):
            pending += reversed(data)
        elif isinstance(data, dict):
            pending.append(data.pop("@graph", None))
            if data.keys() - {"@context"}:
                items.append(data)
    by_id = {item["@id"]: item for item in items if isinstance(item.get("@id"), str)}
    return [{key: _filled_in(value, by_id) for key, value in item.items()} for item in items]


def microdata(root: _Element) -> list[Item]:
    """The microdata items in the shape of JSON-LD. A property that repeats is a list."""
    items: dict[_Element, Item] = {}
    for scope in _SCOPES(root):
        kinds = scope.get("itemtype", "").split()
        items[scope] = {"@type": kinds[0].rstrip("/").rpartition("/")[2]} if kinds else {}
    nested = set()
    for element in root.iterfind(".//*[@itemprop]") if items else ():
        owner = next((items[above] for above in element.iterancestors() if above in items), None)
        if owner is None:
            continue
        nested.add(element)
        value = items[element] if element in items else _property_value(element)
        for name in element.get("itemprop", "").split():
            owner.setdefault(name, [])
            if isinstance(owner[name], list):
                owner[name].append(value)
    for item in items.values():
        item.update({k: v[0] for k, v in item.items() if isinstance(v, list) and len(v) == 1})
    return [item for scope, item in items.items() if scope not in nested]


def script_json(root: _Element) -> dict[str, Any]:
    """Other JSON in scripts, by the script's id or by the variable that it is assigned to."""
    found: dict[str, Any] = {}
    for script in root.iter("script"):
        kind, text = script.get("type", "").lower(), script.text or ""
        if "ld+json" in kind:
            continue
        if "json" in kind:
            name, data = script.get("id") or "json", _parse(text)
        elif assigned := _ASSIGNMENT.match(text):
            name, data = assigned[1], _parse(text)
        else:
            continue
        if data:
            found.setdefault(name, data)
    return found


def types_of(item: Item) -> list[str]:
    """The item's types without their vocabulary: `Event` for `https://schema.org/Event`."""
    kinds = item.get("@type")
    names = kinds if isinstance(kinds, list) else [kinds]
    return [re.split("[/:#]", name)[-1] for name in names if isinstance(name, str)]


def all_items(data: Any) -> Iterator[Item]:
    """Every object within the data, each before those that it holds."""
    pending = [data]
    while pending:
        data = pending.pop()
        if isinstance(data, dict):
            yield data
            pending += reversed(data.values())
        elif isinstance(data, list):
            pending += reversed(data)


def plain_text(value: object) -> str:
    """A string, number or truth value as text, without tags or entities. Anything else is empty."""
    if not isinstance(value, str):
        return json.dumps(value) if isinstance(value, int) else ""
    # JSON can spell half a surrogate pair, which no file could hold.
    text = _TAG.sub(" ", unescape(value)).encode(errors="replace").decode()
    return " ".join(text.split())


def _parse(text: str) -> Any:
    """Decimals stay as they are written, so that a price of 9.90 keeps its zero."""
    start = _JSON_START.search(text)
    try:
        return _DECODER.raw_decode(text, start.start())[0] if start else None
    except (ValueError, RecursionError):
        return None


def _filled_in(value: Any, by_id: dict[str, Item]) -> Any:
    def target(member: Any) -> Any:
        is_reference = isinstance(member, dict) and member.keys() <= {"@id", "@type"}
        return by_id.get(str(member.get("@id")), member) if is_reference else member

    return list(map(target, value)) if isinstance(value, list) else target(value)


def _property_value(element: _Element) -> str:
    value = element.get("content") or element.get(_VALUE_ATTRIBUTES.get(element.tag, "content"))
    return " ".join((value or " ".join(_TEXTS(element))).split())
