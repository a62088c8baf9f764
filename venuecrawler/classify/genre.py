"""Classification by genre: a linear SVM on the TF-IDF of genre terms, applied from plain JSON."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import hypot, log
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, get_args

from icnde.errors import InputError
from icnde.files import atomic_output, read_text
from venuecrawler.classify.terms import PageTerms

FORMAT_VERSION = 1
FILE_NAME = "genre.json"
SHIPPED = Path(__file__).with_name("weights")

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
    def load(cls, path: Path | str | None = None, options: GenreOptions = DEFAULT_GENRE) -> Self:
        """One variant from a model folder or its `genre.json`; from the shipped one for None."""
        file = Path(path or SHIPPED)
        file = file / FILE_NAME if file.is_dir() else file
        remedy = "make one with `venuecrawler train`"
        try:
            stored = json.loads(read_text(file))
            if stored["version"] != FORMAT_VERSION:
                found = f"a version {stored['version']} genre model, not version {FORMAT_VERSION}"
                raise InputError(f"{file} is {found}; {remedy}")
            variant = stored["variants"][options.name]
            return cls(
                options, _vocabulary(variant), float(variant["bias"]), float(variant["cost"])
            )
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise InputError(f"{file} holds no {options.name} genre model; {remedy}") from error


def save_models(models: Sequence[GenreModel], folder: Path) -> None:
    variants = {
        model.options.name: {
            "cost": model.cost,
            "bias": model.bias,
            "idf": {" ".join(term.words): term.idf for term in model.vocabulary},
            "weights": {" ".join(term.words): term.weight for term in model.vocabulary},
        }
        for model in models
    }
    stored = {"version": FORMAT_VERSION, "variants": variants}
    with atomic_output(folder / FILE_NAME) as output:
        output.write(json.dumps(stored, indent=1, ensure_ascii=False).encode() + b"\n")


def _vocabulary(variant: Mapping[str, Any]) -> tuple[Term, ...]:
    return tuple(
        Term(tuple(words.split()), float(variant["idf"][words]), float(weight))
        for words, weight in variant["weights"].items()
    )
