"""Choose an edition's page as the thesis does: by content, by genre or by both (section 3.4)."""

from collections.abc import Sequence
from itertools import compress
from math import tanh
from pathlib import Path
from typing import NamedTuple

from venuecrawler.classify.genre import GenreModel
from venuecrawler.classify.terms import PageTerms
from venuecrawler.classify.thesis.content import Signals, content_signals
from venuecrawler.classify.thesis.hosts import HostFrequency
from venuecrawler.classify.thesis.options import ThesisOptions
from venuecrawler.classify.vocabulary import MENU_TERMS, PHRASES
from venuecrawler.items import Venue
from venuecrawler.page import Page

SHORTLIST = {"ec1": 1, "ec2": 3}
IHF_BONUS = 0.1
SHARE_OF_PHRASES = 0.5


class Ranked(NamedTuple):
    position: int
    points: float
    bonus: float

    @property
    def score(self) -> float:
        return self.points + self.bonus


class ThesisClassifier:
    def __init__(
        self, options: ThesisOptions, model: GenreModel | Path | str | None = None
    ) -> None:
        """`model` is a folder that `venuecrawler train` wrote, or None for the shipped weights."""
        self.options = options
        self.genre = (
            model if isinstance(model, GenreModel) else GenreModel.load(model, options.genre)
        )

    def choose(
        self,
        venue: Venue,
        year: int,
        pages: Sequence[Page],
        terms: Sequence[PageTerms],
        hosts: HostFrequency,
    ) -> tuple[int, float] | None:
        """The official page's position among `pages`, in search order, and a confidence."""
        for ranked in self._shortlist(self._eligible(venue, year, pages, hosts)):
            genre = self.genre.score(terms[ranked.position])
            if self.options.classifier == "content" or self._is_home_page(
                genre, pages[ranked.position], terms[ranked.position]
            ):
                return ranked.position, _confidence(
                    ranked.points / sum(self.options.weights), genre
                )
        return None

    def _eligible(
        self, venue: Venue, year: int, pages: Sequence[Page], hosts: HostFrequency
    ) -> list[Ranked]:
        options, eligible = self.options, []
        for position, page in enumerate(pages):
            if options.ihf == "filter" and hosts.ihf(page.url) < options.ihf_threshold:
                continue
            seen = content_signals(venue, year, page, options.characters)
            # A signal without weight is switched off, for the rule as well.
            signals = Signals(*(on and w > 0 for on, w in zip(seen, options.weights, strict=True)))
            if signals.has_year_and_name or not options.require_year_and_name:
                points = sum(compress(options.weights, signals))
                bonus = IHF_BONUS * hosts.ihf(page.url) if options.ihf == "bonus" else 0.0
                eligible.append(Ranked(position, points, bonus))
        return eligible

    def _shortlist(self, eligible: list[Ranked]) -> list[Ranked]:
        if self.options.classifier == "genre":
            return eligible
        # The sort is stable, so a tie goes to search rank.
        best = sorted(eligible, key=lambda r: -r.score)[: SHORTLIST[self.options.selection]]
        return [r for r in best if best[0].score - r.score <= self.options.ec2_margin]

    def _is_home_page(self, genre: float, page: Page, terms: PageTerms) -> bool:
        """The SVM's verdict, after the filter of experiment 12, 13 or 14."""
        has_menu = len(MENU_TERMS & terms.link_words.keys()) >= self.options.menu_terms
        match self.options.filter:
            case "link-demote":
                return genre > 0 and has_menu
            case "link-promote":
                return genre > 0 or has_menu
            case "phrases":
                return genre > 0 and _share_of_phrases(page) >= SHARE_OF_PHRASES
            case "none":
                return genre > 0


def _confidence(share_of_points: float, genre: float) -> float:
    """A logistic curve fitted to the default settings' choices; it never changes a choice."""
    log_odds = 3.5 * share_of_points + 1.5 * genre - 1.5
    return round((1 + tanh(log_odds / 2)) / 2, 3)


def _share_of_phrases(page: Page) -> float:
    text = " ".join(page.text.lower().split())
    return sum(phrase in text for phrase in PHRASES) / len(PHRASES)
