"""Fit the reader of papers on a folder's `papers.jsonl`."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any
from zlib import crc32

import numpy as np
from rapidfuzz import fuzz, process
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from venuecrawler.items import Paper
from venuecrawler.programme import tagging
from venuecrawler.programme.marked import marked_text
from venuecrawler.programme.papers import (
    ENTRIES,
    ENTRY_FEATURES,
    PIECES,
    PaperReader,
    describe_entries,
    title_key,
)
from venuecrawler.programme.pieces import Pieces, Table
from venuecrawler.programme.tagging import Network, Tag, Vocabulary, setting, word_features
from venuecrawler.training.job import Job
from venuecrawler.training.layouts import invent_page
from venuecrawler.training.programmes import Labelled, Pages, pages_for_papers, read_labels
from venuecrawler.weights import Fitted

INVENTED_PAGES_PER_LIST, PAPERS_PER_INVENTED_PAGE = 10, 14
SITES_FOR_A_WORD = 3
INNER_FOLDS = 3
HIDDEN_UNITS, EPOCHS = 48, 14
SAME_TITLE = 90
LOWER_CASE_WORD = re.compile(r"(?<= )[a-zà-ÿ]{2,}(?=[ ,.])")


@dataclass
class Example:
    """A page's pieces with their true tags."""

    page: Labelled
    pieces: Pieces
    tags: list[int]
    is_invented: bool = False

    @property
    def fold(self) -> int:
        return crc32(self.page.series[::-1].encode()) % INNER_FOLDS


def train(job: Job) -> Iterator[str]:
    """Fit and save the reader of papers."""
    pages = Pages(job.folders)
    editions = read_labels(job.having("papers.jsonl"), "papers.jsonl", "list_urls", "papers")
    labelled = list(pages_for_papers(editions, pages))
    save(fit(labelled, common_words(pages.html)), job.model)
    yield f"Fitted the reader of papers on {len(labelled):,} pages."


def save(reader: PaperReader, folder: Path) -> None:
    network, vocabulary = reader.network, reader.vocabulary
    hidden = {
        f"{name}: {unit}": weight
        for name, row in zip(tagging.FEATURES, network.hidden, strict=True)
        for unit, weight in enumerate(row)
    }
    details = {
        "hidden bias": _rounded(network.hidden_bias),
        "output": _rounded(network.output),
        "output bias": _rounded(network.output_bias),
        "words": {
            name: " ".join(f"{weight:.2f}" for weight in vocabulary.weights[row])
            for name, row in vocabulary.rows.items()
        },
        "common words": " ".join(sorted(vocabulary.common)),
    }
    PIECES.save(Fitted(hidden, details=details), folder)
    ENTRIES.save(
        Fitted(dict(zip(ENTRY_FEATURES, reader.weights, strict=True)), reader.bias), folder
    )


def common_words(pages: Mapping[str, str]) -> frozenset[str]:
    """Return the words that several sites write in lower case."""
    by_site: dict[str, set[str]] = {}
    for url, html in pages.items():
        by_site.setdefault(url.partition("/")[0], set()).update(
            LOWER_CASE_WORD.findall(marked_text(html))
        )
    sites = Counter(word for words in by_site.values() for word in words)
    return frozenset(word for word, count in sites.items() if count >= SITES_FOR_A_WORD)


def fit(pages: Sequence[Labelled], common: frozenset[str]) -> PaperReader:
    """Fit each stage on what the stage before says of series that it has not seen."""
    real = [each for page in pages if (each := _example(page, page.html, page.labels["papers"]))]
    examples = real + list(_invented(real))
    vocabularies = [
        _fit_words([each for each in real if each.fold != fold] or real, common)
        for fold in range(INNER_FOLDS)
    ]
    settings = [setting(e.pieces, vocabularies[e.fold].chances(e.pieces)) for e in examples]
    described = list(zip(examples, settings, strict=True))
    rows, truths, weights = [], [], []
    for fold in range(INNER_FOLDS):
        network = _fit_network([each for each in described if each[0].fold != fold] or described)
        for example, features in (each for each in described if each[0].fold == fold):
            if example.is_invented and example.tags.count(Tag.NAME):
                continue
            page, chances = example.page, network.chances(features)
            papers, own = describe_entries(
                example.pieces, features, chances, page.year, page.is_for_papers
            )
            titles = [title_key(paper["title"]) for paper in page.labels["papers"]]
            rows.append(own)
            truths += [_is_among(paper["title"], titles) for paper in papers]
            weights += [1 / np.sqrt(1 + len(papers) / 10)] * len(papers)
    entries = LogisticRegression(C=3, max_iter=1000).fit(np.vstack(rows), truths, weights)
    return PaperReader(
        _fit_words(real, common), _fit_network(described), entries.coef_[0], entries.intercept_[0]
    )


def _is_among(title: str, keys: list[str]) -> bool:
    return bool(
        process.extractOne(title_key(title), keys, scorer=fuzz.ratio, score_cutoff=SAME_TITLE)
    )


def _example(page: Labelled, html: str, papers: Sequence[Paper]) -> Example | None:
    """Find each title and name among the pieces. What follows a name is its affiliation."""
    if not (pieces := Pieces(marked_text(html))).texts:
        return None
    parts = [
        title_key(part) for pair in zip(pieces.gaps, pieces.texts, strict=False) for part in pair
    ]
    text, ends = "".join(parts), list(accumulate(map(len, parts)))
    inside = np.zeros(len(text) + 1, int)
    names = {title_key(name) for paper in papers for name in paper["authors"]}
    titles = {*(paper["title"] for paper in papers), *page.labels.get("optional", ())}
    for tag, keys in ((Tag.NAME, names), (Tag.TITLE, map(title_key, titles))):
        for key in filter(None, keys):
            at = -1
            while (at := text.find(key, at + 1)) >= 0:
                inside[at : at + len(key)] = tag
    tags = [
        int(np.bincount(inside[start : max(end, start + 1)]).argmax())
        for start, end in zip(ends[::2], ends[1::2], strict=True)
    ]
    named = {line for line, tag in zip(pieces.lines, tags, strict=True) if tag == Tag.NAME}
    for at, line in enumerate(pieces.lines[1:], 1):
        follows_name = tags[at - 1] in (Tag.NAME, Tag.AFFILIATION) and pieces.lines[at - 1] == line
        is_link = pieces.styles[at, 3]
        if line in named and tags[at] == Tag.OTHER and follows_name and not is_link:
            tags[at] = Tag.AFFILIATION
    return Example(page, pieces, tags)


def _invented(real: Sequence[Example]) -> Iterator[Example]:
    random = Random(0)
    lists = [each for each in real if each.tags.count(Tag.TITLE) > 2 and each.page.labels["papers"]]
    for example in lists:
        peers = [each for each in lists if each.fold == example.fold]
        affiliations, others = (_texts(peers, tag) for tag in (Tag.AFFILIATION, Tag.OTHER))
        papers = [paper for paper in example.page.labels["papers"] if paper["authors"]]
        for _ in range(INVENTED_PAGES_PER_LIST):
            some = random.sample(papers, min(len(papers), PAPERS_PER_INVENTED_PAGE))
            html, shown = invent_page(some, affiliations, others, random)
            if invented := _example(example.page, html, shown):
                invented.is_invented = True
                yield invented


def _texts(examples: Sequence[Example], tag: Tag) -> list[str]:
    pairs = (pair for each in examples for pair in zip(each.pieces.texts, each.tags, strict=True))
    return [text for text, own in pairs if own == tag and len(text.split()) < 8] or ["Institute"]


def _fit_words(examples: Sequence[Example], common: frozenset[str]) -> Vocabulary:
    bags: dict[tuple[str, int], Counter[str]] = {}
    series: dict[str, set[str]] = {}
    for example in examples:
        for text, words, tag in zip(
            example.pieces.texts, example.pieces.words, example.tags, strict=True
        ):
            bag = Counter(name for word in words for name in word_features(word, common))
            # A name that is no author's, such as a chair's, must not teach that names are noise.
            is_stray_name = (
                tag == Tag.OTHER
                and len(words) < 5
                and bag["<capital rare>"] + bag["<capital rare´>"]
            )
            if not is_stray_name:
                bags[text, tag] = bag
                for name in bag:
                    series.setdefault(name, set()).add(example.page.series)
    known = {name for name, seen in series.items() if len(seen) >= SITES_FOR_A_WORD}
    vectorizer = DictVectorizer()
    counts = vectorizer.fit_transform(
        {k: n for k, n in bag.items() if k in known} for bag in bags.values()
    )
    scale = sparse.diags([max(len(text.split()), 1) ** -0.5 for text, _ in bags])
    model = LogisticRegression(C=1, class_weight="balanced", max_iter=60)
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        model.fit(scale @ counts, [tag for _, tag in bags])
    rows = {name: at for at, name in enumerate([*vectorizer.feature_names_, "<bias>"])}
    return Vocabulary(rows, np.vstack([model.coef_.T, model.intercept_]).astype(np.float32), common)


def _fit_network(described: Sequence[tuple[Example, Table]]) -> Network:
    features = np.vstack([rows for _, rows in described])
    tags = np.concatenate([example.tags for example, _ in described])
    model = MLPClassifier(
        (HIDDEN_UNITS,),
        alpha=0.01,
        batch_size=256,
        learning_rate_init=0.003,
        max_iter=EPOCHS,
        random_state=0,
    )
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        model.fit(features, tags)
    return Network(model.coefs_[0], model.intercepts_[0], model.coefs_[1], model.intercepts_[1])


def _rounded(table: Table) -> Any:
    return table.astype(float).round(4).tolist()
