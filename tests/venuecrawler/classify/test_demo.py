import json
import subprocess
import sys
from pathlib import Path

import pytest

from venuecrawler.authority.lists import read_venues
from venuecrawler.web.archive.records import read_archive

ROOT = Path(__file__).parents[3]
DEMO = ROOT / "venuecrawler" / "demo"


def test_the_bundled_demo_is_what_its_script_builds(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/build_demo.py", tmp_path], check=True)
    built, bundled = (list(read_archive(folder / "pages.warc.gz")) for folder in (tmp_path, DEMO))
    assert built == bundled
    assert read_venues(tmp_path / "venues.csv") == read_venues(DEMO / "venues.csv")


def test_every_demo_page_is_labelled_as_invented():
    records = list(read_archive(DEMO / "pages.warc.gz"))
    assert len(records) > 40
    for record in records:
        assert record.url.split("/")[2].endswith(".example")
        assert "This page is invented" in record.html


@pytest.mark.parametrize("strategy", ["default", "thesis"])
def test_a_crawl_of_the_demo_finds_the_worked_example(strategy, tmp_path):
    feed = tmp_path / "editions.jsonl"
    arguments = {
        "authority": DEMO / "venues.csv",
        "archive": DEMO / "pages.warc.gz",
        "year": 2015,
        "strategy": strategy,
        "state_dir": tmp_path / "state",
    }
    command = [sys.executable, "-m", "scrapy", "crawl", "venues", "-O", feed]
    command += [f"-a{name}={value}" for name, value in arguments.items()]
    run = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True)
    records = {r["year"]: r for r in map(json.loads, feed.read_text("utf-8").splitlines())}

    held = [year for year in range(1990, 2016) if year != 1997]
    if strategy == "default":
        listed = records.pop(1998)
        assert (listed["status"], listed["ordinal"], listed["url"]) == ("listed", 8, None)
    assert sorted(records) == [year for year in held if year != 1998]
    assert "1994: ESAL -> UFLA" in run.stderr
    lost = records.pop(2009)
    assert (lost["status"], lost["ordinal"]) == ("inferred", 19)
    for year, record in records.items():
        assert record["url"].endswith((f"{year % 100:02}/", f"{year}.example/"))
        assert strategy == "thesis" or not record["flags"]
        # The thesis's pattern needs an English heading that ends in the acronym.
        if strategy == "default" or year >= 2000:
            assert record["ordinal"] == held.index(year) + 1
