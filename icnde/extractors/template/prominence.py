"""Guess which columns describe a page's own subject, and which its surroundings."""

import math
import re
from collections import Counter
from statistics import fmean, median

from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.labels import caption
from icnde.extractors.template.layout import Layout, Place, Text

_CHROME_TAGS = {"nav", "footer", "aside", "select", "button", "noscript"}
_CHROME_NAME = re.compile(
    r"nav|menu|footer|sidebar|related|similar|recommend|comment|review|sponsor|advert|nearby",
    re.IGNORECASE,
)
_HEADING_WEIGHTS = {"h1": 1.0, "h2": 0.5, "h3": 0.3}
_WORD = re.compile(r"\w+")
_DIGITS = re.compile(r"\d+")
_PROBES = 12


class Prominence:
    def __init__(self, layout: Layout, candidates: list[Candidate]) -> None:
        self._layout = layout
        self._titles: dict[int, str] = {}
        for text in layout.texts:
            if text.style[0] == "title":
                self._titles.setdefault(text.page, _words(text.value))
        self._summaries = [_words(summary) for summary in layout.summaries]
        self._repeats = Counter(map(_series, layout.texts))
        self._chrome: dict[Place | None, bool] = {None: False}
        for place in layout.places:
            self._chrome[place] = self._chrome[place.parent] or _is_chrome(place, layout)
        headings = (c for c in candidates if not c.is_list and not c.is_constant)
        heading = max(headings, key=self.as_heading, default=None)
        self._subject = {text.page: text.number for text in heading.texts} if heading else {}

    def __call__(self, candidate: Candidate) -> float:
        """About 0 for a footer's link, and 3 or more for the heading and the facts beside it."""
        probes = _spread(candidate.firsts)
        score = 2 * self.nearness(candidate) + self.echo(candidate) + self._heading(probes)
        before = [self._layout.texts[text.number - 1] for text in probes]
        score += 1.0 if candidate.label else 0.3 * fmean(text.is_fixed for text in before)
        score -= (2.0 if candidate.label else 1.2) * self.crowding(candidate)
        score -= 0.4 * (candidate.rules[0].item not in (0, None))
        score -= 0.7 * fmean(self._chrome[text.box.place] for text in probes)
        score -= 0.5 * (median(len(text.value) for text in probes) > 200)
        score -= 1.2 * candidate.is_constant
        return score + 2 * candidate.quality - 1.5

    def as_heading(self, candidate: Candidate) -> float:
        """How much the column looks like the name of the page's subject."""
        probes = _spread(candidate.firsts)
        if probes[0].style[0] == "title":
            return 0.0
        shares = [_share_of(self._titles.get(t.page, ""), t.value) for t in probes]
        variety = len(set(candidate.cells.values())) / len(candidate.cells or [0])
        crumb = fmean(self._chrome[t.box.place] or t.style[0] == "a" for t in probes)
        score = 1.5 * fmean(shares) + self._heading(probes) + 0.5 * variety - 0.4 * crumb
        return candidate.quality * score

    def gap(self, candidate: Candidate) -> float:
        """How many texts after the heading the column usually stands."""
        probes = _spread(candidate.firsts)
        return median(text.number - self._subject.get(text.page, text.number) for text in probes)

    def nearness(self, candidate: Candidate) -> float:
        """From 1 at the heading towards 0, falling faster above it than below."""
        gap = self.gap(candidate)
        return 1 / (1 + (gap / 40 if gap >= 0 else -gap / 10))

    def echo(self, candidate: Candidate) -> float:
        """1 for values that the page's title repeats, less if only its description does."""
        echoes = []
        for text in _spread(candidate.firsts):
            value = _words(candidate.cells.get(text.page, ("",))[0])
            titled = value in self._titles.get(text.page, "")
            echoes.append(
                len(value) > 4 and (titled or 0.6 * (value in self._summaries[text.page]))
            )
        return fmean(echoes)

    def crowding(self, candidate: Candidate) -> float:
        """From 0 to 1: how many other texts have the same markup, as in a list of other things."""
        repeats = median(self._repeats[_series(t)] for t in _spread(candidate.firsts))
        per_page = len(candidate.texts) / len(candidate.pages)
        crowding = min(1.0, math.log2(max(1.0, repeats / per_page, per_page / 4)) / 3)
        # Words that stand once before it, on every page, set a text apart from the crowd.
        leads = {self._layout.texts[text.number - 1].value for text in candidate.firsts}
        is_introduced = len(leads) == 1 and not candidate.label and not candidate.is_list
        return crowding * (0.5 if is_introduced else 1.0)

    def _heading(self, probes: list[Text]) -> float:
        places = (text.box.place for text in probes)
        tags = ((place.tag, place.parent.tag if place.parent else "") for place in places)
        return fmean(max(_HEADING_WEIGHTS.get(tag, 0.0) for tag in pair) for pair in tags)


def _series(text: Text) -> tuple[object, ...]:
    place = text.box.place
    outer = place.parent or place
    return (
        text.page,
        place.markup,
        outer.markup,
        caption(text),
        place.id and _DIGITS.sub("", place.id),
    )


def _spread(texts: list[Text]) -> list[Text]:
    return texts[:: max(1, len(texts) // _PROBES)]


def _words(value: str) -> str:
    return f" {' '.join(_WORD.findall(value.casefold()))} "


def _share_of(title: str, value: str) -> float:
    """Of the value's words in the title, damped for values too short to be a name."""
    words, known = _words(value).split(), set(title.split())
    found = sum(word in known for word in words)
    return found / len(words) * min(1.0, 3 * found / len(known)) if found else 0.0


def _is_chrome(place: Place, layout: Layout) -> bool:
    if place.tag not in _CHROME_TAGS and not _CHROME_NAME.search(f"{place.id} {place.classes}"):
        return False
    # Wrappers of the whole page also carry such names: `has-sidebar`.
    box = place.boxes[0]
    page = layout.pages[box.page]
    return box.end - box.start < 0.6 * (page.end - page.start)
