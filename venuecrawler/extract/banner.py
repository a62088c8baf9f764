"""Facts that a page shows only in its banner picture. Needs the `ocr` extra."""

import re
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from typing import Any

from venuecrawler.extract.edition import read_edition
from venuecrawler.items import Edition, Venue
from venuecrawler.names.folding import fold, squeeze
from venuecrawler.names.years import YEAR
from venuecrawler.page import Page

MAX_BANNERS = 2
MAX_PIXELS = 25_000_000
_LARGEST_SIDE = 1600
_SMALLEST_WIDTH = 200
# Below this, the engine reads ornaments as letters.
_LEAST_CERTAINTY = 0.8
_BANNER = re.compile(r"banner|header|head\b|masthead|hero|title|top\b|cabecalho|topo\b")
_OTHER = re.compile(r"sponsor|icon|button|arrow|spacer|bullet|photo|speaker|avatar|\.svg\b|\.ico\b")
# Fields that come from one statement are taken together or not at all.
_FACTS = (("start_date", "end_date"), ("city", "country"), ("title",), ("ordinal",))
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{3})(?=\d)|(?<=,)(?=\w)|(?<=\d)(?=[A-Z][a-z]{2})")


@cache
def ocr_available() -> bool:
    """Whether the `ocr` extra is installed."""
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def banner_urls(page: Page, edition: Edition) -> list[str]:
    """Return the likeliest banners, if the text lacks the dates, the place or the title."""
    if edition.start_date and edition.title and (edition.city or edition.online):
        return []
    merits: dict[str, int] = {}
    for position, image in enumerate(page.images):
        name = fold(f"{image.url.rpartition('/')[2]} {image.text}")
        is_ours = bool(edition.acronym) and squeeze(edition.acronym or "") in squeeze(name)
        merit = 3 * bool(_BANNER.search(name)) + 2 * is_ours + (position == 0)
        if merit and not _OTHER.search(name):
            merits.setdefault(image.url, merit)
    return sorted(merits, key=lambda url: -merits[url])[:MAX_BANNERS]


def read_banners(edition: Edition, images: list[bytes], page: Page, venue: Venue | None) -> Edition:
    """A copy of the edition with its gaps filled. What the text states is never replaced."""
    texts = map(picture_text, images[:MAX_BANNERS])
    blocks = tuple(text for text in texts if text and not _is_of_another_year(text, edition.year))
    banner = Page(page.url, title=page.title, text="\n".join(blocks), blocks=blocks)
    seen = read_edition(banner, edition.year, venue)
    filled = replace(edition, evidence=dict(edition.evidence), flags=list(edition.flags))
    taken = [
        field
        for fact in _FACTS
        if getattr(edition, fact[0]) is None and getattr(seen, fact[0]) is not None
        for field in fact
        if getattr(edition, field) is None and getattr(seen, field) is not None
    ]
    for field in taken:
        setattr(filled, field, getattr(seen, field))
        filled.evidence[field] = f"banner: {seen.evidence[field]}"
    filled.inferred = edition.inferred + [field for field in seen.inferred if field in taken]
    if taken:
        filled.flags.append(f"Read from a picture: {', '.join(taken)}.")
    return filled


def _is_of_another_year(text: str, year: int | None) -> bool:
    years = {*map(int, YEAR.findall(text))}
    return bool(year and years and year not in years)


def picture_text(image: bytes) -> str:
    """Return the lines of text in a picture; nothing for one that is broken, tiny or huge."""
    from PIL import Image

    try:
        picture = Image.open(BytesIO(image), formats=["PNG", "JPEG", "GIF", "WEBP"])
        if picture.width * picture.height > MAX_PIXELS or picture.width < _SMALLEST_WIDTH:
            return ""
        picture.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE))
        layer = picture.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        return ""
    # Grey shows both dark and light lettering on a transparent ground.
    flat = Image.alpha_composite(Image.new("RGBA", layer.size, "grey"), layer).convert("RGB")
    return _RUN_TOGETHER.sub(" ", "\n".join(_engine()(flat, use_cls=False).txts or ()))


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error", "Global.text_score": _LEAST_CERTAINTY})
