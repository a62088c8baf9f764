"""What an address says about a page's place in its site."""

import re
from typing import NamedTuple

from venuecrawler.classify.names import Names
from venuecrawler.classify.wording import HOME, SECTION, SHARED_HOSTS
from venuecrawler.web.urls import address, has_year

EXTENSION = re.compile(r"\.[a-z]{3,5}$")


class Shape(NamedTuple):
    #: The edition's own folder or file: the address up to the last part with its year or name.
    root: str
    #: The parts below the root, other than words for a home page.
    below: list[str]
    is_section: bool


def shape(url: str, year: int | None, names: Names) -> Shape:
    parts = address(url)
    segments = parts.segments
    depth = SHARED_HOSTS.get(parts.host, 0)
    for place, segment in enumerate(segments, 1):
        is_dated = year is not None and has_year(f"://x/{segment}", year)
        if is_dated or names.in_address(f"://{segment}"):
            depth = max(depth, place)
    words = [EXTENSION.sub("", segment.lower()) for segment in segments]
    below = [word for word in words[depth:] if not HOME.fullmatch(word)]
    last = f"{words[-1] if words else ''} {parts.query.lower()}"
    is_section = bool(SECTION.search(names.without_acronyms(last)))
    is_whole = depth >= len(segments) and not is_section
    if is_section and depth == len(segments):
        depth = max(depth - 1, 0)
    root = (
        parts.origin + parts.path if is_whole else "/".join([parts.origin, *segments[:depth], ""])
    )
    return Shape(root, below, is_section)
