"""The fitted weights of the extractor's named features. `scripts/fit_extractor` writes them."""

import json
from functools import cache
from pathlib import Path
from typing import TypeAlias

Features: TypeAlias = dict[str, float]

FILE = Path(__file__).with_name("weights.json")


@cache
def models() -> dict[str, dict[str, float]]:
    fitted: dict[str, dict[str, float]] = json.loads(FILE.read_bytes())["models"]
    return fitted


def score(model: str, features: Features) -> float:
    """In log-odds. A feature that has no weight is a KeyError, so none can silently weigh zero."""
    weights = models()[model]
    return sum([weights[name] * value for name, value in features.items()])
