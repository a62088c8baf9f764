"""Open a page that was saved to disk."""

import asyncio
from pathlib import Path
from urllib.parse import quote, unquote

from icnde.errors import InputError
from venuecrawler.page import Page, parse_page
from venuecrawler.web.reply import Failure, Fate, page_text
from venuecrawler.web.visit import Loaded, Visit, visit

# A saved page is visited as a site rooted at its own folder, so it can show no other file.
SAVED_SITE = "http://saved.invalid/"
_LARGEST_FILE = 20_000_000


def open_saved(path: Path) -> Page:
    """The page with its frames and redirects, which come from its own folder and below."""
    folder = path.resolve().parent
    entry = SAVED_SITE + quote(path.name)
    first = _parse_file(path, entry)

    async def load(url: str) -> Loaded | Failure:
        if url == entry:
            return Loaded(url, first, None)
        file = _saved_file(folder, url)
        if file is None:
            return Failure(
                Fate.ABSENT,
                f"it leads to {url.removeprefix(SAVED_SITE)}, which is not saved in its folder",
            )
        return Loaded(url, _parse_file(file, url), None)

    outcome = asyncio.run(visit(entry, load))
    if isinstance(outcome, Failure) and not first.text:
        raise InputError(f"{path}: {outcome.cause}")
    return outcome.page if isinstance(outcome, Visit) else first


def _saved_file(folder: Path, url: str) -> Path | None:
    name = unquote(url.removeprefix(SAVED_SITE).partition("?")[0])
    if not url.startswith(SAVED_SITE) or "\0" in name:
        return None
    file = (folder / name / "index.html" if url.endswith("/") else folder / name).resolve()
    return file if file.is_relative_to(folder) and file.is_file() else None


def _parse_file(path: Path, url: str) -> Page:
    with path.open("rb") as file:
        body = file.read(_LARGEST_FILE + 1)
    if len(body) > _LARGEST_FILE:
        raise InputError(f"{path} is larger than the limit of {_LARGEST_FILE // 10**6} MB")
    html = page_text(body)
    if not html.strip() or "\0" in html[:1000] or html.startswith("%PDF"):
        raise InputError(f"{path} is {'not an HTML page' if html.strip() else 'empty'}")
    return parse_page(html, url)
