"""The `induce` lines of cases.jsonl."""

import json
import re
from pathlib import Path

import pytest

from icnde.errors import InputError
from icnde.extractors import learn

LINES = (Path(__file__).parents[2] / "cases.jsonl").read_text("utf-8").splitlines()
CASES = {c["fault"]: c for c in map(json.loads, LINES) if c["area"] == "induce"}
EXACT = {fault: case for fault, case in CASES.items() if not isinstance(case["expected"], str)}


def table(pages, method="default"):
    wrapper = learn(pages, method)
    records = [wrapper.extract(page) for page in pages]
    return {name: [record.get(name) for record in records] for name in wrapper.fields}


@pytest.mark.parametrize("fault", EXACT)
def test_the_default_gives_just_the_expected_columns(fault):
    found, expected = table(CASES[fault]["input"]), CASES[fault]["expected"]
    assert (found if isinstance(expected, dict) else list(found.values())) == expected


@pytest.mark.parametrize("method", ["weir", "trinity"])
@pytest.mark.parametrize("fault", EXACT)
def test_the_published_methods_have_them_among_theirs(fault, method):
    expected = CASES[fault]["expected"]
    found = list(table(CASES[fault]["input"], method).values())
    for column in expected.values() if isinstance(expected, dict) else expected:
        assert column in found


def test_amounts_keep_their_currency_sign():
    pages = CASES["value with a currency sign is not located"]["input"]
    assert list(table(pages).values()) == [["£ 3.400,-", "£ 910,-", "£ 12.050,-"]]


def test_a_style_that_varies_does_not_hide_a_field():
    pages = CASES["fields go missing on other pages of the same template"]["input"]
    names, shares = table(pages).values()
    assert names == ["Rye", "Oat", "Corn"]
    assert [re.sub(r"\D", "", share) for share in shares] == ["31", "12", "58"]


def test_one_page_is_refused():
    [case] = [case for fault, case in CASES.items() if fault.startswith("training fails")]
    with pytest.raises(InputError, match="at least two pages of one template are needed"):
        learn(case["input"])
