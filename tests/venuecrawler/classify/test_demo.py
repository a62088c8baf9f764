import subprocess
import sys
from pathlib import Path

from venuecrawler.archive.records import read_archive
from venuecrawler.authority.lists import read_venues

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


def test_the_demo_venue_has_its_former_name():
    [venue] = read_venues(DEMO / "venues.csv")
    assert (venue.acronyms, venue.former_acronyms) == (("UFLA",), ("ESAL",))
