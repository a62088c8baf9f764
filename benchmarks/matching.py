#!/usr/bin/env python3
"""Cross-validated accuracy of the citation matcher, and its speed beside rapidfuzz's nearest name.

Usage: benchmarks/matching.py [accuracy] [speed]. Speeds are distinct strings a second of CPU time.
"""

import json
import random
import sys
import time
from collections import defaultdict
from pathlib import Path

from rapidfuzz import fuzz, process, utils

from venuecrawler.authority.lists import read_venues
from venuecrawler.citations.matcher import Matcher
from venuecrawler.items import Venue
from venuecrawler.training import matcher as training
from venuecrawler.weights import Fitted

HERE = Path(__file__).resolve().parent
DATA = HERE.parents[1] / "shared/authority"
JOURNALS = 40_000


def lines(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


def cross_validated(labelled):
    """Each string's answer, by weights that saw no string of its source file or venue."""
    lists = {path: read_venues(path) for path in sorted({each.list for each in labelled})}
    words = training.common_words(lists.values())
    examples = training.examples_from(labelled, lists, words)
    answers = {}
    for fold in range(training.FOLDS):
        weights = training.fit([each for each in examples if training.fold_of(each.group) != fold])
        for path, venues in lists.items():
            matcher = Matcher(venues, model=Fitted(weights, details={"words": words}))
            for number, each in enumerate(labelled):
                if each.list == path and training.fold_of(each.group) == fold:
                    answers[number] = matcher.match_entry(each.entry)
    return [answers[number] for number in range(len(labelled))]


def figures(pairs):
    def share(outcomes):
        outcomes = list(outcomes)
        return f"{sum(outcomes) / len(outcomes):.3f}" if outcomes else ""

    def is_right(each, found):
        return found.venue.id in each.accept if found.venue else not each.accept

    return [
        len(pairs),
        share(is_right(*pair) for pair in pairs),
        share(is_right(each, found) for each, found in pairs if found.venue),
        share(is_right(each, found) for each, found in pairs if each.accept),
        share(is_right(e, found) for e, found in pairs if found.venue and found.score >= 0.95),
        share(bool(found.host) and found.host.id in e.hosts for e, found in pairs if e.hosts),
        share(bool(found.host) and found.host.id not in each.hosts for each, found in pairs),
    ]


def accuracy():
    labelled = training.read_labelled([DATA, HERE / "citations"])
    sets = [line["set"] for line in lines("citations.jsonl")]
    sets += ["bibliographies"] * len(lines("bibliographies.jsonl"))
    sets += ["written here"] * (len(labelled) - len(sets))
    by_set = defaultdict(list)
    for name, *pair in zip(sets, labelled, cross_validated(labelled), strict=True):
        by_set[name].append(pair)
    show("", "strings", "accuracy", "precision", "recall", "from 0.95", "hosts", "wrong hosts")
    for name, pairs in sorted(by_set.items()):
        show(name, *figures(pairs))


def nearest_name(venues):
    names = [
        utils.default_process(name)
        for v in venues
        for name in v.acronyms + v.titles + v.abbreviations + v.former_acronyms + v.former_titles
    ]
    return lambda text: process.extractOne(utils.default_process(text), names, scorer=fuzz.ratio)


def many_journals(venues):
    """The real journals, and invented ones with the words of two real titles."""
    rng, real = random.Random(0), [venue for venue in venues if venue.is_periodical]
    titles = [venue.titles[0].split() for venue in real]
    invented = (
        " ".join(rng.choice(titles)[:3] + rng.choice(titles)[-2:])
        for _ in range(JOURNALS - len(real))
    )
    return real + [Venue(f"j{n}", titles=(t,), type="journal") for n, t in enumerate(invented)]


def speed():
    texts = list(dict.fromkeys(line["text"] for line in lines("citations.jsonl")))
    venues = read_venues(DATA / "pvaf.xml")
    show("", "ours", "rapidfuzz", "ratio", "index, s")
    for listed in (venues, many_journals(venues)):
        started = time.process_time()
        ours = Matcher(listed).match
        indexing = time.process_time() - started
        rates = rate(ours, texts), rate(nearest_name(listed), texts[::10])
        cells = [f"{each:,.0f}" for each in rates]
        show(f"{len(listed):,} venues", *cells, f"{rates[0] / rates[1]:.1f}", f"{indexing:.2f}")


def rate(find, texts):
    started = time.process_time()
    for text in texts:
        find(text)
    return len(texts) / (time.process_time() - started)


def show(label, *cells):
    print(f"{label:16}", *(f"{cell:>11}" for cell in cells))


if __name__ == "__main__":
    for part in sys.argv[1:] or ["accuracy", "speed"]:
        {"accuracy": accuracy, "speed": speed}[part]()
