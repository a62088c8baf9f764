"""`venuecrawler inspect`: read one saved page or URL."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from icnde.errors import InputError

if TYPE_CHECKING:
    from venuecrawler.fetching.browser import Loaded
    from venuecrawler.fetching.reply import Failure
    from venuecrawler.page import Page

# A saved page is visited as a site rooted at its own folder, so it can show no other file.
_SAVED_SITE = "http://saved.invalid/"
_LARGEST_FILE = 20_000_000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("page", metavar="PAGE", help="a saved HTML file, or an http(s) URL")
    parser.add_argument("--year", type=_year, help="the edition's year (default: the page's own)")
    parser.add_argument("--venue", help='its names, such as "ICFP" or "ICFP: the full title"')
    parser.add_argument("-o", "--output", metavar="FILE", help="write .jsonl, .json or .csv here")


def run(args: Namespace) -> None:
    from dataclasses import asdict

    from icnde.files import write_records
    from venuecrawler.authority.lists import parse_venue
    from venuecrawler.extract.edition import read_edition
    from venuecrawler.extract.journal import read_journal

    venue = None if args.venue is None else parse_venue(args.venue)
    page = _open(args.page)
    journal = read_journal(page, venue)
    edition = read_edition(page, args.year, venue)
    # Proceedings have ISSNs too, so an ISSN alone does not make the page a journal's.
    looks_periodical = journal.issns and journal.title and not (args.year or edition.ordinal)
    if (venue and venue.is_periodical) or looks_periodical:
        edition = journal
    if page.url.startswith(_SAVED_SITE):
        edition.url = Path(args.page).resolve().as_uri()
    record = asdict(edition)
    # Nothing here judges whether the page is the official one.
    record["confidence"] = None
    write_records([record], args.output)


def _year(text: str) -> int:
    if not re.fullmatch(r"(?:19|20)\d\d", text):
        raise ArgumentTypeError(f"{text!r} is not a year of four digits, such as 2019")
    return int(text)


def _open(address: str) -> "Page":
    if address.lower().startswith(("http://", "https://")):
        from venuecrawler.fetching.single import fetch_page

        return fetch_page(address)
    return _open_saved(Path(address))


def _open_saved(path: Path) -> "Page":
    import asyncio

    from venuecrawler.fetching.browser import Loaded, Visit, visit
    from venuecrawler.fetching.reply import Failure, Fate

    folder = path.resolve().parent
    entry = _SAVED_SITE + quote(path.name)
    first = _parse_file(path, entry)

    async def load(url: str) -> "Loaded | Failure":
        if url == entry:
            return Loaded(url, first, None)
        file = _saved_file(folder, url)
        if file is None:
            return Failure(
                Fate.DEAD,
                f"it leads to {url.removeprefix(_SAVED_SITE)}, which is not saved in its folder",
            )
        return Loaded(url, _parse_file(file, url), None)

    outcome = asyncio.run(visit(entry, load))
    if isinstance(outcome, Visit):
        return outcome.page
    if first.text:
        return first
    raise InputError(f"{path}: {outcome.cause}")


def _saved_file(folder: Path, url: str) -> Path | None:
    name = unquote(url.removeprefix(_SAVED_SITE).partition("?")[0])
    if not url.startswith(_SAVED_SITE) or "\0" in name:
        return None
    file = (folder / name / "index.html" if url.endswith("/") else folder / name).resolve()
    return file if file.is_relative_to(folder) and file.is_file() else None


def _parse_file(path: Path, url: str) -> "Page":
    from w3lib.encoding import html_to_unicode

    from venuecrawler.page import parse_page

    with path.open("rb") as file:
        body = file.read(_LARGEST_FILE + 1)
    if len(body) > _LARGEST_FILE:
        raise InputError(f"{path} is larger than the limit of {_LARGEST_FILE // 10**6} MB")
    html = html_to_unicode(None, body)[1]
    if not html.strip() or "\0" in html[:1000] or html.startswith("%PDF"):
        raise InputError(f"{path} is {'not an HTML page' if html.strip() else 'empty'}")
    return parse_page(html, url)
