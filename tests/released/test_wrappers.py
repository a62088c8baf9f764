"""Wrappers that 0.2.0 saved give the records that it gave."""

from pathlib import Path

import pytest

from icnde.extractors import apply_wrappers, find_sites, load_wrappers
from icnde.files import read_records

FOLDER = Path(__file__).with_name("0.2.0") / "wrappers"


@pytest.mark.parametrize("method", ["default", "weir", "trinity"])
def test_the_same_records(method):
    found = apply_wrappers(load_wrappers(FOLDER / f"{method}.json"), find_sites([FOLDER / "pages"]))
    assert found.records == list(read_records(FOLDER / f"{method}.jsonl"))
