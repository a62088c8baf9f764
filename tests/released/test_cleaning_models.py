"""Models that 0.2.0 saved, with a rule of each kind, clean as they did in that release."""

from pathlib import Path

import pytest

from icnde.clean import Cleaner
from icnde.files import read_records

FOLDER = Path(__file__).with_name("0.2.0") / "cleaning"


@pytest.mark.parametrize("method", ["default", "thesis"])
def test_a_model_cleans_as_it_did_and_is_saved_again_whole(method, tmp_path):
    cleaner = Cleaner.load(FOLDER / f"{method}.json")
    cleaned = cleaner.transform(read_records(FOLDER / "records.jsonl"))
    assert cleaned == list(read_records(FOLDER / f"{method}.cleaned.jsonl"))
    cleaner.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == (FOLDER / f"{method}.json").read_bytes()
