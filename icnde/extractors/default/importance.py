"""The named features that tell a fact about the page's own subject from its surroundings."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log, sqrt
from statistics import fmean, median

from icnde.extractors.default.copies import gist
from icnde.extractors.marks import Frailty, telling_words
from icnde.extractors.regions import region_of
from icnde.extractors.shapes import PROSE, kind_of, outline
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.labels import caption
from icnde.extractors.template.layout import Box, Layout, Text
from icnde.extractors.weights import Features, score

PROBES = 8
# With no more pages than this, a fact may be the same on all of them by chance.
FEW_PAGES = 30
# So many texts from the heading, a value counts as half near it.
NEAR = 30

_WORD = re.compile(r"\w+")
_SUMMARY = re.compile("description|keywords", re.IGNORECASE)
_INVITATION = re.compile(
    r"(?:add|apply|back to|be the|browse|buy|check|click|compare|explore|find|follow|forgot|get"
    r"|go to|learn|log ?in|more|other|read|related|research|save|search|see|send|share|shop|show"
    r"|sign|view|visit|watch|write)\b",
    re.IGNORECASE,
)
_SITE_DATA = re.compile(r"(?:Breadcrumb|Item|Web|Org|Image|Video|Person|SiteNav|FAQ)\w*/")
_FRAGMENT = re.compile(r"[.,&+] |[a-z]{1,3}$|\D*\b(?:at|by|for|from|in|of|on|to|with)$|.*[?:]$")
_NAME = re.compile(r"(?:(?:[^\Wa-z][\w.'-]*+|of|the|and|&)[ ,/]*+){1,5}+")
_PRICE = re.compile(r"[$¢-¥₠-₿]")
_ACTION = re.compile(r"share|intent/|login|signin|sign-in|cart|vote|report|print|^#|[?&]u(?:rl)?=")
# The properties that search engines ask for in a product, article, job, film, event or recipe.
_MAIN_PROPERTY = re.compile(
    "name|title|headline|description|articleBody|datePublished|datePosted|startDate|sku|isbn|genre"
    "|telephone|image(?:/url)?|recipeIngredient|recipeInstructions(?:/text)?|recipeYield|totalTime"
    "|(?:author|brand|director|actor|publisher|location|hiringOrganization)(?:/name)?|duration"
    "|(?:offers/)?(?:price|lowPrice)|aggregateRating/ratingValue|address(?:/streetAddress)?"
    "|jobLocation/address/addressLocality|employmentType|og:image|product:price:amount"
)
# What labels and classes most often call such facts.
_FACT = re.compile(
    "title|name|headline|price|author|byline|date|time|descri|summary|body|ingredient|instruction"
    "|rating|score|genre|categor|tag|keyword|location|address|phone|brand|company|sku|salary"
)
# A label that is little more than the name of such a fact. Classes use these words too loosely.
_FACT_LABEL = re.compile(
    rf"(?:\w+ )?(?:{_FACT.pattern}|isbn|director|actor|publi|duration|manufacturer|model|website"
    r"|type)[\w-]*",
    re.IGNORECASE,
)
_SOURCES = {
    "@href": "link",
    "@src": "image",
    "@schema": "in schema.org data only",
    "@json": "in other JSON only",
    "@content": "in a meta tag",
    "@datetime": "a time for machines",
    "title": "page title",
}


class Importance:
    """`columns` are those that the site has, among which a value may be repeated."""

    def __init__(self, layout: Layout, columns: Sequence[Candidate]) -> None:
        self._layout = layout
        self.model = "importance in a record" if layout.are_records else "importance on a page"
        self._titles = [_words(root.findtext(".//title") or "") for root in layout.roots]
        self._summaries = [_words(" ".join(_described(page))) for page in layout.pages]
        self._series = Counter(map(_series, layout.texts))
        self._regions: dict[Box, str] = {}
        self._sources: dict[tuple[int, str], list[str]] = defaultdict(list)
        for column in columns:
            for page, cell in () if column.is_constant else column.cells.items():
                self._sources[page, gist(cell)].append(_source(column))
        singles = (c for c in columns if c.is_shown and not c.is_list and not c.is_constant)
        self.heading = max(singles, key=self.as_heading, default=None)
        own_texts = sum(not text.is_fixed for text in layout.texts) / len(layout)
        has_h1 = self.heading is not None and _heading_rank(self.heading.texts[0]) > 1
        self._is_shell = own_texts < NEAR and not has_h1
        self._subject = {t.page: t for t in self.heading.firsts} if self.heading else {}

    def __call__(self, column: Candidate) -> float:
        """The log-odds that someone who scrapes the site wants this column."""
        return score(self.model, self.features(column))

    def as_heading(self, column: Candidate) -> float:
        """How much it looks like the subject's name: a heading, which the page's title repeats."""
        probes = _spread(column.firsts)
        if probes[0].style[0] == "title" or len(probes[0].value) > 2 * PROSE:
            return 0
        titled = [_share_of(self._titles[text.page], text.value) for text in probes]
        variety = len(set(column.cells.values())) / len(self._layout)
        return variety * (1 + 2 * fmean(titled) + fmean(map(_heading_rank, probes)))

    def features(self, column: Candidate) -> Features:
        layout, rule, source = self._layout, column.rules[0], _source(column)
        probes = _spread([text for text in column.firsts if text.page in column.cells])
        values = [column.cells[text.page][0] for text in probes]
        regions = Counter(self._region(text.box) for text in probes)
        repeats = [self._sources.get((t.page, gist(column.cells[t.page])), []) for t in probes]
        is_constant, is_placed = (
            column.is_constant,
            not column.is_data and source != "in a meta tag",
        )
        gap = median(self._gap(text) for text in probes)
        is_labelled = bool(column.label) and column.is_shown
        variety = (len(set(column.cells.values())) - 1) / max(1, len(column.cells) - 1)
        features = {
            "bias": 1,
            "pages": len(column.cells) / len(layout),
            "soundness": max(-3, min(0, column.soundness)),
            "variety": sqrt(variety),  # a category has few values, and is wanted all the same
            "labelled": is_labelled,
            "labelled as a fact": is_labelled and bool(_FACT_LABEL.fullmatch(column.label)),
            "named as a fact": is_placed and bool(_FACT.search(_names(column))),
            "a main property": not is_placed and bool(_MAIN_PROPERTY.fullmatch(_property(column))),
            "named for machines": is_placed and _is_named(probes[0].box),
            "the heading": column is self.heading,
            "near the heading": is_placed * NEAR / (NEAR + (gap if gap >= 0 else -4 * gap)),
            "in the title": fmean(map(_echo, values, (self._titles[t.page] for t in probes))),
            "in the summary": fmean(map(_echo, values, (self._summaries[t.page] for t in probes))),
            "repeated": fmean(log(max(1, len(sources))) for sources in repeats),
            "also in schema.org data": column.is_shown
            and fmean("in schema.org data only" in sources for sources in repeats),
            "in furniture": regions["furniture"] / len(probes),
            "beside the subject": regions["aside"] / len(probes),
            "hidden": regions["hidden"] / len(probes),
            "among its likes": self._crowding(column, probes) if is_placed else 0,
            "list": column.is_list,
            "labelled far down": is_labelled and gap > 2 * NEAR,
            "hidden list": column.is_list and not column.is_shown and rule.read != "schema",
            "runner-up": column.is_runner_up,
            "part": bool(column.part),
            "depth in the data": column.is_data and str(rule.source).count("/") - 1,
            "data about the site": rule.read == "schema"
            and bool(_SITE_DATA.match(str(rule.source))),
            "JSON in place of text": rule.read == "json" and self._is_shell,
        } | ({source: 1} if source else {})
        if source in ("link", "image"):
            return features | self._of_address(column, probes, values)
        return features | _of_words(values) | (self._of_constant(column) if is_constant else {})

    def _of_address(self, column: Candidate, probes: list[Text], values: list[str]) -> Features:
        boxes = [(text.box, self._subject.get(text.page)) for text in probes]
        return {
            "constant address": column.is_constant,
            "link of the heading": fmean(bool(h and b.start <= h.number < b.end) for b, h in boxes),
            "link to an action": fmean(bool(_ACTION.search(value)) for value in values),
            "labelled link": bool(column.label),
            "hosts vary": len(set(map(_host, values))) > len(values) / 2,
        }

    def _of_constant(self, column: Candidate) -> Features:
        """Ten players of one team all have the same team, and it is still a fact about each."""
        layout, text = self._layout, column.texts[0]
        on_page = layout.within(layout.pages[text.page])
        near = layout.texts[max(0, text.number - 3) : text.end + 3]
        is_name = bool(_NAME.fullmatch(text.value)) and " " in text.value
        is_mentioned = any(text.value in t.value and not t.is_fixed for t in on_page)
        return {
            "constant": 1,
            "constant on some records": layout.are_records and len(column.cells) < len(layout),
            "constant name in the page's own words": is_name and is_mentioned,
            "constant on many pages": len(layout) > FEW_PAGES and not layout.are_records,
            "constant and hidden": not column.is_shown,
            "constant and labelled": bool(column.label),
            "constant name": is_name,
            "constant label": text.is_label,
            "constant link": text.style[0] == "a",
            "constant among data": sum(not other.is_fixed for other in near) / max(1, len(near)),
            "constant and repeated": sum(text.value in other.value for other in on_page) > 1,
        }

    def _gap(self, text: Text) -> int:
        heading = self._subject.get(text.page)
        return text.number - (heading.number if heading else self._layout.pages[text.page].start)

    def _crowding(self, column: Candidate, probes: list[Text]) -> float:
        """How many other texts have the same markup, as in a list of other things."""
        texts = self._layout.texts
        inner = (texts[text.number] for text in probes if text.number < len(texts))
        likes = median([self._series[_series(text)] for text in inner] or [1])
        per_page = len(column.texts) / len(column.pages)
        return log(max(1, likes / per_page))

    def _region(self, box: Box) -> str:
        """Names such as `has-sidebar` are also given to what wraps the whole page."""
        if box.parent is None:
            return ""
        if box not in self._regions:
            heading = self._subject.get(box.page)
            holds_subject = heading is not None and box.start <= heading.number < box.end
            own = "" if holds_subject else region_of(box.element, by_name=True)
            self._regions[box] = self._region(box.parent) or own
        return self._regions[box]


def _of_words(values: list[str]) -> Features:
    shapes = [outline(value) for value in values]
    return {
        "long text": fmean(len(value) > PROSE for value in values),
        "very long text": fmean(len(value) > 5 * PROSE for value in values),
        "price": fmean(len(s) < 20 and bool(_PRICE.search(s)) for s in shapes),
        "has numbers": fmean("0" in shape for shape in shapes),
        "bare number": fmean(shape == "0" for shape in shapes),
        "address as text": fmean(kind_of(value) == "url" or value[0] == "/" for value in values),
        "invitation": fmean(bool(_INVITATION.match(value)) for value in values),
        "fragment": fmean(bool(_FRAGMENT.match(value[-PROSE:])) for value in values),
    }


def _source(column: Candidate) -> str:
    tag = column.texts[0].style[0]
    return _SOURCES.get(tag) or ("in another attribute" if tag.startswith("@") else "")


def _host(address: str) -> str:
    return address.partition("//")[2].partition("/")[0]


def _property(column: Candidate) -> str:
    """`offers/price` in schema.org data, the last key in other JSON, or a meta tag's property."""
    path = str(column.rules[0].source)
    if not column.is_data:
        return column.texts[0].box.element.get("property", "")
    return path.partition("/")[2] if column.rules[0].read == "schema" else path.rpartition("/")[2]


def _names(column: Candidate) -> str:
    place = column.firsts[len(column.firsts) // 2].box.place
    marks = (*place.marks, *(place.parent.marks if place.parent else ()))
    words = (word for mark in marks for word in telling_words(mark.value.strip())[-2:])
    return " ".join((column.label.lower(), *words))


def _is_named(box: Box) -> bool:
    return any(mark.frailty == Frailty.NAME for mark in box.place.marks)


def _series(text: Text) -> tuple[object, ...]:
    place = text.box.place
    outer = place.parent or place
    own = [mark for mark in place.marks if mark.attribute != "class"]
    column = place.position if place.tag == "td" else 0
    return text.page, place.markup, outer.markup, caption(text), column, *own


def _described(page: Box) -> list[str]:
    metas = page.element.iter("meta")
    return [meta.get("content", "") for meta in metas if _SUMMARY.search(meta.get("name", ""))]


def _heading_rank(text: Text) -> int:
    """2 in an `h1`, 1 in a lower heading or where the markup says `title`, and otherwise 0."""
    box = text.box
    places = [b.place for b in (box, box.parent, box.parent and box.parent.parent) if b]
    if any(place.tag == "h1" for place in places):
        return 2
    names = " ".join(place.classes for place in places[:2])
    return any(p.tag in ("h2", "h3", "h4") for p in places) or "title" in names.lower()


def _spread(texts: list[Text]) -> list[Text]:
    return texts[:: max(1, len(texts) // PROBES)]


def _words(value: str) -> str:
    return f" {' '.join(_WORD.findall(value[: 4 * PROSE].casefold()))} "


def _echo(value: str, words: str) -> bool:
    return len(value) > 2 and len(words) > 2 and _words(value[:PROSE]) in words


def _share_of(title: str, value: str) -> float:
    """Of the value's words in the title, damped for values too short to be a name."""
    words, known = _words(value).split(), set(title.split())
    found = sum(word in known for word in words)
    return found / len(words) * min(1, 3 * found / len(known)) if found else 0
