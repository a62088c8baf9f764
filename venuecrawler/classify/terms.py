"""Preprocessing (section 3.3): a page as counts of lower-case words."""

import re
from collections import Counter
from dataclasses import dataclass

from venuecrawler.classify.vocabulary import STOP_WORDS
from venuecrawler.page import Page

WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True, slots=True)
class PageTerms:
    words: Counter[str]
    link_words: Counter[str]


def page_terms(page: Page) -> PageTerms:
    """The words of the whole page and of its links, without stop words, digits or symbols."""
    return PageTerms(
        words=_count(f"{page.title} {page.text}"),
        link_words=_count(" ".join(link.text for link in page.links)),
    )


def _count(text: str) -> Counter[str]:
    counts = Counter(WORD.findall(text.lower()))
    for word in STOP_WORDS.intersection(counts):
        counts.pop(word)
    return counts
