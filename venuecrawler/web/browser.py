"""Run a page's scripts in Chromium, which has no network: the crawl answers its requests."""

import asyncio
import mimetypes
import os
import shutil
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from venuecrawler.web.reply import Failure, Fate, Reply, page_text
from venuecrawler.web.urls import address

if TYPE_CHECKING:
    from playwright.async_api import Browser as Chromium
    from playwright.async_api import Page, Route

Fetch = Callable[[str], Awaitable[bytes | Failure]]

PAGES_AT_ONCE = 2
MAX_REQUESTS = 40
MAX_SECONDS = 90  # 40 requests to one site take 40 s at its pace
MAX_CHARACTERS = 10 * 2**20
QUIET_SECONDS, MAX_QUIET_WAITS = 0.5, 10
REMEMBERED_FILES = 60
NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge")
PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
# Interception misses preconnects, WebSockets and WebRTC. With these, no address leads anywhere.
NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
]
# A page without its programs is no shell, and is never rendered twice.
CONTENT = """() => {
    document.querySelectorAll("script:not([type*=json]), noscript").forEach(node => node.remove());
    return document.documentElement.outerHTML;
}"""


@cache
def find_chromium(named: str | None) -> str | None:
    """Return the browser's path, or None if it or Playwright is not installed."""
    paths = [shutil.which(named)] if named else [*map(shutil.which, NAMES), *PLACES]
    found = next((path for path in paths if path and Path(path).is_file()), None)
    return found if find_spec("playwright") else None


class Browser:
    """Playwright has a thread of its own, since Scrapy's loop starts no process on Windows."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._loop: asyncio.AbstractEventLoop | None = None
        self._chromium: asyncio.Task[Chromium] | None = None
        self._turns = asyncio.Semaphore(PAGES_AT_ONCE)
        self._files: OrderedDict[tuple[str, str | None], bytes] = OrderedDict()

    async def render(self, url: str, html: str, fetch: Fetch, stamp: str | None) -> Reply | Failure:
        """Return the page as its scripts leave it, or the address that they go on to.

        `stamp` tells one capture's files from another's.
        """
        crawl = asyncio.get_running_loop()

        async def remembered(file: str) -> bytes | Failure:
            if not isinstance(body := self._files.get((file, stamp)) or await fetch(file), Failure):
                self._files[file, stamp] = body
                if len(self._files) > REMEMBERED_FILES:
                    self._files.popitem(last=False)
            return body

        def from_the_crawl(file: str) -> Awaitable[bytes | Failure]:
            return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(remembered(file), crawl))

        if self._loop is None:
            self._loop = _new_loop()
            Thread(target=self._loop.run_forever, daemon=True).start()
        async with self._turns:
            showing = self._show(_Tab(url, html, from_the_crawl))
            return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(showing, self._loop))

    def close(self) -> None:
        """End Chromium, without waiting for it."""
        if self._loop and (launch := self._chromium) and launch.done() and not launch.exception():
            self._chromium = None
            asyncio.run_coroutine_threadsafe(_quietly(launch.result().close()), self._loop)

    async def _show(self, tab: "_Tab") -> Reply | Failure:
        from playwright.async_api import Error

        try:
            self._chromium = self._chromium or asyncio.create_task(self._launch())
            chromium = await asyncio.shield(self._chromium)
            if not chromium.is_connected():
                self._chromium = None
            context = await chromium.new_context(service_workers="block", accept_downloads=False)
            try:
                await context.route("**/*", tab.answer)
                async with asyncio.timeout(MAX_SECONDS):
                    return await tab.show(await context.new_page())
            finally:
                await context.close()
        except TimeoutError:
            return Failure(Fate.TROUBLE, f"its scripts ran for over {MAX_SECONDS} s")
        except Error as error:
            return Failure(Fate.TROUBLE, error.message.partition("\n")[0])

    async def _launch(self) -> "Chromium":
        """The browser ends with Playwright's driver, and the driver with this process."""
        from playwright.async_api import async_playwright

        playwright = await async_playwright().start()
        return await playwright.chromium.launch(
            executable_path=self._path,
            args=NO_NETWORK,
            chromium_sandbox=os.name == "nt" or os.geteuid() != 0,  # as root it has none
            env={k: v for k, v in os.environ.items() if "KEY" not in k and "PASSWORD" not in k},
        )


class _Tab:
    """One page's requests and their answers."""

    def __init__(self, url: str, html: str, fetch: Fetch) -> None:
        self._url, self._fetch = url, fetch
        self._html: str | None = html
        self._asked = self._waiting = 0
        self._next: str | None = None
        self._trouble: Failure | None = None

    async def show(self, page: "Page") -> Reply | Failure:
        self._main = page.main_frame
        await page.goto(self._url, wait_until="commit", timeout=0)
        before, waits = None, 0
        while not self._next and waits < MAX_QUIET_WAITS:
            await asyncio.sleep(QUIET_SECONDS)
            if self._waiting or self._next:
                continue
            text = await page.evaluate("document.body ? document.body.textContent.trim() : ''")
            if text and (text, self._asked) == before:
                break
            before, waits = (text, self._asked), waits + 1
        if self._next:
            return Reply(302, location=self._next)
        html = await page.evaluate(CONTENT)
        if not isinstance(html, str) or len(html) > MAX_CHARACTERS:
            return Failure(Fate.REFUSED, "too large")
        return self._trouble or Reply(200, html)

    async def answer(self, route: "Route") -> None:
        from playwright.async_api import Error

        self._waiting += 1
        try:
            status, kind, body = await self._reply(route)
            headers = {"Content-Type": f"{kind}; charset=utf-8", "Access-Control-Allow-Origin": "*"}
            with suppress(Error):  # the page has been closed meanwhile
                await route.fulfill(status=status, headers=headers, body=body)
        finally:
            self._waiting -= 1

    async def _reply(self, route: "Route") -> tuple[int, str, str]:
        request, url = route.request, route.request.url
        if self._html is not None:
            html, self._html = self._html, None
            return 200, "text/html", html
        if request.resource_type == "document":  # the crawl follows these, and frames, itself
            with suppress(Exception):  # a new window has no frame yet
                if request.frame is self._main and address(url).key != address(self._url).key:
                    self._next = url
            return 204, "text/html", ""
        is_needed = request.resource_type in ("script", "xhr", "fetch") and request.method == "GET"
        if not is_needed or self._asked == MAX_REQUESTS:
            return 200 if request.resource_type == "stylesheet" else 404, "text/css", ""
        self._asked += 1
        if isinstance(body := await self._fetch(url), Failure):
            if body.is_trouble and address(url).host == address(self._url).host:
                self._trouble = Failure(Fate.TROUBLE, f"{url}: {body.cause}")
            return 404, "text/plain", ""
        text = page_text(body, "", url)
        if request.resource_type == "script":
            return 200, "text/javascript", text
        kind = "application/json" if text.lstrip().startswith(("{", "[")) else "text/html"
        return 200, mimetypes.guess_type(address(url).path)[0] or kind, text


async def _quietly(closing: Awaitable[None]) -> None:
    with suppress(Exception):  # Ctrl-C may have ended it already
        await closing


def _new_loop() -> asyncio.AbstractEventLoop:
    return getattr(asyncio, "ProactorEventLoop", asyncio.SelectorEventLoop)()
