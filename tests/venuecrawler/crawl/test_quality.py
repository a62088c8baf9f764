"""Floors under the figures in docs/benchmarks.md, by the scorer that gives them."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]


def scored(shared, *options):
    command = [sys.executable, shared / "bench/crawl.py", shared / "venues", *options]
    return json.loads(subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout)


def test_the_default_strategy_on_the_rough_web(shared):
    figures = scored(shared, "--web", "rough")
    fields, inferred = figures["fields"], figures["inferred"]
    assert figures["precision"] >= 0.985
    assert figures["recall"] >= 0.965
    assert figures["brier"] <= 0.015
    assert fields["all"]["right"] >= 0.97
    assert fields["all"]["wrong"] <= 0.015
    assert fields["new_title"]["right"] >= 0.85
    assert inferred.get("wrong", 0) * 20 <= inferred["right"]
    assert figures["searches_per_edition"] <= 2
    assert figures["pages_per_edition"] + figures["wayback_per_edition"] <= 12


def test_the_thesis_on_the_easy_web(shared):
    figures = scored(shared, "--web", "easy", "--", "-a", "strategy=thesis")
    assert figures["precision"] >= 0.78
    assert figures["recall"] >= 0.72
