"""Choose a field's value among the page's mentions, or abstain.

Each mention scores the sum of its clues' weights, against a score for "the page does not say".
Mentions of one value pool their probability. scripts/train_reader.py fits the weights.
"""

import json
import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

from venuecrawler.extract.document import Span
from venuecrawler.extract.tables import DATA

Value = TypeVar("Value")
Weights = Mapping[str, Mapping[str, float]]
WEIGHTS_FILE = DATA / "weights.json"
WEIGHTS_VERSION = 1
LEAST_PROBABILITY = 0.4
DOUBTFUL_PROBABILITY = 0.6


@dataclass(slots=True)
class Mention(Generic[Value]):
    value: Value
    #: Equal for mentions that agree.
    key: Hashable
    span: Span
    clues: list[str]


@dataclass(slots=True)
class Choice(Generic[Value]):
    #: The mentions that agree on the chosen value, best first.
    mentions: list[Mention[Value]]
    probability: float

    @property
    def value(self) -> Value:
        return self.mentions[0].value

    @property
    def span(self) -> Span:
        return self.mentions[0].span


def choose(
    mentions: Sequence[Mention[Value]], weights: Mapping[str, float]
) -> Choice[Value] | None:
    odds: dict[Hashable, float] = defaultdict(float)
    scored = []
    for mention in mentions:
        score = sum([weights.get(clue, 0.0) for clue in mention.clues])
        odds[mention.key] += math.exp(score)
        scored.append((score, mention))
    best = max(odds, key=odds.__getitem__, default=None)
    probability = odds[best] / (1 + sum(odds.values()))
    if probability < LEAST_PROBABILITY:
        return None
    scored.sort(key=lambda pair: -pair[0])
    return Choice([mention for _, mention in scored if mention.key == best], probability)


@cache
def shipped_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["weights"]
    return weights
