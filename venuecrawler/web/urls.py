"""Comparing addresses, and the years that they carry."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from venuecrawler.names.years import YEAR, expand_year

MAX_LENGTH = 2000
PARTS = re.compile(r"(https?)://(?:[^/?#@]*@)?([^/?#]*)([^?#]*)(\?[^#]*)?", re.IGNORECASE)
INDEX_FILE = re.compile(r"/(?:index|default)\.(?:s?html?|php|aspx?|jsp)$", re.IGNORECASE)
CAPTURE = re.compile(r"https?://[^/]+/web/(\d{4,14})(?:[a-z]{2}_)?/(https?):/+(.+)")
SHORT_YEAR = re.compile(r"(?:(?<=[a-z])|(?<=[a-z][-_'])|(?<=/))\d\d(?![\da-z])", re.IGNORECASE)
NOT_HTML = re.compile(
    r"\.(?:pdf|e?ps|docx?|pptx?|xlsx?|od[tps]|rtf|txt|tex|bib|ics|xml|json|css|js"
    r"|zip|t?gz|tar|bz2|rar|7z|exe|jpe?g|png|gif|svg|webp|mp[34]|avi|mov)$",
    re.IGNORECASE,
)


class Address(NamedTuple):
    origin: str
    host: str  # lower case, without `www.`
    path: str  # without an index file
    query: str

    @property
    def key(self) -> str:
        """One spelling for all the addresses that usually give the same page."""
        return f"{self.host}{unquote(self.path).rstrip('/')}{self.query}"

    @property
    def segments(self) -> list[str]:
        return [segment for segment in self.path.split("/") if segment]


@lru_cache(maxsize=8192)
def address(url: str) -> Address:
    """The parts of an http(s) URL. Anything else has an empty host."""
    if not (parts := PARTS.match(url)):
        return Address("", "", "", "")
    scheme, host, path, query = parts.groups("")
    path = INDEX_FILE.sub("/", path) or "/"
    return Address(f"{scheme}://{host}", host.lower().removeprefix("www."), path, query)


def may_be_html(url: str) -> bool:
    parts = address(url)
    return bool(parts.host) and len(url) <= MAX_LENGTH and not NOT_HTML.search(parts.path)


def original(url: str) -> str:
    """The address that a Wayback Machine address is a copy of; any other as it is."""
    return f"{copy[2]}://{copy[3]}" if (copy := CAPTURE.match(url)) else url


def capture_stamp(url: str) -> str | None:
    return copy[1] if (copy := CAPTURE.match(url)) else None


def _nameable(url: str) -> tuple[str, str, str, str]:
    """Scheme, host, port and the rest: only the second and fourth can hold a year."""
    scheme, _, rest = url.partition("://")
    authority, slash, path = rest.partition("/")
    host, colon, port = authority.partition(":")
    return f"{scheme}://", host, colon + port, slash + path


@lru_cache(maxsize=8192)
def url_year(url: str) -> int | None:
    """The year that an address seems to be about: the first in full, else the first in short."""
    _, host, _, path = _nameable(url)
    text = f"{host}{unquote(path)}"
    if full := YEAR.search(text):
        return int(full[0])
    years = (expand_year(digits) for digits in SHORT_YEAR.findall(text))
    return next((year for year in years if 1985 <= year <= 2040), None)


@lru_cache(maxsize=8192)
def has_year(url: str, year: int) -> bool:
    return str(year)[2:] in url and with_year(url, year, year + 1) != url


@lru_cache(maxsize=8192)
def with_year(url: str, old: int, new: int) -> str:
    """The address with one year changed for another wherever it stands, in full or in short."""
    spellings = {str(old): str(new), str(old)[2:]: str(new)[2:]}
    scheme, host, port, path = _nameable(url)

    def change(text: str) -> str:
        return re.sub(r"%\w\w|\d+", lambda digits: spellings.get(digits[0], digits[0]), text)

    is_ip_address = host.replace(".", "").isdigit()
    return f"{scheme}{host if is_ip_address else change(host)}{port}{change(path)}"


def folders_above(url: str) -> list[str]:
    """The folders that hold a page, from the nearest to the root of its site."""
    parts = address(url)
    segments = parts.segments
    deepest = len(segments) - (not parts.query)
    return ["/".join([parts.origin, *segments[:depth], ""]) for depth in range(deepest, -1, -1)]
