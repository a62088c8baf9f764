"""One HTML file that shows each venue's timeline, with no need of a network."""

import hashlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from string import Template
from typing import Any

from icnde.files.json_text import encode
from venuecrawler.authority.readers.editions import stored_form
from venuecrawler.history.renames import find_renames
from venuecrawler.items import Edition, Venue
from venuecrawler.report.links import web_link

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("elements.js", "timeline.js", "details.js", "app.js")


def page(venues: Sequence[Venue]) -> bytes:
    """Crawled text reaches the page only as JSON, which the script turns into text nodes."""
    style, script = _asset("style.css"), "\n".join(map(_asset, _SCRIPTS))
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    # Evidence is most of the file, so it is parsed only when someone asks to see it.
    evidence = [[edition.evidence for edition in venue.editions] for venue in venues]
    html = Template(_asset("page.html")).substitute(
        policy=policy,
        style=style,
        script=script,
        venues=_inert(list(map(_venue, venues))),
        evidence=_inert(evidence),
    )
    return html.encode()


def _venue(venue: Venue) -> dict[str, Any]:
    editions = list(map(_edition, venue.editions))
    return {
        "id": venue.id,
        "acronym": next(iter(venue.acronyms), None),
        "title": next(iter(venue.titles), None),
        "editions": editions,
        "gaps": list(_gaps(venue.editions)),
        "renames": list(map(asdict, find_renames(venue.editions))),
    }


def _edition(edition: Edition) -> dict[str, Any]:
    return stored_form(edition) | {
        "url": web_link(edition.url),
        "confidence": round(edition.confidence, 2),
        "doubts": edition.flags,
    }


def _gaps(editions: Sequence[Edition]) -> Iterator[dict[str, Any]]:
    """Each run of years with no edition. Consecutive numbers around it prove that none was held."""
    for before, after in pairwise(editions):
        if before.year and after.year and after.year - before.year > 1:
            not_held = before.ordinal is not None and after.ordinal == before.ordinal + 1
            yield {"first": before.year + 1, "last": after.year - 1, "not_held": not_held}


def _inert(data: object) -> str:
    """JSON that cannot end its script element or open a comment."""
    return encode(data).decode().replace("<", "\\u003c")


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
