"""Name columns after their labels, or failing that after their markup."""

import re
from collections import Counter
from collections.abc import Iterable
from statistics import mode

from icnde.extractors.shapes import kind_of
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.layout import Place

RESERVED = ("site", "page")
PAGE_TITLE = "page title"

_BY_TAG = {"title": PAGE_TITLE, "h1": "heading", "address": "address", "time": "time"}
_BY_KIND = {"url": "link", "prose": "description", "$0": "price", "£0": "price", "€0": "price"}
_WORDS = re.compile(r"[A-Za-z][a-z]{2,}|[A-Z]{3,}(?![a-z])")
_PRESENTATION = re.compile(
    "active|big|black|block|blue|body|bold|bottom|box|btn|cell|center|clear|clearfix|col|column"
    "|container|content|ctl|data|div|even|first|float|fn|font|gray|green|grey|inline|inner|item"
    "|large|last|lbl|left|lg|link|main|md|medium|mod|module|none|normal|odd|outer|panel|pnl|red"
    "|right|row|sans|section|sm|small|span|std|style|table|text|tiny|top|txt|val|value|white"
    "|wrap|wrapper|xs"
)


def name_columns(columns: Iterable[Candidate]) -> dict[str, Candidate]:
    """Of columns that would share a name, the earlier keeps it plain."""
    named: dict[str, Candidate] = {}
    taken = set(RESERVED)
    repeats: Counter[str] = Counter()
    for column in columns:
        name = base = _name(column) + (f" part {column.part}" if column.part else "")
        while name.casefold() in taken:
            repeats[base] += 1
            name = f"{base} {repeats[base] + 1}"
        taken.add(name.casefold())
        named[name] = column
    return named


def markup_words(column: Candidate) -> list[str]:
    """The words of the nearest id or class that say what the text is, not how it looks."""
    place: Place | None = mode(text.box.place for text in column.firsts)
    for _ in range(3):
        if place is None:
            break
        for attribute in (place.itemprop, place.id, place.classes):
            words = [word.lower() for word in _WORDS.findall(attribute or "")]
            if telling := [word for word in words if not _PRESENTATION.fullmatch(word)]:
                return list(dict.fromkeys(telling))[-3:]
        place = place.parent
    return []


def _name(column: Candidate) -> str:
    if column.label:
        return column.label
    place = mode(text.box.place for text in column.firsts)
    for each in place, place.parent:
        if each and each.tag in _BY_TAG and not place.itemprop:
            return _BY_TAG[each.tag]
    kind = mode(kind_of(text.value) for text in column.firsts)
    return " ".join(markup_words(column)) or _BY_KIND.get(kind, "text")
