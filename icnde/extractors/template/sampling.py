"""Read a sample of a site's pages to learn from."""

import logging
import random
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from icnde.errors import InputError
from icnde.extractors.pages import Element, Page, Site, UnreadablePage
from icnde.extractors.template.labels import mark_labels
from icnde.extractors.template.layout import Layout

SAMPLE_PAGES = 80
# Fewer of very large pages are read, which bounds time and memory.
SAMPLE_ELEMENTS = 100_000
MIN_PAGES = 20
MIN_LIKENESS = 0.3

logger = logging.getLogger(__name__)


class Sample(NamedTuple):
    pages: list[Page]
    layout: Layout


def take_sample(site: Site, include: Collection[str] = ()) -> Sample:
    """Pages from all over the site, since neighbours are alike: one team, one brand."""
    # The seed keeps the wrapper the same from run to run.
    shuffled = random.Random(0).sample(range(len(site.pages)), len(site.pages))
    shuffled.sort(key=lambda number: site.pages[number].name not in include)
    read: dict[int, Element] = {}
    fault, elements = "", 0
    for number in shuffled:
        try:
            read[number] = site.pages[number].parse()
        except UnreadablePage as error:
            fault = f" ({site.pages[number].name}: {error})"
        else:
            elements += len(read[number].findall(".//*"))
        if len(read) == SAMPLE_PAGES or (
            elements > SAMPLE_ELEMENTS and len(read) >= len(include) + MIN_PAGES
        ):
            break
    needed = "at least two pages of one template are needed"
    if len(read) < 2:
        raise InputError(f"{site.name}: {needed}, and {len(read)} could be read{fault}")
    alike = _main_template(read)
    if len(alike) < 2:
        raise InputError(f"{site.name}: {needed}, and no two of these pages are built alike")
    if others := [site.pages[number].name for number in sorted(read.keys() - alike)]:
        logger.warning(
            "%s mixes templates: %d of %d pages read (such as %s) are unlike the rest and were "
            "not learned from; give each template a folder of its own",
            *(site.name, len(others), len(read), others[0]),
        )
    layout = Layout(read[number] for number in sorted(alike))
    mark_labels(layout)
    return Sample([site.pages[number] for number in sorted(alike)], layout)


def _main_template(roots: dict[int, Element]) -> set[int]:
    """The largest group of pages that share their markup with one of them."""
    markups = {number: set(_markup(root)) for number, root in roots.items()}
    pages_with = Counter(mark for markup in markups.values() for mark in markup)
    # What only one page has is its content, such as the tags of a description.
    shared = {n: {m for m in markup if pages_with[m] > 1} for n, markup in markups.items()}
    best: set[int] = set()
    for centre in markups:
        if centre not in best:
            group = {n for n in markups if _are_alike(markups[centre], markups[n], shared[n])}
            best = max(best, group, key=len)
    return best


def _are_alike(centre: set[object], markup: set[object], shared: set[object]) -> bool:
    common = len(centre & markup)
    return common >= MIN_LIKENESS * max(len(shared), min(len(centre), len(markup)))


def _markup(root: Element) -> Iterator[object]:
    for body in root.iter("body"):
        for element in body.iterdescendants("{*}*"):
            yield element.tag, element.get("class")
