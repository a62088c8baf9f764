"""Refit weights.json to labelled strings, each with its `text` and the ids to `accept`.

Usage: python -m venuecrawler.authority.matching.training AUTHORITY CITATIONS
"""

import json
import math
import sys
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from icnde.files import read_records
from venuecrawler.authority.lists import read_venues
from venuecrawler.authority.matching.matcher import MIN_SCORE, Matcher
from venuecrawler.authority.matching.review import WEIGHTS_FILE, WEIGHTS_VERSION, Evidence
from venuecrawler.authority.matching.rivals import Rival
from venuecrawler.venue import Venue

FOLDS = 5
# Strings whose venue was taken out outnumber the rest, and some rightly find its duplicate.
_TAKEN_OUT = 0.15
# A venue with many strings counts for more, but not in proportion.
_REPETITION = 0.3
# Most middling scores among the lessons are wrong by design, so even odds would be too strict.
_ODDS_AT_MIN_SCORE = 0.2

Labelled = Mapping[str, Any]


class Lesson(NamedTuple):
    group: str
    score: float
    evidence: Evidence
    is_right: bool
    weight: float


def group_of(cited: Labelled, rivals: Sequence[Rival]) -> str:
    """The venue meant or, failing that, the nearest."""
    return next(iter([*cited["accept"], *(rival.venue.id for rival in rivals)]), "")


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


def lessons_from(venues: Sequence[Venue], citations: Sequence[Labelled]) -> list[Lesson]:
    lessons = list(_lessons(venues, citations, 1))
    for rest, orphans in taken_out(venues, citations):
        lessons += _lessons(rest, orphans, _TAKEN_OUT)
    return lessons


def _lessons(
    venues: Sequence[Venue], citations: Sequence[Labelled], weight: float
) -> Iterator[Lesson]:
    matcher = Matcher(venues)
    for cited in citations:
        rivals, evidence = matcher.weigh(cited["text"])
        if evidence:
            is_right = any(rival.venue.id in cited["accept"] for rival in rivals)
            yield Lesson(group_of(cited, rivals), rivals[0].score, evidence, is_right, weight)


def fit(lessons: Sequence[Lesson]) -> dict[str, float]:
    """A logistic regression, restated in points of the score. The first key is the constant."""
    from sklearn.linear_model import LogisticRegression

    constant, *keys = lessons[0].evidence
    table = np.array([[each.score, *(each.evidence[key] for key in keys)] for each in lessons])
    repeats = Counter(each.group for each in lessons)
    weights = [each.weight / repeats[each.group] ** _REPETITION for each in lessons]
    spread = np.maximum(table.std(axis=0), 1e-9)
    model = LogisticRegression(C=0.3, solver="newton-cholesky")
    model.fit(table / spread, [each.is_right for each in lessons], weights)
    per_point, *slopes = model.coef_[0] / spread
    offset = MIN_SCORE * per_point + model.intercept_[0] - math.log(_ODDS_AT_MIN_SCORE)
    fitted = zip([constant, *keys], [offset, *slopes], strict=True)
    return {key: round(float(slope / per_point), 3) for key, slope in fitted}


def main(authority: Path, citations: Path) -> None:
    weights = fit(lessons_from(read_venues(authority), list(read_records(citations))))
    model = {"version": WEIGHTS_VERSION, "weights": weights}
    WEIGHTS_FILE.write_text(json.dumps(model, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
