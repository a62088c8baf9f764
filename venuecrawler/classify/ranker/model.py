"""Logistic regression over the signals, applied from plain JSON."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, tanh
from pathlib import Path
from typing import Self

from icnde.errors import InputError
from icnde.files import atomic_output, read_text
from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.genre import SHIPPED, GenreModel
from venuecrawler.classify.ranker.identity import STRANGER
from venuecrawler.classify.ranker.signals import SIGNPOST, Signals, page_signals
from venuecrawler.classify.series import Series
from venuecrawler.classify.terms import PageTerms, page_terms

FORMAT_VERSION = 1
FILE_NAME = "ranker.json"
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
        stored = {"version": FORMAT_VERSION, "bias": self.bias, "weights": dict(self.weights)}
        with atomic_output(folder / FILE_NAME) as output:
            output.write(json.dumps(stored, indent=1).encode() + b"\n")

    @classmethod
    def load(cls, folder: Path | str | None = None) -> Self:
        file = Path(folder or SHIPPED, FILE_NAME)
        remedy = "make one with `venuecrawler train`"
        try:
            stored = json.loads(read_text(file))
            if stored["version"] != FORMAT_VERSION:
                raise InputError(f"{file} is not a version {FORMAT_VERSION} ranker; {remedy}")
            weights = {name: float(weight) for name, weight in stored["weights"].items()}
            return cls(float(stored["bias"]), weights, GenreModel.load(folder))
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise InputError(f"{file} holds no ranker; {remedy}") from error


def genre_signal(genre: GenreModel, terms: PageTerms) -> Signals:
    return {"genre": tanh(genre.score(terms))}
