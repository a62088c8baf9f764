"""What an address says about a page's place in its site."""

import re
from functools import lru_cache
from typing import NamedTuple

from venuecrawler.classify.names import Names
from venuecrawler.classify.wording import HOME, SECTION, SHARED_HOSTS
from venuecrawler.web.urls import address, has_year, url_year

EXTENSION = re.compile(r"\.[a-z]{3,5}$")


class Shape(NamedTuple):
    #: The edition's own folder or file: the address up to where its year and name stand.
    root: str
    #: The parts below the root, other than words for a home page.
    below: list[str]
    is_section: bool


@lru_cache(maxsize=8192)
def shape(url: str, year: int | None, names: Names) -> Shape:
    parts = address(url)
    segments = parts.segments
    depth = SHARED_HOSTS.get(parts.host, 0)
    for place, segment in enumerate(segments, 1):
        above = "/".join([parts.origin, *segments[: place - 1]])
        if year and has_year(above, year) and names.in_address(above):
            break
        if (year and has_year(f"://x/{segment}", year)) or names.in_address(f"://{segment}"):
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


@lru_cache(maxsize=8192)
def site_of(url: str, names: Names) -> str:
    """Return what the addresses of one series' pages share: the edition's root without its year.

    `xc.org/`, `xc.org/2019/cfp.html`, and `2019.xc.org` are all on `xc.org`. `xc2019.org` is
    not, since anyone may register it; it is on one site with `xc2020.org`.
    """
    year = url_year(url)
    root = shape(url, year, names).root
    if not (year or names.in_address(root)):
        root = address(url).origin + address(url).path.rpartition("/")[0]
    host, slash, path = address(root).key.lower().partition("/")
    if year:
        digits = rf"(?<!\d)(?:{year}|{str(year)[2:]})(?!\d)"
        label, _, domain = host.partition(".")
        is_subdomain = re.search(digits, label) and names.in_address(f"://{domain}")
        host = domain if is_subdomain else re.sub(digits, "*", host)
        path = re.sub(rf"[-_./']?{digits}", "", slash + path)
        return host + path
    return host + slash + path
