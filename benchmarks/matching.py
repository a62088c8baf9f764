#!/usr/bin/env python3
"""Accuracy and speed of the citation matcher, beside the nearest name by rapidfuzz.

Usage: benchmarks/matching.py [SHARED]. Speeds are in distinct strings per second of CPU time.
"""

import json
import sys
import time
from collections import defaultdict
from pathlib import Path

from rapidfuzz import fuzz, process, utils

from venuecrawler.authority.lists import read_venues
from venuecrawler.citations.matcher import Matcher
from venuecrawler.training.matcher import examples_from, fit, fold_of, group_of, taken_out

SCORERS = (fuzz.ratio, fuzz.token_sort_ratio, fuzz.token_set_ratio)


def ours(venues):
    matcher = Matcher(venues)
    return lambda text: (venue := matcher.match(text).venue) and venue.id


def cross_validated(venues, citations):
    """Each string's answer by weights that saw no string of its venue, and the same without it."""
    examples = examples_from(venues, citations)
    plain, answers, nulls = Matcher(venues), {}, defaultdict(list)
    folds = {c["text"]: fold_of(group_of(c, plain.weigh(c["text"])[0])) for c in citations}
    for fold, (rest, orphans) in enumerate(taken_out(venues, citations)):
        weights = fit([example for example in examples if fold_of(example.group) != fold])
        whole, lacking = Matcher(venues, weights=weights), Matcher(rest, weights=weights)
        for text in (text for text, own in folds.items() if own == fold):
            answers[text] = (venue := whole.match(text).venue) and venue.id
        for cited in orphans:
            nulls[cited["set"]].append(lacking.match(cited["text"]).venue is None)
    return answers, nulls


def nearest_name(venues, scorer):
    named = [
        (utils.default_process(name), v.id)
        for v in venues
        for name in v.acronyms + v.titles + v.abbreviations + v.former_acronyms + v.former_titles
    ]
    names = [name for name, _ in named]

    def find(text):
        return named[process.extractOne(utils.default_process(text), names, scorer=scorer)[2]][1]

    return find


def accuracy(citations, answers):
    outcomes = defaultdict(list)
    for citation in citations:
        outcomes[citation["set"]].append(
            answers[citation["text"]] in (citation["accept"] or [None])
        )
    return shares(outcomes)


def shares(outcomes):
    return [f"{sum(right) / len(right):.3f}" for _, right in sorted(outcomes.items())]


def measure(label, build, citations):
    texts = list(dict.fromkeys(citation["text"] for citation in citations))
    started = time.process_time()
    find = build()
    built = time.process_time()
    answers = {text: find(text) for text in texts}
    ended = time.process_time()
    speeds = [f"{len(texts) / (ended - since):,.0f}" for since in (built, started)]
    show(label, *accuracy(citations, answers), *speeds)


def show(label, *cells):
    print(f"{label:26}", *(f"{cell:>15}" for cell in cells))


def main(shared):
    venues = read_venues(shared / "authority/pvaf.xml")
    with (shared / "authority/citations.jsonl").open(encoding="utf-8") as lines:
        citations = list(map(json.loads, lines))
    show("", *sorted({citation["set"] for citation in citations}), "a second", "with indexing")
    measure("venuecrawler", lambda: ours(venues), citations)
    for scorer in SCORERS:
        measure(f"rapidfuzz {scorer.__name__}", lambda s=scorer: nearest_name(venues, s), citations)
    answers, nulls = cross_validated(venues, citations)
    show("cross-validated by venue", *accuracy(citations, answers))
    show("null, venue taken out", *shares(nulls))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[2] / "shared")
