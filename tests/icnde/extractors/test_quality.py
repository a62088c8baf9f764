"""Floors on SWDE, by its own scorer: the ten-page sites, and a slice of the whole ones."""

import gzip
import importlib.util
import json
import re
import subprocess
import sys
import tarfile
from itertools import islice
from pathlib import Path, PurePosixPath

import pytest

from icnde.extractors import extract_sites, find_sites
from icnde.files import write_records

PAGES_A_SITE = 20
_EARLY_PAGE = re.compile(rb'"page": "00[01]\d"')


@pytest.fixture(scope="module")
def pages(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("swde")
    with tarfile.open(shared / "swde" / "pages.tar.xz", "r|xz") as archive:
        for member in archive:
            if member.isfile() and int(PurePosixPath(member.name).stem) < PAGES_A_SITE:
                archive.extract(member, folder, filter="data")
    return folder


@pytest.fixture(scope="module")
def values(shared, tmp_path_factory):
    """The truth of those pages, and every tenth record of the values: reading all is slow."""
    folder = tmp_path_factory.mktemp("values")
    for file in (shared / "swde" / "values").iterdir():
        with gzip.open(file) as lines:
            kept = (
                filter(_EARLY_PAGE.search, lines)
                if ".truth." in file.name
                else islice(lines, 0, None, 10)
            )
            (folder / file.name).write_bytes(gzip.compress(b"".join(kept), 1))
    return folder


@pytest.fixture(scope="module")
def benchmark(values):
    path = Path(__file__).parents[3] / "benchmarks" / "extraction.py"
    spec = importlib.util.spec_from_file_location("extraction_benchmark", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.VALUES = values
    return module


@pytest.fixture
def score(shared, values, pages, tmp_path):
    def figures(records, *options):
        write_records(records, tmp_path / "out.jsonl")
        command = [shared / "bench" / "score_pages.py", values, pages]
        command += [tmp_path / "out.jsonl", "--json", *options]
        return json.loads(subprocess.check_output([sys.executable, *command]))

    return figures


@pytest.mark.parametrize(
    ("method", "floor"), [("default", 0.98), ("weir", 0.93), ("trinity", 0.86)]
)
def test_without_examples(pages, score, method, floor):
    figures = score(extract_sites(find_sites([pages]), method).records)
    assert figures["f1"] >= floor
    assert figures["most_columns"] <= 60 or method != "default"


@pytest.mark.parametrize(
    ("kind", "floor"), [("own_examples", 0.97), ("other_sites_examples", 0.92)]
)
def test_named_by_examples(pages, score, benchmark, kind, floor):
    examples = getattr(benchmark, kind)
    sites = find_sites([pages])
    records = [r for site in sites for r in extract_sites([site], examples=examples(site)).records]
    assert score(records, "--named")["f1"] >= floor
