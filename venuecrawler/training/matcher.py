"""Fit the matcher's weights to labelled strings, each with its `text` and the ids to `accept`."""

import math
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from icnde.errors import InputError
from icnde.files import RecordFile
from venuecrawler.authority.lists import read_venues
from venuecrawler.citations.candidates import Candidate
from venuecrawler.citations.matcher import MIN_SCORE, Matcher
from venuecrawler.citations.review import MODEL, Evidence
from venuecrawler.items import Venue
from venuecrawler.training.job import Job
from venuecrawler.weights import Fitted

FOLDS = 5
# Strings whose venue was taken out outnumber the rest, and some rightly find its duplicate.
_TAKEN_OUT = 0.15
# A venue with many strings counts for more, but not in proportion.
_REPETITION = 0.3
# Most middling scores among the examples are wrong by design, so even odds would be too strict.
_ODDS_AT_MIN_SCORE = 0.2

Labelled = Mapping[str, Any]


class Example(NamedTuple):
    group: str
    score: float
    evidence: Evidence
    is_right: bool
    weight: float


def group_of(cited: Labelled, candidates: Sequence[Candidate]) -> str:
    """The venue meant or, failing that, the nearest."""
    return next(iter([*cited["accept"], *(candidate.venue.id for candidate in candidates)]), "")


def fold_of(venue_id: str) -> int:
    return zlib.crc32(venue_id.encode()) % FOLDS


def taken_out(
    venues: Sequence[Venue], citations: Sequence[Labelled]
) -> Iterator[tuple[list[Venue], list[Labelled]]]:
    """For each fold, its strings and a file that lacks their venues, so that null is right."""
    for fold in range(FOLDS):
        orphans = [c for c in citations if c["accept"] and fold_of(c["accept"][0]) == fold]
        gone = {key for cited in orphans for key in cited["accept"]}
        yield [venue for venue in venues if venue.id not in gone], orphans


def examples_from(venues: Sequence[Venue], citations: Sequence[Labelled]) -> list[Example]:
    examples = list(_examples(venues, citations, 1))
    for rest, orphans in taken_out(venues, citations):
        examples += _examples(rest, orphans, _TAKEN_OUT)
    return examples


def _examples(
    venues: Sequence[Venue], citations: Sequence[Labelled], weight: float
) -> Iterator[Example]:
    matcher = Matcher(venues)
    for cited in citations:
        candidates, evidence = matcher.weigh(cited["text"])
        if evidence:
            is_right = any(candidate.venue.id in cited["accept"] for candidate in candidates)
            yield Example(
                group_of(cited, candidates), candidates[0].score, evidence, is_right, weight
            )


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """A logistic regression, restated in points of the score. The first key is the constant."""
    from sklearn.linear_model import LogisticRegression

    constant, *keys = examples[0].evidence
    table = np.array([[each.score, *(each.evidence[key] for key in keys)] for each in examples])
    repeats = Counter(each.group for each in examples)
    weights = [each.weight / repeats[each.group] ** _REPETITION for each in examples]
    spread = np.maximum(table.std(axis=0), 1e-9)
    model = LogisticRegression(C=0.3, solver="newton-cholesky")
    model.fit(table / spread, [each.is_right for each in examples], weights)
    per_point, *slopes = model.coef_[0] / spread
    offset = MIN_SCORE * per_point + model.intercept_[0] - math.log(_ODDS_AT_MIN_SCORE)
    fitted = zip([constant, *keys], [offset, *slopes], strict=True)
    return {key: round(float(slope / per_point), 3) for key, slope in fitted}


def train(job: Job) -> Iterator[str]:
    """Fit the weights to the strings of each folder, against that folder's list."""
    examples = []
    for folder in job.having("citations.jsonl"):
        lists = [*folder.glob("authority.*"), *folder.glob("*.xml")]
        if not lists:
            raise InputError(f"{folder} needs a list named authority.xml or authority.csv")
        labelled = list(_read_labelled(folder / "citations.jsonl"))
        examples += examples_from(read_venues(lists[0]), labelled)
    if len({example.is_right for example in examples}) < 2:
        raise InputError("citations.jsonl needs both right and wrong matches of middling score")
    MODEL.save(Fitted(fit(examples)), job.model)
    yield f"The matcher learned from {len(examples):,} strings of middling score."


def _read_labelled(path: Path) -> Iterator[Labelled]:
    for where, record in RecordFile(path).located():
        ids = record.get("accept")
        has_ids = isinstance(ids, list) and all(isinstance(each, str) for each in ids)
        if not (has_ids and isinstance(record.get("text"), str)):
            raise InputError(f"{where} needs a text, and a list of ids to accept")
        yield record
