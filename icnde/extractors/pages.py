"""A saved page, and how its bytes become a tree."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias
from urllib.parse import urljoin

from lxml import etree
from w3lib.encoding import html_to_unicode

from icnde.errors import InputError
from icnde.files.limits import MEGABYTE, too_large
from icnde.files.warcs import read_payload

Element: TypeAlias = etree._Element

MAX_PAGE = 16 * MEGABYTE

# Scrapy's selectors parse with the same settings, so a rule reads both trees alike.
_PARSER = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)


class UnreadablePage(InputError):
    """A page is empty, binary or too large."""


class Response(Protocol):
    """A Scrapy response."""

    @property
    def selector(self) -> Any: ...

    @property
    def text(self) -> str: ...

    @property
    def url(self) -> str: ...


class Archived(NamedTuple):
    """Where a response is in a WARC, from which it is read only when it is needed."""

    path: Path
    offset: int


class Page(NamedTuple):
    """`address` is the page's URL, where that is known."""

    name: str
    content: Path | Archived | bytes | str
    content_type: str | None = None
    address: str = ""

    def raw(self) -> bytes | str:
        if isinstance(self.content, Archived):
            return read_payload(*self.content, MAX_PAGE + 1)
        if not isinstance(self.content, Path):
            return self.content
        with self.content.open("rb") as file:
            return file.read(min(self.content.stat().st_size, MAX_PAGE) + 1)

    def parse(self) -> Element:
        content = self.raw()
        if len(content) > MAX_PAGE:
            raise UnreadablePage(*too_large("the page", MAX_PAGE, "leave it out").args)
        if isinstance(content, bytes):
            encoding, text = html_to_unicode(self.content_type, content)
            content = content if encoding == "utf-8" else text
        utf8 = content if isinstance(content, bytes) else content.encode(errors="replace")
        if b"\0" in utf8[:1024]:
            raise UnreadablePage("the file is binary, not HTML")
        root: Element | None = etree.fromstring(utf8, _PARSER)
        if root is None or not len(root):
            raise UnreadablePage("the page is empty")
        return root


class Site(NamedTuple):
    """Pages of one template."""

    name: str
    pages: list[Page]


def tree_of(page: str | bytes | Response) -> tuple[Element, str]:
    """The page's root and its address, if that is known. A response's tree is used as it is."""
    if isinstance(page, str | bytes):
        return Page("", page).parse(), ""
    return page.selector.root, getattr(page, "url", "")


def base_address(root: Element, address: str) -> str:
    """What the page's relative links start from."""
    base = root.find("head/base[@href]")
    with suppress(ValueError):
        return address if base is None else urljoin(address, base.get("href", "").strip())
    return address
