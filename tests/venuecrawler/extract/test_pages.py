"""The shipped weights on invented pages of many kinds. This needs no corpus."""

import tomllib
from pathlib import Path

import pytest

from venuecrawler.extract.edition import read_edition
from venuecrawler.page import parse_page

PAGES = tomllib.loads(Path(__file__).with_name("pages.toml").read_text(encoding="utf-8"))
FIELDS = ("ordinal", "acronym", "title", "start_date", "end_date", "city", "country")
PROSE = "<p>We welcome work on stripes, herds and the silence of the savannah, in any form.</p>" * 3


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", PAGES.values(), ids=PAGES)
def test_facts(case):
    page = parse_page(case["html"].replace("{prose}", PROSE), "https://example.org/")
    edition = read_edition(page, None, None)
    wanted = {f: x for f, x in zip(FIELDS, case["facts"].split("|"), strict=True) if x != "*"}
    assert {field: str(getattr(edition, field) or "-") for field in wanted} == wanted
    assert edition.online is case.get("online", False)
    assert all(field in edition.evidence for field in FIELDS if getattr(edition, field))
