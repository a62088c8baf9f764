"""Which pages need a browser, and what became of them."""

from collections.abc import Awaitable, Callable

from icnde.terminal import counted
from venuecrawler.web.browser import Browser, find_chromium
from venuecrawler.web.lane import Tally
from venuecrawler.web.reply import Failure, Reply
from venuecrawler.web.urls import capture_stamp, original

ADVICE = "Such a page is read without its scripts, and the next run tries again."
URLS_SHOWN = 5


class Renderer:
    """`chromium` names the browser's program; None looks for one, and "" asks for none."""

    def __init__(self, chromium: str | None) -> None:
        path = find_chromium(chromium) if chromium != "" else None
        self._browser = Browser(path) if path else None
        self.is_available = bool(path)
        self._tally = Tally("Browser", ADVICE)
        self._unrendered: dict[str, None] = {}

    async def render(
        self, url: str, html: str, get_file: Callable[[str, str | None], Awaitable[bytes | Failure]]
    ) -> Reply | None:
        """Return the page that an empty shell's scripts build, if a browser can."""
        if not self._browser:
            self._unrendered[url] = None
            return None
        stamp = capture_stamp(url)
        self._tally.calls += 1
        reply = await self._browser.render(
            original(url), html, lambda file: get_file(file, url if stamp else None), stamp
        )
        if isinstance(reply, Failure):
            self._tally.fail(f"{url}: {reply.cause}")
            return None
        return Reply(reply.status, reply.html, reply.location, bool(stamp))

    def close(self) -> None:
        if self._browser:
            self._browser.close()

    def report(self) -> list[str]:
        if not (urls := list(self._unrendered)):
            return [str(self._tally)] if self._tally.calls else []
        shown = ", ".join(urls[:URLS_SHOWN]) + ", ..." * (len(urls) > URLS_SHOWN)
        return [
            f"Browser: {counted(len(urls), 'page')} needed one ({shown}). Install Chromium and"
            ' "venuecrawler[browser]", and the next run looks again.'
        ]
