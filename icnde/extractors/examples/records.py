"""Example records, and the pages that they describe."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import Any

from lxml import etree

from icnde.errors import InputError
from icnde.extractors.cells import Entity
from icnde.extractors.examples.profiles import Profile
from icnde.extractors.pages import Element, Page, Site, UnreadablePage
from icnde.extractors.sources import same_site

MAX_PLACED = 30
MAX_MENTIONS = 25
# A page or record is an example's if it has more than this share of its values.
MOST = 0.5
# Of the pages that mention an entity, its own names it in the heading.
IN_HEADING = 0.2

_WORD = re.compile(r"[^\W_]+")
_HOST = re.compile(r"^(?:(?:https?:)?//[^/]+)?(?:\.{0,2}/)+(?=.)")
_ATTRIBUTES: Any = etree.XPath("descendant-or-self::*/@*", smart_strings=False)
_ASCII_WORD = re.compile(rb"(?<![\w\x80-\xff])[A-Za-z0-9]{3,}(?![\w\x80-\xff])")


class Examples:
    def __init__(self, records: Iterable[Mapping[str, Any]]) -> None:
        self.records = [
            example for record in records if (example := Entity.from_record(record)).fields
        ]
        self.names = list(dict.fromkeys(name for e in self.records for name in e.fields))
        self.lists = {name for example in self.records for name in example.lists}
        self._placed: dict[str, dict[str, list[Entity]]] = {}
        if not self.names:
            raise InputError('the examples hold no values; write records such as {"title": "Emma"}')

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        return {
            name: Profile([(e.site, e.fields[name]) for e in self.records if name in e.fields])
            for name in self.names
        }

    def on_pages_of(self, site: Site) -> dict[str, list[Entity]]:
        """By page name: the examples that name a page, else those whose values a page holds."""
        if site.name not in self._placed:
            self._placed[site.name] = self._place(site)
        return self._placed[site.name]

    def _place(self, site: Site) -> dict[str, list[Entity]]:
        names = {page.name for page in site.pages}
        own = {s for s in {e.site for e in self.records} if not s or same_site(s, site.name)}
        placed: dict[str, list[Entity]] = {}
        for example in self.records:
            if example.site in own and (page := _page_named(example.page, names)):
                placed.setdefault(page, []).append(example)
        if not placed and len(self.records) <= MAX_PLACED:
            placed = _search(self.records, site.pages)
        return {page: placed[page][:MAX_PLACED] for page in list(placed)[:MAX_PLACED]}


def words_of(text: str) -> str:
    """The text without case or punctuation, in which sites differ."""
    return "".join(_WORD.findall(text.casefold()))


def contents(element: Element) -> str:
    """The element's texts and attributes, as `locate` searches them."""
    return words_of(" ".join([*map(str, element.itertext()), *_ATTRIBUTES(element)]))


def locate(examples: Iterable[Entity], records: Sequence[str]) -> dict[int, tuple[float, Entity]]:
    """By the number of its record, each example that has one, with the share of it that is there.

    `records` has the `contents` of each.
    """
    located: dict[int, tuple[float, Entity]] = {}
    for example in examples:
        values = _probes(example)
        sizes = {
            number: sum([len(value) for value in values if value in record])
            for number, record in enumerate(records)
            if number not in located
        }
        best = max(sizes, key=sizes.__getitem__, default=None)
        if best is not None and (share := sizes[best] / max(1, sum(map(len, values)))) > MOST:
            located[best] = share, example
    return located


def _probes(example: Entity) -> list[str]:
    """The start of each field's value; of an address, the end."""
    firsts = (values[0] for values in example.fields.values())
    return [
        words_of(without_host(v))[-30:] if "/" in v and " " not in v else words_of(v)[:30]
        for v in firsts
    ]


def without_host(value: str) -> str:
    return _HOST.sub("", value)


def _page_named(page: str, names: set[str]) -> str:
    """People add the file's suffix, and spreadsheets turn `0007` into `7`."""
    spellings = (page, PurePath(page).stem, *(page.zfill(width) for width in range(2, 9) if page))
    return next((spelling for spelling in spellings if spelling in names), "")


def _search(examples: list[Entity], pages: list[Page]) -> dict[str, list[Entity]]:
    """Parsing is dear, so only the pages with most of an example's words are read."""
    wanted = [_ascii_words(example) for example in examples]
    vocabulary = set().union(*wanted)
    present = [{word for word in vocabulary if word in content} for content in map(_bytes, pages)]
    placed: dict[str, list[Entity]] = {}
    for example, words in zip(examples, wanted, strict=True):
        likely = sorted(range(len(pages)), key=lambda n: -len(words & present[n]))[:MAX_MENTIONS]
        scores = {
            n: _describes(pages[n], example)
            for n in likely
            if 2 * len(words & present[n]) >= len(words)
        }
        if scores and max(scores.values()) > MOST:
            placed.setdefault(pages[max(scores, key=scores.__getitem__)].name, []).append(example)
    return placed


def _ascii_words(example: Entity) -> set[bytes]:
    """The longest word of each field. Accented ones may be spelled as entities in the source."""
    texts = (values[0][:200].encode(errors="replace").lower() for values in example.fields.values())
    return {max(words, key=len) for words in map(_ASCII_WORD.findall, texts) if words}


def _bytes(page: Page) -> bytes:
    content = page.raw()
    return (content.encode(errors="replace") if isinstance(content, str) else content).lower()


def _describes(page: Page, example: Entity) -> float:
    """The share of the example that the page has, by length; more if its heading has some."""
    try:
        root = page.parse()
    except UnreadablePage:
        return 0
    body = contents(root)
    headings = words_of(" ".join(str(t) for h in root.iter("title", "h1") for t in h.itertext()))
    values = _probes(example)
    found = sum(
        len(value) * ((value in body) + IN_HEADING * (value in headings)) for value in values
    )
    return found / max(1, sum(map(len, values)))
