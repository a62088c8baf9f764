"""A saved page, and how its bytes become a tree."""

from pathlib import Path
from typing import NamedTuple, TypeAlias

from lxml import etree
from w3lib.encoding import html_to_unicode

from icnde.errors import InputError
from icnde.files.limits import MEGABYTE, too_large

Element: TypeAlias = etree._Element

MAX_PAGE = 16 * MEGABYTE

# Scrapy's selectors parse with the same settings, so a rule reads both trees alike.
_PARSER = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)


class UnreadablePage(InputError):
    """A page is empty, binary or too large."""


class Page(NamedTuple):
    name: str
    content: Path | bytes | str
    content_type: str | None = None

    def raw(self) -> bytes | str:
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
