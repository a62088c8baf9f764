"""Every rule worth trying on a site, with the texts that it selects."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from icnde.extractors.default.by_label import label_paths
from icnde.extractors.default.by_structure import structure_paths
from icnde.extractors.rules import Rule
from icnde.extractors.shapes import outline
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.layout import Layout, Text

Texts = tuple[Text, ...]

MAX_ITEMS = 6
MAX_MEAN_LIST = 25

_CONJUNCTIONS = {"and", "or", "e", "y", "et", "und", "with"}
_NUMBER = attrgetter("number")
_PAGE = attrgetter("page")


def propose(layout: Layout) -> list[Candidate]:
    """One candidate for each set of texts, under the sturdiest rule that selects it."""
    paths = {**structure_paths(layout), **label_paths(layout)}
    least = max(2, 0.05 * len(layout))
    selections: set[Texts] = set()
    best: dict[Texts, tuple[float, Rule]] = {}
    for (frailty, xpath), found in sorted(p for p in paths.items() if len(p[1]) >= least):
        texts = tuple(sorted(set(found), key=_NUMBER))
        if texts in selections:
            continue
        selections.add(texts)
        for extra, rule, picked in _picks(xpath, texts, least):
            if picked not in best or frailty + extra < best[picked][0]:
                best[picked] = frailty + extra, rule
    ranked = sorted(best.items(), key=lambda entry: entry[1][0])
    return [Candidate((rule,), texts) for texts, (_, rule) in ranked]


def _picks(xpath: str, texts: Texts, least: float) -> Iterator[tuple[float, Rule, Texts]]:
    """The ways to take a value from what the XPath selects, each with its added frailty."""
    pages = [list(group) for _, group in groupby(texts, _PAGE)]
    if len(pages) < least or len(texts) > MAX_MEAN_LIST * len(pages):
        return
    yield 0.3 * (len(texts) / len(pages) - 1), Rule(xpath), tuple([page[0] for page in pages])
    if len(pages) == len(texts):
        return
    yield 0, Rule(xpath, None), texts
    skip = _template_words(pages)
    if skip and (items := tuple([text for text in texts if text.value not in skip])):
        yield 2, Rule(xpath, None, skip=skip), items
    if len(texts) > 2 * MAX_ITEMS * len(pages):
        return
    for item in range(1, MAX_ITEMS):
        if len(picked := tuple([page[item] for page in pages if len(page) > item])) >= least:
            yield 3 + item, Rule(xpath, item), picked
    yield 4, Rule(xpath, -1), tuple([page[-1] for page in pages])
    for shape, picked in _by_outline(texts, max(least, len(pages) / 2)).items():
        yield 3.5, Rule(xpath, outline=shape), picked


def _template_words(pages: list[list[Text]]) -> tuple[str, ...]:
    """Conjunctions between a list's items, and a fixed text that closes it wherever it stands."""
    closing = {page[-1].value for page in pages if page[-1].is_fixed and page[1:]}
    within = {text.value for page in pages for text in page[:-1]}
    words = (closing - within) | (within & _CONJUNCTIONS)
    alone = {page[0].value for page in pages if not page[1:]}
    return tuple(sorted(words - alone))


def _by_outline(texts: Texts, least: float) -> dict[str, Texts]:
    """Each page's first text of each telling shape: the telephone among an address's lines."""
    shapes: dict[str, list[Text]] = defaultdict(list)
    for text in texts:
        shapes[outline(text.value)].append(text)
    picks = {}
    for shape, exact in shapes.items():
        telling = shape == "url" or ("0" in shape and shape not in ("0", "a0"))
        if telling and least <= len(exact) < len(texts):
            found = (text for other in shapes if shape in other for text in shapes[other])
            firsts = {text.page: text for text in sorted(found, key=_NUMBER, reverse=True)}
            picks[shape] = tuple(reversed(firsts.values()))
    return picks
