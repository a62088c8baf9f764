import json

import pytest

from venuecrawler.extract.heading import parse_heading
from venuecrawler.names.folding import squeeze


@pytest.mark.parametrize(
    ("text", "ordinal", "title", "acronym", "year"),
    [
        ("QZ'98: 3rd Symposium on Zebras", 3, "Symposium on Zebras", "QZ", 1998),
        ("IEEE 8th Symposium on 3D Zebras", 8, "Symposium on 3D Zebras", None, None),
        ("Forty-First Quiet Zebras Conference", 41, "Quiet Zebras Conference", None, None),
        ("XIX Simpósio de Zebras (SBZ 2018)", 19, "Simpósio de Zebras", "SBZ", 2018),
        ("Vigésimo Segundo Congreso de Cebras", 22, "Congreso de Cebras", None, None),
        ("12èmes Journées des Zèbres", 12, "Journées des Zèbres", None, None),
        ("7. Tagung zur Zebrakunde 2015", 7, "Tagung zur Zebrakunde", None, 2015),
        ("25th Anniversary Workshop on Zebras", None, "Workshop on Zebras", None, None),
        ("Forum on Ink, Tar and Oil, Oslo", None, "Forum on Ink, Tar and Oil", None, None),
        ("2nd Workshop on Zebras (WoZ) at ICML 2020", 2, "Workshop on Zebras", "WoZ", 2020),
        ("Forum on Zebras at the 30th Congress on Horses", None, "Forum on Zebras", None, None),
        ("Welcome!", None, None, None, None),
    ],
)
def test_parts(text, ordinal, title, acronym, year):
    assert parse_heading(text) == (ordinal, title, acronym, year)


def test_quality_floor(shared):
    lines = (shared / "venues" / "headings.jsonl").read_text(encoding="utf-8").splitlines()
    right = []
    for case in map(json.loads, lines):
        heading = parse_heading(case.pop("text"))
        right += [squeeze(str(getattr(heading, f))) == squeeze(str(v)) for f, v in case.items()]
    assert sum(right) / len(right) >= 0.965
