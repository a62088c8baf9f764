"""Logistic regression over the signals, applied from plain JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, tanh
from pathlib import Path
from typing import Self

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.genre import GenreModel
from venuecrawler.classify.ranker.identity import STRANGER
from venuecrawler.classify.ranker.signals import FEATURES, SIGNPOST, Signals, page_signals
from venuecrawler.classify.series import Series
from venuecrawler.classify.terms import PageTerms, page_terms
from venuecrawler.weights import Fitted, Model

MODEL = Model("ranker", FEATURES)
THRESHOLD = 0.5
RULED_OUT_CHANCE = 0.2


@dataclass(frozen=True)
class Ranker:
    bias: float
    weights: Mapping[str, float]
    genre: GenreModel

    def chance(self, candidate: Candidate, year: int, series: Series) -> float:
        """The probability that the page is the official one."""
        return self.weigh(
            page_signals(candidate, year, series)
            | genre_signal(self.genre, candidate.terms or page_terms(candidate.page))
        )

    def weigh(self, signals: Signals) -> float:
        odds = self.bias + sum(self.weights.get(name, 0) * value for name, value in signals.items())
        chance = 1 / (1 + exp(min(-odds, 50)))
        # However like a home page it looks, one that goes by another name is another's, and
        # one that sends its visitors on to the edition is not the edition's.
        is_ruled_out = signals[STRANGER] == 1 or signals[SIGNPOST]
        return min(chance, RULED_OUT_CHANCE) if is_ruled_out else chance

    def save(self, folder: Path) -> None:
        MODEL.save(Fitted(self.weights, self.bias), folder)

    @classmethod
    def load(cls, folder: Path | str | None = None) -> Self:
        fitted = MODEL.load(folder)
        return cls(fitted.bias, fitted.weights, GenreModel.load(folder))


def genre_signal(genre: GenreModel, terms: PageTerms) -> Signals:
    return {"genre": tanh(genre.score(terms))}
