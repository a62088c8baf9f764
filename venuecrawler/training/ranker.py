"""Fit the ranker's four models, and measure them on venues that they have not seen."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property, partial
from math import sqrt, tanh
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from venuecrawler.classify.genre import DEFAULT_GENRE, VARIANTS, GenreModel, save_models
from venuecrawler.classify.names import Names
from venuecrawler.classify.profile import Profile
from venuecrawler.classify.ranker import belonging, content, home, naming
from venuecrawler.classify.ranker.linear import Signals, log_odds
from venuecrawler.classify.ranker.model import THRESHOLD, Ranker
from venuecrawler.training.corpus import Corpus, merged
from venuecrawler.training.evaluation import Evaluation
from venuecrawler.training.examples import WEIGHTS, Example, ExampleMaker
from venuecrawler.training.job import Job
from venuecrawler.training.tables import thesis_tables
from venuecrawler.weights import Fitted

FOLDS = 8
COST = 15.0


def train(job: Job) -> Iterator[str]:
    """Fit the genre models and the ranker, and yield their cross-validated figures."""
    evaluation = Evaluation(job.corpora[0])
    save_models([evaluation.train(variant) for variant in VARIANTS], job.model)
    training = RankerTraining(merged(job.corpora), evaluation)
    training.fit(GenreModel.load(job.model)).save(job.model)
    yield from thesis_tables(evaluation)
    yield from training.summary()


def fold_of(venue_id: str) -> int:
    """Return the fold in which a venue is held out."""
    return crc32(venue_id.encode()) % FOLDS


class Table(NamedTuple):
    """One model's examples, a row for each."""

    features: Sequence[str]
    values: np.ndarray
    answers: np.ndarray
    weights: np.ndarray
    folds: np.ndarray

    @classmethod
    def of(
        cls, features: Sequence[str], examples: Sequence[Example], rows: Sequence[Signals]
    ) -> "Table":
        # A series' pages are much alike, so one with many counts by the root of their number.
        cases = [(e.series.listed, e.groups[1], e.meeting, e.answer) for e in examples]
        pages = Counter(
            case for case, _ in set(zip(cases, (e.candidate for e in examples), strict=True))
        )
        times = Counter(zip(cases, ((e.candidate, e.year) for e in examples), strict=True))
        weights = [
            WEIGHTS[e.meeting] / sqrt(pages[case]) / times[case, (e.candidate, e.year)]
            for e, case in zip(examples, cases, strict=True)
        ]
        return cls(
            features,
            np.array([[row.get(name, 0) for name in features] for row in rows], dtype=float),
            np.array([e.answer for e in examples]),
            np.array(weights),
            np.array([list(map(fold_of, e.groups)) for e in examples]),
        )

    def fit(self, without: Collection[int] = ()) -> Fitted:
        """Return a logistic regression in which each weight has the sign that its name says."""
        rows = ~np.isin(self.folds, list(without)).any(axis=1)
        values = np.column_stack([np.ones(rows.sum()), self.values[rows]])
        answers, weights = self.answers[rows], self.weights[rows]

        def loss_and_slope(fitted: np.ndarray) -> tuple[float, np.ndarray]:
            odds, decay = values @ fitted, np.append(0, fitted[1:]) / COST
            loss = weights @ (np.logaddexp(0, odds) - answers * odds) + decay @ fitted / 2
            return loss, (weights * (expit(odds) - answers)) @ values + decay

        # scikit-learn has no bounds on a logistic regression's weights.
        bounds = [(None, 0) if name.startswith("-") else (0, None) for name in self.features]
        start = np.zeros(values.shape[1])
        bias, *rest = minimize(loss_and_slope, start, jac=True, bounds=[(None, None), *bounds]).x
        return Fitted(dict(zip(self.features, map(float, rest), strict=True)), float(bias))

    def held_out_chances(self) -> np.ndarray:
        """Return each example's probability by a model that has not seen its page's series."""
        odds = np.zeros(len(self.answers))
        for fold in range(FOLDS):
            model, rows = self.fit([fold]), self.folds[:, 1] == fold
            odds[rows] = model.bias + self.values[rows] @ [model.weights[n] for n in self.features]
        return np.asarray(expit(odds))


class RankerTraining:
    """Where one model feeds another, it is fitted without the venue, as it is in a crawl."""

    def __init__(self, corpus: Corpus, evaluation: Evaluation) -> None:
        self._maker, self._evaluation = ExampleMaker(corpus), evaluation
        self._signals = cache(naming.naming_signals)

    @cached_property
    def home(self) -> Table:
        examples = list(self._maker.of_homes())
        return Table.of(home.FEATURES, examples, list(map(self._home_signals, examples)))

    @cached_property
    def content(self) -> Table:
        examples = list(self._maker.of_texts())
        rows = [
            content.content_signals(e.candidate.profile, e.year, e.series.names()) for e in examples
        ]
        return Table.of(content.FEATURES, examples, rows)

    @cached_property
    def naming(self) -> Table:
        # Under its present names alone, a venue's older pages are its own but do not go by them.
        alone = [e for e in self._named if not e.series.editions and e.meeting != "present names"]
        rows = [self._signals(e.candidate.profile, e.series.listed) for e in alone]
        return Table.of(naming.FEATURES, alone, rows)

    @cached_property
    def belonging(self) -> Table:
        odds = [cache(partial(self._name_odds, self.naming.fit([fold]))) for fold in range(FOLDS)]
        rows = [_belonging_signals(e, odds[fold_of(e.groups[1])]) for e in self._named]
        return Table.of(belonging.FEATURES, self._named, rows)

    @cached_property
    def _named(self) -> list[Example]:
        return list(self._maker.of_names())

    def fit(self, genre: GenreModel, without: Collection[int] = ()) -> Ranker:
        """Return the ranker as the examples outside these folds make it."""
        home, content, naming, belonging = (
            table.fit(without) for table in (self.home, self.content, self.naming, self.belonging)
        )
        return Ranker(home, content, naming, belonging, genre)

    def summary(self) -> Iterator[str]:
        """Yield how well each model answers for series that it has not seen."""
        for question, table in (("Is it a home", self.home), ("Is it the series'", self.belonging)):
            chances = table.held_out_chances()
            right = np.average((chances >= THRESHOLD) == table.answers, weights=table.weights)
            brier = np.average((chances - table.answers) ** 2, weights=table.weights)
            yield f"{question}? {FOLDS} folds by venue: {right:.3f} right, Brier score {brier:.3f}"

    def _home_signals(self, example: Example) -> Signals:
        fold = self._evaluation.fold_of.get(example.groups[1], 0)
        genre = self._evaluation.fold_models(DEFAULT_GENRE)[fold]
        signals = home.home_signals(example.candidate, example.year, example.series)
        return signals | {"genre": tanh(genre.score(example.candidate.profile.terms))}

    def _name_odds(self, model: Fitted, profile: Profile, names: Names) -> float:
        return log_odds(model, self._signals(profile, names))


def _belonging_signals(example: Example, odds: belonging.Naming) -> Signals:
    series, profile = example.series, example.candidate.profile

    def name_odds(page: Profile, names: Names) -> float:
        return odds(example.named_as or page if page is profile else page, names)

    own = belonging.site_signals(profile, series.pages_beside(profile), series.listed, name_odds)
    return own | belonging.tie_signals(example.candidate, example.year, series, name_odds)
