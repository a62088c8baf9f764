#!/usr/bin/env python3
"""Accuracy and speed of the citation matcher, beside the nearest name by rapidfuzz.

Usage: benchmarks/matching.py [SHARED]. Speeds are in distinct strings per second of CPU time.
"""

import hashlib
import json
import sys
import time
from collections import defaultdict
from pathlib import Path

from rapidfuzz import fuzz, process, utils

from venuecrawler.authority.lists import read_venues
from venuecrawler.authority.matching.matcher import Matcher

SCORERS = (fuzz.ratio, fuzz.token_sort_ratio, fuzz.token_set_ratio)


def is_held_out(text):
    """The half of the strings whose errors were not read while the matcher was tuned."""
    return hashlib.sha256(text.lower().encode()).digest()[0] % 2 == 0


def ours(venues):
    matcher = Matcher(venues)
    return lambda text: (venue := matcher.match(text).venue) and venue.id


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
    return answers


def show(label, *cells):
    print(f"{label:26}", *(f"{cell:>15}" for cell in cells))


def main(shared):
    venues = read_venues(shared / "authority/pvaf.xml")
    with (shared / "authority/citations.jsonl").open(encoding="utf-8") as lines:
        citations = list(map(json.loads, lines))
    show("", *sorted({citation["set"] for citation in citations}), "a second", "with indexing")
    answers = measure("venuecrawler", lambda: ours(venues), citations)
    show("  held-out half", *accuracy([c for c in citations if is_held_out(c["text"])], answers))
    for scorer in SCORERS:
        measure(f"rapidfuzz {scorer.__name__}", lambda s=scorer: nearest_name(venues, s), citations)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[2] / "shared")
