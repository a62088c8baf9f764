"""schema.org events, from JSON-LD and microdata."""

import json
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

_PROPERTIES = ("name", "startDate", "endDate", "location", "eventAttendanceMode")
_PLACE_PARTS = ("name", "address", "addressLocality", "addressRegion", "addressCountry")
_MAX_EVENTS = 20


def find_events(tree: LexborHTMLParser) -> tuple[dict[str, str], ...]:
    events = []
    for script in tree.css('script[type="application/ld+json" i]'):
        try:
            events += list(_linked_events(json.loads(script.text(), strict=False)))
        except (ValueError, RecursionError):
            continue
    events += map(_microdata_event, tree.css('[itemtype$="Event"]')[:_MAX_EVENTS])
    return tuple(events[:_MAX_EVENTS])


def _linked_events(data: Any) -> Iterator[dict[str, str]]:
    if isinstance(data, list):
        for member in data:
            yield from _linked_events(member)
    elif isinstance(data, dict):
        if "Event" in str(data.get("@type")):
            yield {name: _flatten(data[name]) for name in _PROPERTIES if data.get(name)}
        yield from _linked_events(data.get("@graph"))


def _flatten(value: Any) -> str:
    if isinstance(value, dict):
        value = [value[part] for part in _PLACE_PARTS if value.get(part)]
    if isinstance(value, list):
        return ", ".join(map(_flatten, value))
    # JSON can spell half a surrogate pair, which no feed could write.
    return " ".join(str(value).encode(errors="replace").decode().split())


def _microdata_event(scope: LexborNode) -> dict[str, str]:
    event = {}
    for name in _PROPERTIES:
        if node := scope.css_first(f'[itemprop="{name}"]'):
            value = node.attrs.get("content") or node.attrs.get("datetime")
            event[name] = _flatten(value or node.text(separator=" "))
    return event
