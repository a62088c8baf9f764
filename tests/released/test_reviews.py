"""The feed, corrections and enriched files that 0.2.0 wrote from invented editions."""

from dataclasses import asdict
from pathlib import Path

import pytest

from icnde.files import read_records
from venuecrawler.authority.lists import read_venues
from venuecrawler.authority.readers.editions import read_editions
from venuecrawler.cli import main
from venuecrawler.items import FACTS
from venuecrawler.report.series import gather

OLD = Path(__file__).parent / "0.2.0/review"
STORED = ("year", "status", "inferred", *(name for name in FACTS if name != "cancelled"))


def histories(path):
    venues = read_venues(path)
    return [[{name: getattr(e, name) for name in STORED} for e in v.editions] for v in venues]


def as_written():
    empty = dict.fromkeys(STORED) | {"inferred": [], "issns": [], "online": False}
    return [[empty | e for e in row["editions"]] for row in read_records(OLD / "enriched.jsonl")]


def test_a_feed_keeps_its_facts_and_its_doubts():
    venues, _ = gather(read_editions(OLD / "editions.jsonl"))
    now = {e.year: asdict(e) for venue in venues for e in venue.editions}
    topics = {year: [d["topic"] for d in e["doubts"]] for year, e in now.items() if e["doubts"]}
    assert topics == {2006: ["place"], 2008: ["ordinal"], 2011: ["url"]}
    for old in read_records(OLD / "editions.jsonl"):
        assert set(old.pop("flags")) <= set(now[old["year"]]["flags"])
        old["evidence"] |= {k: v for k, v in now[old["year"]]["evidence"].items() if k == "ordinal"}
        assert {name: now[old["year"]][name] for name in old} == old


@pytest.mark.parametrize("name", ["enriched.xml", "enriched.csv", "enriched.jsonl"])
@pytest.mark.parametrize("feed", ["editions.jsonl", None])
def test_an_enriched_file_is_enriched_again_and_loses_nothing(name, feed, tmp_path):
    (none := tmp_path / "none.jsonl").touch()
    words = [OLD / feed, "--corrections", OLD / "fixes.csv"] if feed else [none]
    assert main(["enrich", *map(str, [OLD / name, *words, "-o", tmp_path / name])]) == 0
    assert histories(OLD / name) == histories(tmp_path / name) == as_written()


@pytest.mark.parametrize(("corrections", "applied"), [("fixes.csv", 5), ("review.csv", 0)])
def test_corrections_apply(corrections, applied, tmp_path, capsys):
    files = [OLD / "venues.csv", OLD / "editions.jsonl", "--corrections", OLD / corrections]
    assert main(["enrich", *map(str, files), "-o", str(tmp_path / "out.xml")]) == 0
    assert f"{applied} applied, 0 not applied" in capsys.readouterr().err
    assert (histories(tmp_path / "out.xml") == as_written()) == bool(applied)
