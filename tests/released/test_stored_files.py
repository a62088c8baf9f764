"""What each release wrote, from invented pages, must open in this one. A folder is never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from icnde.clean import Cleaner
from icnde.extractors import load_wrapper
from icnde.files import read_records
from tests.support.pages import VENUE, publish_series
from venuecrawler.authority.lists import read_venues

RELEASES = [Path(__file__).with_name("0.1.0")]
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_a_finished_crawl_is_exported_again_though_its_pages_have_gone(release, web, crawl):
    with closing(sqlite3.connect(crawl.folder / "state.sqlite")) as db:
        db.executescript((release / "state.sql").read_text(encoding="utf-8"))
    again = crawl(venue=VENUE, since=2008, refresh=0, state_dir=".")
    written = list(read_records(release / "editions.jsonl"))
    assert [{name: record[name] for name in written[0]} for record in again.records] == written
    assert sorted(web.requests()) == sorted(record["url"] for record in written)


@pytest.mark.parametrize("name", ["enriched.xml", "enriched.csv"])
def test_an_enriched_file_keeps_its_history(release, name):
    [venue] = read_venues(release / name)
    facts = [(edition.year, edition.ordinal, edition.city) for edition in venue.editions]
    assert facts == [(2009, 10, "Oslo"), (2010, 11, "Oslo"), (2011, 12, "Oslo")]


def test_a_cleaning_model_applies(release):
    record = {"site": "shop", "price": "Price: $7.25", "name": "Til (1999) | Inkwell"}
    cleaned = Cleaner.load(release / "model.json").clean(record)
    assert cleaned == {"site": "shop", "price": "$7.25", "name": "Til"}


def test_a_wrapper_applies(release):
    page = "<title>Shop</title><h1>Til</h1><p><b>Code:</b> 9090</p>"
    record = load_wrapper(release / "wrapper.json").extract(page)
    assert record == {"Shop": "Til", "Code": "9090"}


def test_a_trained_model_finds_an_edition(release, web, crawl):
    publish_series(web, [2011])
    assert crawl(venue=VENUE, since=2010, model=release).years == [2011]
