"""Classification by genre: a linear SVM on the TF-IDF of genre terms, applied from plain JSON."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import hypot, log
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, get_args

from icnde.errors import InputError
from venuecrawler.classify.terms import PageTerms
from venuecrawler.weights import Fitted, Model

TermChoice = Literal["listed", "gain"]
TextChoice = Literal["all", "links"]


@dataclass(frozen=True, slots=True)
class GenreOptions:
    """`size` is how many terms information gain chooses."""

    terms: TermChoice = "gain"
    stemmed: bool = True
    text: TextChoice = "all"
    size: int = 100

    @property
    def name(self) -> str:
        return f"{self.terms}-{'stems' if self.stemmed else 'words'}-{self.text}"

    def words_of(self, terms: PageTerms) -> Counter[str]:
        return terms.link_words if self.text == "links" else terms.words


DEFAULT_GENRE = GenreOptions()
VARIANTS = tuple(
    GenreOptions(*choices)
    for choices in product(get_args(TermChoice), (False, True), get_args(TextChoice))
)


class Term(NamedTuple):
    """A stem is kept as the words that share it, so that a crawl never runs the stemmer."""

    words: tuple[str, ...]
    idf: float
    weight: float = 0.0


def tf_idf(vocabulary: Sequence[Term], counts: Counter[str]) -> list[float]:
    """A vector of unit length, or of zeros for a page with none of the terms."""
    values = []
    for term in vocabulary:
        count = 0
        for word in term.words:
            count += counts.get(word, 0)
        values.append((1 + log(count)) * term.idf if count else 0.0)
    length = hypot(*values) or 1.0
    return [value / length for value in values]


@dataclass(frozen=True, slots=True)
class GenreModel:
    options: GenreOptions
    vocabulary: tuple[Term, ...]
    bias: float
    cost: float

    def score(self, terms: PageTerms) -> float:
        """The SVM's decision value: above zero for an edition's home page."""
        values = tf_idf(self.vocabulary, self.options.words_of(terms))
        pairs = zip(values, self.vocabulary, strict=True)
        return self.bias + sum(value * term.weight for value, term in pairs)

    @classmethod
    def load(cls, folder: Path | str | None = None, options: GenreOptions = DEFAULT_GENRE) -> Self:
        """Return one variant from a folder of weights, or the shipped one."""
        fitted, prefix = MODEL.load(folder), f"{options.name}: "
        try:
            details = fitted.details[options.name]
            vocabulary = tuple(
                Term(tuple(words.split()), float(idf), fitted.weights[prefix + words])
                for words, idf in details["idf"].items()
            )
            return cls(options, vocabulary, float(details["bias"]), float(details["cost"]))
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            problem = f"{MODEL.file(folder or '')} holds no {options.name} genre model"
            raise InputError(f"{problem}; make one with `venuecrawler train`") from error


def save_models(models: Sequence[GenreModel], folder: Path) -> None:
    """Write the variants as one model, in which each variant is a feature with many values."""
    variants = {
        model.options.name: {
            "cost": model.cost,
            "bias": model.bias,
            "idf": {" ".join(term.words): term.idf for term in model.vocabulary},
            "weights": {" ".join(term.words): term.weight for term in model.vocabulary},
        }
        for model in models
    }
    MODEL.save(_fitted({"variants": variants}), folder)


def _fitted(stored: Mapping[str, Any]) -> Fitted:
    details = {name: dict(variant) for name, variant in stored["variants"].items()}
    weights = {
        f"{name}: {words}": weight
        for name, variant in details.items()
        for words, weight in variant.pop("weights").items()
    }
    return Fitted(weights, details=details)


MODEL = Model("genre", [variant.name for variant in VARIANTS], from_version_1=_fitted)
