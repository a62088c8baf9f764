"""Fit the ranker, and measure it on venues that it has not seen."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import numpy as np
from sklearn.linear_model import LogisticRegression

from venuecrawler.classify.genre import DEFAULT_GENRE, VARIANTS, GenreModel, save_models
from venuecrawler.classify.ranker.model import THRESHOLD, Ranker, genre_signal
from venuecrawler.classify.terms import page_terms
from venuecrawler.training.corpus import Corpus
from venuecrawler.training.evaluation import FOLDS, Evaluation
from venuecrawler.training.examples import ExampleMaker
from venuecrawler.training.job import Job
from venuecrawler.training.tables import thesis_tables

COST = 2.0
DIGITS = 3


def train(job: Job) -> Iterator[str]:
    """Fit the genre models and the ranker, and yield their cross-validated figures."""
    corpus = job.corpora[0]
    evaluation = Evaluation(corpus)
    save_models([evaluation.train(variant) for variant in VARIANTS], job.model)
    training = RankerTraining(corpus, evaluation)
    training.fit(GenreModel.load(job.model)).save(job.model)
    yield from thesis_tables(evaluation)
    yield training.summary()


class RankerTraining:
    def __init__(self, corpus: Corpus, evaluation: Evaluation) -> None:
        self._editions = len(corpus.official)
        self.fold_of = defaultdict(int, evaluation.fold_of)
        self._genres = evaluation.fold_models(DEFAULT_GENRE)
        terms = {page.url: page_terms(page.page) for page in corpus.pages}
        # The genre score is from a model that has not seen the venue, as it will be in a crawl.
        self.examples = [
            e._replace(
                signals=e.signals
                | genre_signal(self._genres[self.fold_of[e.group]], terms[e.labelled.url])
            )
            for e in ExampleMaker(corpus).examples()
        ]

    def fit(self, genre: GenreModel, without_fold: int | None = None) -> Ranker:
        examples = [e for e in self.examples if self.fold_of[e.group] != without_fold]
        names = np.array(list(examples[0].signals))
        values = np.array([list(e.signals.values()) for e in examples], dtype=float)
        labels, shares = [e.is_official for e in examples], [e.weight for e in examples]
        while True:
            model = LogisticRegression(C=COST, solver="newton-cholesky").fit(values, labels, shares)
            is_sound = (model.coef_[0] < 0) == np.char.startswith(names, "-")
            if is_sound.all():
                break
            names, values = names[is_sound], values[:, is_sound]
        weights = sorted(zip(names, model.coef_[0], strict=True), key=lambda pair: -pair[1])
        rounded = {str(name): round(float(weight), DIGITS) for name, weight in weights}
        return Ranker(round(float(model.intercept_[0]), DIGITS), rounded, genre)

    def fold_rankers(self) -> list[Ranker]:
        return [self.fit(self._genres[fold], fold) for fold in range(FOLDS)]

    def summary(self) -> str:
        """The best page of each venue and year, with its neighbours known."""
        rankers = self.fold_rankers()
        best: dict[tuple[str, int], tuple[float, bool]] = {}
        for e in (e for e in self.examples if e.meeting == "among all"):
            chance = rankers[self.fold_of[e.group]].weigh(e.signals), e.is_official
            best[e.group, e.year] = max(chance, best.get((e.group, e.year), chance))
        claims = [(chance, is_right) for chance, is_right in best.values() if chance >= THRESHOLD]
        right = sum(is_right for _, is_right in claims)
        brier = fmean([(chance - is_right) ** 2 for chance, is_right in claims] or [0])
        return (
            f"The default ranker, {FOLDS} folds by venue:"
            f" precision {right / max(len(claims), 1):.3f},"
            f" recall {right / self._editions:.3f}, Brier score {brier:.3f}"
        )
