"""The invented pages that the reader is fitted to beside a corpus."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from venuecrawler.items import Venue
from venuecrawler.page import Page

FACTS = ("ordinal", "acronym", "title", "start_date", "end_date", "city", "country")
_FILE = Path(__file__).with_name("invented_pages.toml")


def invented_editions() -> Iterator[tuple[Page, Venue, dict[str, Any], list[Page]]]:
    """Yield each home page with its venue, its facts and its sub-pages."""
    for number, case in enumerate(tomllib.loads(_FILE.read_text(encoding="utf-8"))["page"]):
        year, *values = case["facts"].split("|")
        label = {name: value or None for name, value in zip(FACTS, values, strict=True)}
        names = label["acronym"], case.get("listed") or label["title"]
        acronyms, titles = ((name,) if name else () for name in names)
        url = f"https://{number}.example/"
        subpages = [_page(f"{url}venue", case["title"], case["venue"])] if "venue" in case else []
        home = _page(url, case["title"], case["text"])
        yield home, Venue(url, acronyms, titles), label | {"year": int(year)}, subpages


def _page(url: str, title: str, text: str) -> Page:
    written = text.split("\n\n")
    blocks = tuple(block.removeprefix("# ") for block in written)
    headings = tuple(block[2:] for block in written if block.startswith("# "))
    return Page(url, title, "\n".join(blocks), blocks, headings)
