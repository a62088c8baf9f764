"""Fit the matcher's weights to labelled strings. docs/match.md describes the labels."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from icnde.errors import InputError
from icnde.files import RecordFile
from venuecrawler.authority.lists import read_venues
from venuecrawler.citations.attempts import attempts
from venuecrawler.citations.entry import Entry
from venuecrawler.citations.features import Features
from venuecrawler.citations.index import Index
from venuecrawler.citations.matcher import Matcher
from venuecrawler.citations.model import AGAINST, CASES, FEATURES, FOR, MODEL, SETTINGS
from venuecrawler.citations.readers.records import from_record
from venuecrawler.items import Venue
from venuecrawler.training.job import Job
from venuecrawler.weights import Fitted

FILES = ("citations.jsonl", "bibliographies.jsonl")
FOLDS = 5
# A string counts this much when its venue is taken out of the list, to teach what a miss is like.
_TAKEN_OUT = 0.05
# And this much without its entry's other fields.
_WITHOUT_FIELDS = 0.5
# A venue with many strings counts for more, but not in proportion.
_REPETITION = 0.3
# A string with no entry, source or venue counts this much: labelled sets gather them on purpose.
_UNLISTED = 0.25
# Factors on the fitted odds, chosen by cross-validation. The weights above leave the odds of
# a string with no entry too low, and a paper's grade is worth some caution.
_ODDS = {
    ("any name", "paper"): 0.7,
    ("any name", "reference"): 4.0,
    ("a meeting", "plain name"): 1.5,
    ("every word shared", "plain name"): 5.0,
}
# The penalties on a weight, and on its distance from the same feature's weight in other cases.
_SHRINKAGE, _POOLING = 0.02, 0.2
# The size of a weight that no label bears on.
_PRIOR = 0.7
# A word is kept in the model's own counts if this many titles have it.
_COMMON_WORD = 3


class Labelled(NamedTuple):
    """An entry, the ids that are right for it, and those of its host if it is a side volume."""

    entry: Entry
    list: Path
    accept: frozenset[str]
    hosts: frozenset[str]
    #: Strings of one group are in one fold: their source file, or else their venue.
    group: str


class Example(NamedTuple):
    """The names near one query, each with its case, its features and whether it is right."""

    group: str
    weight: float
    names: list[tuple[tuple[str, str], Features, bool]]


def fold_of(group: str) -> int:
    """Return the fold of a source file or a venue."""
    return zlib.crc32(group.encode()) % FOLDS


def train(job: Job) -> Iterator[str]:
    """Fit the weights to the labelled strings of every folder."""
    labelled = read_labelled(job.folders)
    lists = {path: read_venues(path) for path in sorted({each.list for each in labelled})}
    words = common_words(lists.values())
    examples = examples_from(labelled, lists, words)
    if len({right for example in examples for *_, right in example.names}) < 2:
        raise InputError("the labelled strings need both right and wrong venues near them")
    MODEL.save(Fitted(fit(examples), details={"words": words}), job.model)
    yield f"The matcher learned from {len(labelled):,} strings."


def read_labelled(folders: Sequence[Path]) -> list[Labelled]:
    """Return the labelled strings of the folders, each with the path of its list."""
    files = {f.name: f for folder in reversed(folders) for f in sorted(folder.rglob("*.*"))}
    labelled = []
    for path in (folder / name for folder in folders for name in FILES):
        beside = [*path.parent.glob("authority.*"), *path.parent.glob("*.xml"), None]
        for where, record in RecordFile(path).located() if path.is_file() else ():
            accept, text = record.get("accept"), record.get("text")
            if not (isinstance(accept, list) and isinstance(text, str)):
                raise InputError(f"{where} needs a text, and a list of ids to accept")
            listed = files.get(str(record["list"])) if "list" in record else beside[0]
            if listed is None:
                raise InputError(f"{where} needs the list {record.get('list', 'authority.csv')}")
            entry = from_record({**(record.get("entry") or {}), "text": text}, where)
            group = str(record.get("source") or [*accept, text][0])
            ids, hosts = (frozenset(map(str, ids)) for ids in (accept, record.get("host") or ()))
            labelled.append(Labelled(entry, listed, ids, hosts, group))
    return labelled


def common_words(lists: Iterable[Sequence[Venue]]) -> dict[str, int]:
    """Return the number of venues with each common word, in the list that has it most."""
    counts: Counter[str] = Counter()
    for venues in lists:
        counts |= Index(venues, {}).vocabulary.counts
    return {word: count for word, count in sorted(counts.items()) if count >= _COMMON_WORD}


def examples_from(
    labelled: Sequence[Labelled], lists: Mapping[Path, Sequence[Venue]], words: Mapping[str, int]
) -> list[Example]:
    """Return an example for each query that matching the strings makes."""
    repeats = Counter(each.accept for each in labelled)
    copies = Counter(each.entry.text for each in labelled)
    examples: list[Example] = []
    for path, venues in lists.items():
        matcher = Matcher(venues, model=Fitted({}, details={"words": words}))
        for each in (each for each in labelled if each.list == path):
            is_bare = not (each.entry.kind or each.entry.year) and each.group == each.entry.text
            weight = repeats[each.accept] ** -_REPETITION if each.accept else _UNLISTED**is_bare
            weight /= copies[each.entry.text]
            examples += _examples(matcher, venues, each, weight)
            if each.entry.kind:
                bare = each._replace(entry=Entry(each.entry.text))
                examples += _examples(matcher, venues, bare, weight * _WITHOUT_FIELDS)
    return [example for example in examples if example.names]


def _examples(
    matcher: Matcher, venues: Sequence[Venue], each: Labelled, weight: float
) -> Iterator[Example]:
    for query, part in attempts(each.entry):
        right = each.hosts if part else each.accept
        names = [
            (case, features, venues[name.venue].id in right)
            for name, case, features in matcher.scorer.features(query)
        ]
        yield Example(each.group, weight, names)
        if any(is_right for *_, is_right in names):
            yield Example(each.group, weight * _TAKEN_OUT, [n for n in names if not n[2]])
            return


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """Return the weights under which the right names, or none, are likeliest."""
    from scipy.optimize import minimize
    from scipy.sparse import csr_matrix

    columns = {
        (f, case): n
        for n, (f, case) in enumerate((f, c) for f in FEATURES for c in CASES + SETTINGS)
    }
    names = [name for example in examples for name in example.names]
    cells: dict[tuple[int, int], float] = defaultdict(float)
    for row, (cases, features, _) in enumerate(names):
        for case in cases:
            cells |= {(row, columns[feature, case]): value for feature, value in features.items()}
    places = tuple(np.array(list(cells)).T)
    table = csr_matrix((list(cells.values()), places), (len(names), len(columns)), dtype=float)
    owner = np.repeat(np.arange(len(examples)), [len(example.names) for example in examples])
    is_right = np.array([right for *_, right in names], dtype=float)
    is_unlisted = np.bincount(owner, is_right) == 0
    weights = np.array([example.weight for example in examples])

    prior = _PRIOR * np.array([(f in FOR) - (f in AGAINST) for f, _ in columns])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(table @ flat, -50, 50))
        total = 1 + np.bincount(owner, odds)
        right = is_unlisted + np.bincount(owner, odds * is_right)
        slopes = weights[owner] * odds * (1 / total[owner] - is_right / right[owner])
        by_case = flat.reshape(len(FEATURES), -1)
        apart = (by_case - by_case.mean(axis=1, keepdims=True)).ravel()
        penalty = (_SHRINKAGE * (flat - prior) @ (flat - prior) + _POOLING * apart @ apart) / 2
        gradient = table.T @ slopes + _SHRINKAGE * (flat - prior) + _POOLING * apart
        return weights @ np.log(total / right) + penalty, gradient

    bounds = [(0 if f in FOR else None, 0 if f in AGAINST else None) for f, _ in columns]
    best = minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds).x
    for column, factor in _ODDS.items():
        best[columns[column]] += np.log(factor)
    return {f"{feature}: {case}": float(best[n]) for (feature, case), n in columns.items()}
