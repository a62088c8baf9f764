"""Fit weights so that the right options of each choice score highest."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from icnde.extractors.weights import Features


class Choice(NamedTuple):
    """One of `right` should win over all of `wrong`. A yes or no is a choice against `{}`."""

    right: list[Features]
    wrong: list[Features]
    weight: float = 1


def fit(choices: list[Choice], signs: dict[str, int], penalty: float) -> dict[str, float]:
    """`signs` keeps a weight on the side of zero that its meaning demands; sites are few."""
    choices = [choice for choice in choices if choice.right and choice.wrong]
    options = [option for choice in choices for option in (*choice.right, *choice.wrong)]
    names = sorted({name for option in options for name in option} | signs.keys())
    table = np.array([[option.get(name, 0) for name in names] for option in options], float)
    is_right = np.array([n < len(c.right) for c in choices for n in range(len(c.right + c.wrong))])
    owner = np.repeat(np.arange(len(choices)), [len(c.right + c.wrong) for c in choices])
    importance = np.array([choice.weight for choice in choices])
    penalties = penalty * np.array([name != "bias" for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(table @ weights, -200, 200))
        total, right = np.bincount(owner, odds), np.bincount(owner, odds * is_right)
        slope = importance[owner] * odds * (1 / total[owner] - is_right / right[owner])
        value = importance @ np.log(total / right) + penalties @ weights**2 / 2
        return value, slope @ table + penalties * weights

    sides = {1: (0, None), -1: (None, 0), 0: (None, None)}
    bounds = [sides[signs.get(name, 0)] for name in names]
    found = minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds, method="L-BFGS-B")
    return {name: round(float(weight), 2) + 0 for name, weight in zip(names, found.x, strict=True)}
