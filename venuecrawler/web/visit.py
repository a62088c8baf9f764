"""Open an address as a visitor would: through its redirects, with its frames in place."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from venuecrawler.page import Page, merge_pages, parse_page
from venuecrawler.web.reply import Failure, Fate, Reply
from venuecrawler.web.urls import may_be_html, original

MAX_HOPS = 10
MAX_FRAMES = 6
MAX_FRAME_DEPTH = 2
REMEMBERED_PAGES = 600
PASSING_STATUSES = frozenset({408, 425, 429, *range(500, 600)})


@dataclass(frozen=True, slots=True)
class Loaded:
    """One parsed reply: a page, or else a redirect."""

    url: str
    page: Page | None
    location: str | None
    is_capture: bool = False


@dataclass(frozen=True, slots=True)
class Visit:
    """A whole page. `entry` was asked for, and `url` answered: a Wayback address for a capture."""

    page: Page
    entry: str
    url: str
    is_capture: bool = False


Get = Callable[[str], Awaitable[Reply | Failure]]
Load = Callable[[str], Awaitable[Loaded | Failure]]


class Loader:
    """Gets and parses an address once, however many venues ask for it at a time."""

    def __init__(self, get: Get) -> None:
        self._get = get
        self._recent: OrderedDict[str, asyncio.Future[Loaded | Failure]] = OrderedDict()

    async def __call__(self, url: str) -> Loaded | Failure:
        if url not in self._recent:
            self._recent[url] = asyncio.ensure_future(self._load(url))
            if len(self._recent) > REMEMBERED_PAGES:
                self._recent.popitem(last=False)
        self._recent.move_to_end(url)
        return await self._recent[url]

    async def _load(self, url: str) -> Loaded | Failure:
        reply = await self._get(url)
        if isinstance(reply, Failure):
            return reply
        if reply.location:
            return Loaded(url, None, reply.location, reply.is_capture)
        if reply.status != 200:
            is_passing = reply.status in PASSING_STATUSES and not reply.is_capture
            return Failure(Fate.TROUBLE if is_passing else Fate.ABSENT, f"HTTP {reply.status}")
        if reply.html is None:
            return Failure(Fate.REFUSED, "not HTML")
        page = parse_page(reply.html, original(url) if reply.is_capture else url)
        return Loaded(url, page, None, reply.is_capture)


async def visit(entry: str, load: Load, depth: int = 0) -> Visit | Failure:
    url, trail = entry, set[str]()
    stub: Visit | None = None
    while url not in trail and len(trail) < MAX_HOPS:
        trail.add(url)
        loaded = await load(url) if may_be_html(url) else Failure(Fate.REFUSED, "not HTML")
        if isinstance(loaded, Failure):
            return loaded
        if loaded.page is None:
            url = loaded.location or url
            continue
        stub = Visit(loaded.page, entry, loaded.url, loaded.is_capture)
        if not loaded.page.redirect:
            return await _with_frames(stub, load, depth)
        url = loaded.page.redirect
    # A page that only reloads itself is still a page.
    return stub if stub and stub.page.url == url else Failure(Fate.ABSENT, "redirect loop")


async def _with_frames(shell: Visit, load: Load, depth: int) -> Visit | Failure:
    frames = [url for url in shell.page.frames if url != shell.page.url][:MAX_FRAMES]
    if not frames or depth == MAX_FRAME_DEPTH:
        return shell
    parts = await asyncio.gather(*(visit(url, load, depth + 1) for url in frames))
    passing = [part for part in parts if isinstance(part, Failure) and part.fate is Fate.TROUBLE]
    if passing and not shell.page.text:
        return passing[0]
    page = merge_pages(shell.page, [part.page for part in parts if isinstance(part, Visit)])
    return Visit(page, shell.entry, shell.url, shell.is_capture)
