"""Parse HTML as a browser would, and keep what the crawl needs."""

import re
from html import unescape
from unicodedata import normalize

from selectolax.lexbor import LexborHTMLParser, LexborNode

from venuecrawler.page.addresses import Resolver
from venuecrawler.page.events import find_events
from venuecrawler.page.model import Link, Page
from venuecrawler.page.navigation import Departures, find_frames

# The HTML algorithm is quadratic in open elements, so what lies past these limits is not read.
MAX_CHARACTERS = 3_000_000
MAX_TAGS = 15_000
_MAX_TAGS_WITH_FORMATTING = 1_500
_MAX_LABEL = 400

_UNSEEN = (
    "script, style, template, noscript, noframes, noembed, iframe, textarea, svg title, svg desc,"
    "s, strike, del, [style*='line-through']"
)
_FORMATTING = re.compile(r"</?(?:b|big|code|em|font|i|nobr|small|strong|tt|u)(?:\s[^<>]*)?>", re.I)
_STRIKE = re.compile(r"(</?)(?:s|strike)(?=[\s>])", re.I)
_BLOCK_TAG = re.compile(
    r"</?(?:div|p|li|t[dhr]|h[1-6r]|ul|ol|d[ltd]|table|caption|section|article|aside|header|footer"
    r"|nav|main|address|blockquote|center|figure|figcaption|form|fieldset|legend|option|button|pre"
    r"|summary|details|marquee|title)(?: [^>]*)?>"
)
_BREAK_TAG = re.compile(r"<br\b[^>]*>")
_TAG = re.compile(r"<[^<>]*>")
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_ACCENT = re.compile("[\u0300-\u036f]")
_ACCENTED = re.compile("[a-zA-Z][\u0300-\u036f]{1,3}")
_BLOCK, _BREAK = "\0", "\1"
_LOOKS_LIKE_ADDRESS = re.compile(r"https?://|\.{0,2}/|[\w./-]+(?:/|\.(?:s?html?|php|aspx?))$")
_BACKGROUND = re.compile(r"url\(\s*['\"]?([^'\")]+)")


def parse_page(html: str, url: str) -> Page:
    tree = LexborHTMLParser(_composed(_bounded(html)))
    base = tree.css_first("base[href]")
    resolve = Resolver((base and Resolver(url)(base.attrs.get("href"))) or url)
    departures, events = Departures(tree), find_events(tree)
    frames = find_frames(tree, resolve, url)
    # Innermost first: a node must not be touched once its ancestor is gone.
    for node in reversed(tree.css(_UNSEEN)):
        node.decompose(recursive=False)

    blocks = _blocks(tree)
    text = "\n".join(blocks)
    meta = _meta(tree)
    title = tree.css_first("title")
    return Page(
        url=url,
        title=_label(title.text()) if title else "",
        text=text,
        blocks=blocks,
        headings=tuple(filter(None, map(_heading, tree.css("h1, h2, h3")[:200]))),
        alts=tuple(filter(None, (_label(n.attrs.get("alt")) for n in tree.css("img[alt]")))),
        description=meta.get("description") or meta.get("og:description", ""),
        links=_links(tree, resolve),
        images=_images(tree, resolve),
        frames=frames,
        redirect=departures.target(resolve, url, text, bool(frames)),
        meta=meta,
        events=events,
    )


def _bounded(html: str) -> str:
    html = html[:MAX_CHARACTERS]
    if html.count("<") <= _MAX_TAGS_WITH_FORMATTING:
        return html
    # Every unclosed formatting element would be copied into each later block.
    html = _STRIKE.sub(r"\1del", _FORMATTING.sub("", html))
    return "<".join(html.split("<", MAX_TAGS + 1)[: MAX_TAGS + 1])


def _composed(html: str) -> str:
    """Accents joined to their letters, piece by piece: a long run of marks is slow to normalise."""
    if html.isascii() or not _ACCENT.search(html):
        return html
    return _ACCENTED.sub(lambda letter: normalize("NFC", letter[0]), html)


def _label(text: str | None) -> str:
    return " ".join(text[: _MAX_LABEL * 10].split())[:_MAX_LABEL] if text else ""


def _blocks(tree: LexborHTMLParser) -> tuple[str, ...]:
    # Serialised markup is regular, and patterns cross it faster than Python can walk the tree.
    markup = _COMMENT.sub("", (tree.body and tree.body.html) or "")
    markup = _BREAK_TAG.sub(_BREAK, _BLOCK_TAG.sub(_BLOCK, markup))
    text = " ".join(_INVISIBLE.sub("", unescape(_TAG.sub("", markup))).split())
    blocks = (block.strip(" " + _BREAK) for block in text.split(_BLOCK))
    return tuple(_lines(block) if _BREAK in block else block for block in blocks if block)


def _lines(block: str) -> str:
    return "\n".join(filter(None, map(str.strip, block.split(_BREAK))))


def _heading(node: LexborNode) -> str:
    markup = (node.html or "")[: _MAX_LABEL * 20]
    return _label(unescape(_TAG.sub("", _BREAK_TAG.sub(" ", _BLOCK_TAG.sub(" ", markup)))))


def _meta(tree: LexborHTMLParser) -> dict[str, str]:
    found = {}
    for node in reversed(tree.css("meta[content]")):
        attributes = node.attributes
        if name := attributes.get("name") or attributes.get("property"):
            found[name.lower()] = _label(attributes["content"])
    return found


def _links(tree: LexborHTMLParser, resolve: Resolver) -> tuple[Link, ...]:
    links = []
    for node in tree.css("a[href], area[href], option[value]"):
        attributes = node.attrs
        reference = attributes.get("href")
        if reference is None:
            reference = attributes.get("value") or ""
            if not _LOOKS_LIKE_ADDRESS.match(reference):
                continue
        if url := resolve(reference):
            links.append(Link(url, _label(node.text()) or _picture_text(node)))
    return tuple(links)


def _picture_text(link: LexborNode) -> str:
    picture = link.css_first("[alt]")
    return _label((picture and picture.attrs.get("alt")) or link.attrs.get("title"))


def _images(tree: LexborHTMLParser, resolve: Resolver) -> tuple[Link, ...]:
    images = []
    for node in tree.css("img[src], [style*='url(']")[:12]:
        background = _BACKGROUND.search(node.attrs.get("style") or "")
        if url := resolve(node.attrs.get("src") or (background[1] if background else None)):
            images.append(Link(url, _label(node.attrs.get("alt"))))
    return tuple(images)
