"""Fit the weights of clues, so that the right mention of each example outweighs the others."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from venuecrawler.weights import Fitted

# A clue seen at fewer venues than this would only learn those venues.
LEAST_VENUES = 3
# The penalty on large weights, chosen by cross-validation among 0.12, 0.25 and 0.5.
_PENALTIES = {"acronym": 0.5, "title": 0.5, "ordinal": 0.25, "dates": 0.5, "place": 0.5}


@dataclass(frozen=True, slots=True)
class Example:
    """One field of one page: each mention's clues, and which mentions are right."""

    field: str
    venue_id: str
    clues: list[list[str]]
    right: list[bool]
    weight: float


def fit(examples: Iterable[Example]) -> Fitted:
    """Return the weights under which the examples' right values are likeliest."""
    by_field = defaultdict(list)
    for example in examples:
        by_field[example.field].append(example)
    fitted = {field: _fit_field(group) for field, group in by_field.items()}
    return Fitted({f"{f}/{clue}": w for f in fitted for clue, w in fitted[f].items()})


def _fit_field(examples: list[Example]) -> dict[str, float]:
    """Maximise the probability of the right value, or of silence where no mention is right."""
    if not (names := _common_clues(examples)):
        return {}
    matrix, penalty = _matrix(examples, names), _PENALTIES[examples[0].field]
    owner = np.repeat(np.arange(len(examples)), [len(example.right) for example in examples])
    right = np.concatenate([example.right for example in examples])
    silent = np.array([not any(example.right) for example in examples])
    importance = np.array([example.weight for example in examples])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(np.clip(matrix @ weights, -50, 50))
        total = 1 + np.bincount(owner, odds)
        wanted = silent + np.bincount(owner, odds * right)
        slopes = importance[owner] * odds * (1 / total[owner] - right / wanted[owner])
        value = importance @ np.log(total / wanted) + penalty * weights @ weights
        return value, matrix.T @ slopes + 2 * penalty * weights

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(names, fitted, strict=True)}


def _common_clues(examples: list[Example]) -> list[str]:
    venues = defaultdict(set)
    for example in examples:
        for clue in set().union(*example.clues):
            venues[clue].add(example.venue_id)
    return sorted(clue for clue, seen in venues.items() if len(seen) >= LEAST_VENUES)


def _matrix(examples: list[Example], names: list[str]) -> Any:
    column = {name: index for index, name in enumerate(names)}
    rows = [[column[c] for c in clues if c in column] for x in examples for clues in x.clues]
    columns, starts = [column for row in rows for column in row], np.cumsum([0, *map(len, rows)])
    return csr_matrix((np.ones(len(columns)), columns, starts), (len(rows), len(names)))
