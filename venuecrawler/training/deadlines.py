"""Fit the reader of deadlines on a folder's `deadlines.jsonl`."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sklearn.linear_model import LogisticRegression

from icnde.errors import InputError
from venuecrawler.extract.edition import read_edition
from venuecrawler.items import DEADLINES
from venuecrawler.programme.deadlines import FEATURES, MODEL, Mention, compare
from venuecrawler.programme.following import deadline_mentions
from venuecrawler.training.job import Job
from venuecrawler.training.programmes import Pages, read_labels
from venuecrawler.weights import Fitted

Example = tuple[Mapping[str, Any], list[Mention]]


def train(job: Job) -> Iterator[str]:
    """Fit and save the weights that choose among a page's dates."""
    editions = read_labels(job.having("deadlines.jsonl"), "deadlines.jsonl", *DEADLINES)
    found = examples(editions, Pages(job.folders))
    MODEL.save(fit(found), job.model)
    yield f"Fitted the reader of deadlines on {len(found):,} editions."


def examples(editions: Sequence[Mapping[str, Any]], pages: Pages) -> list[Example]:
    """Return each edition whose home is saved, with the mentions that a crawl would weigh."""
    found = []
    for edition in editions:
        if home := pages.get(edition["home"]):
            facts = read_edition(home.page, edition["year"], None)
            mentions = asyncio.run(deadline_mentions(home, facts, pages.open))
            compare(mentions)
            found.append((edition, mentions))
    return found


def fit(found: Sequence[Example]) -> Fitted:
    """Return the weights under which a mention's odds are those of its date being right."""
    rows = [
        [each.features[name] for name in FEATURES] for _, mentions in found for each in mentions
    ]
    truths = [
        _is_right(each, edition, mentions) for edition, mentions in found for each in mentions
    ]
    if len(set(truths)) < 2:
        raise InputError("deadlines.jsonl needs editions whose homes are in these folders")
    model = LogisticRegression(C=2).fit(rows, truths)
    return Fitted(dict(zip(FEATURES, model.coef_[0], strict=True)), model.intercept_[0])


def _is_right(mention: Mention, edition: Mapping[str, Any], mentions: Sequence[Mention]) -> bool:
    """A side track that shares the main track's date is still no example of the main track."""
    twins = (m for m in mentions if (m.kind, m.day) == (mention.kind, mention.day))
    is_by_chance = mention.is_side_track and not all(twin.is_side_track for twin in twins)
    return str(mention.day) in str(edition[mention.kind]) and not is_by_chance
