"""Refit weights.json to labelled strings, each with its `text` and the ids to `accept`."""

import argparse
import json
import math
import sys
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from icnde.cli.dispatch import exit_status
from icnde.errors import InputError
from icnde.files import RecordFile
from icnde.files.outputs import write_bytes
from venuecrawler.authority.lists import read_venues
from venuecrawler.authority.matching.matcher import MIN_SCORE, Matcher
from venuecrawler.authority.matching.review import WEIGHTS_FILE, WEIGHTS_VERSION, Evidence
from venuecrawler.authority.matching.rivals import Rival
from venuecrawler.items import Venue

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


def refit(authority: Path, citations: Path) -> None:
    lessons = lessons_from(read_venues(authority), list(_read_labelled(citations)))
    if len({lesson.is_right for lesson in lessons}) < 2:
        raise InputError(f"{citations} needs both right and wrong matches of middling score")
    model = {"version": WEIGHTS_VERSION, "weights": fit(lessons)}
    write_bytes([json.dumps(model, indent=1).encode(), b"\n"], WEIGHTS_FILE)


def _read_labelled(path: Path) -> Iterator[Labelled]:
    for where, record in RecordFile(path).located():
        ids = record.get("accept")
        has_ids = isinstance(ids, list) and all(isinstance(each, str) for each in ids)
        if not (has_ids and isinstance(record.get("text"), str)):
            raise InputError(f"{where} needs a text, and a list of ids to accept")
        yield record


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("authority", type=Path)
    parser.add_argument("citations", type=Path)
    args = parser.parse_args()
    sys.exit(exit_status("venuecrawler", lambda: refit(args.authority, args.citations)))
