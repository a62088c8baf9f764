"""Stopping, resuming, refreshing and sharing a state folder."""

import resource
import signal
import sqlite3
import sys
import threading
from collections import Counter
from contextlib import closing
from datetime import date
from io import BytesIO, TextIOWrapper

import pytest

from tests.support.pages import VENUE, home, publish_catalogue, publish_series, series_page
from tests.support.web import Answer
from venuecrawler.cli import main
from venuecrawler.items import Venue
from venuecrawler.state.database import Database
from venuecrawler.state.verdicts import VerdictStore

SUBJECTS = (
    "Blue Graphs",
    "Tidal Logic",
    "Slow Sorting",
    "Warm Caches",
    "Quiet Zebras",
    "Paper Bridges",
)


@pytest.fixture
def catalogue(web, crawl):
    publish_catalogue(web, crawl.folder, SUBJECTS, range(2007, 2012))
    return "list.csv"


def in_order(records):
    return sorted(records, key=lambda record: (record["venue_id"], record["year"]))


def hold(web, url):
    """Make a page hang until the second event is set; the first says that it was asked for."""
    reached, released, page = threading.Event(), threading.Event(), web.pages[url]

    def answer(_):
        reached.set()
        released.wait(60)
        return page

    web.pages[url] = answer
    return reached, released


@pytest.mark.parametrize("strategy", ["default", "thesis"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stop_with_a_request_in_flight_loses_and_repeats_nothing(web, crawl, stop, strategy):
    publish_series(web, range(2001, 2011))
    unbroken = crawl(venue=VENUE, strategy=strategy, state_dir="unbroken")
    web.asked.clear()
    reached, released = hold(web, "http://wbg.example/2007/")
    process = crawl.start(venue=VENUE, strategy=strategy)
    assert reached.wait(60)
    process.send_signal(stop)
    threading.Timer(0.5, released.set).start()
    stopped = crawl.finish(process)
    assert (bool(stopped.code), stopped.records) == (True, unbroken.records)
    assert stop == signal.SIGKILL or "Unfinished: 1 venue" in stopped.err

    resumed = crawl(venue=VENUE, strategy=strategy)
    assert (resumed.code, resumed.records) == (0, unbroken.records)
    assert resumed.years == list(range(2001, 2011))
    assert max(Counter(web.queries()).values()) == 1


def test_a_kill_just_after_the_index_page_keeps_its_links(web, crawl):
    links = {f"WBG {year}": f"http://host{year}.example/blue/" for year in range(2003, 2011)}
    web.publish("http://wbg.example/", series_page(links))
    web.pages |= {url: home(int(name[4:])) for name, url in links.items()}
    reached, released = hold(web, links["WBG 2010"])
    process = crawl.start(venue=VENUE)
    assert reached.wait(60)
    process.kill()
    crawl.finish(process)
    released.set()
    assert crawl(venue=VENUE).years == list(range(2003, 2011))
    assert web.requests().count("http://wbg.example/") == 1


def test_a_second_run_asks_nothing_and_exports_everything(web, crawl, catalogue):
    first = crawl(authority=catalogue)
    web.asked.clear()
    assert in_order(crawl(authority=catalogue).records) == in_order(first.records)
    assert (len(first.records), web.asked) == (30, [])


@pytest.mark.parametrize(
    "other",
    [{"strategy": "thesis"}, {"search": "http://other.example"}, {"authority": "other.csv"}],
)
def test_another_crawls_state_is_not_mixed_in(web, crawl, other):
    (crawl.folder / "list.csv").write_text("id,acronym,title\n1,WBG,Workshop on Blue Graphs")
    (crawl.folder / "other.csv").write_text("id,acronym,title\n1,WTL,Workshop on Tidal Logic")
    publish_series(web, [2010])
    assert crawl(authority="list.csv").years == [2010]
    del web.pages["http://wbg.example/2010/"]
    web.pages["http://other.example/search"] = web.pages["http://search.example/search"]
    outcome = crawl(**{"authority": "list.csv"} | other)
    assert (outcome.code, outcome.years) == (0, [2010])
    assert "stays as it was, since this run found nothing" in outcome.err


def test_a_capped_run_gives_whole_histories_and_the_same_command_ends_the_job(
    web, crawl, catalogue
):
    capped = crawl(authority=catalogue, max_searches=30)
    assert capped.code == 1
    assert "about 72 searches" in capped.err
    assert 0 < len(web.queries()) <= 30
    assert set(Counter(record["venue_id"] for record in capped.records).values()) == {5}
    outcomes = (crawl(authority=catalogue, max_searches=30) for _ in SUBJECTS)
    assert len(next(outcome for outcome in outcomes if outcome.code == 0).records) == 30


def test_a_full_disk_stops_the_run_cleanly(crawl, catalogue):
    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    stopped = crawl(authority=catalogue, limits=small_disk)
    assert stopped.code == 1
    assert "Check the disk" in stopped.err
    assert in_order(crawl(authority=catalogue).records) == in_order(
        crawl(authority=catalogue, state_dir="unbroken").records
    )


def test_a_second_run_on_one_state_is_refused(web, crawl):
    publish_series(web, [2010])
    reached, released = hold(web, "http://wbg.example/2010/")
    first = crawl.start(venue=VENUE)
    assert reached.wait(60)
    second = crawl(venue=VENUE)
    assert "0 of 1 venue done" in crawl.command("status").out
    released.set()
    assert second.code == 1
    assert "another run is using" in second.err
    assert crawl.finish(first).years == [2010]


def test_shards_share_a_state_and_split_the_venues(web, crawl, catalogue):
    shards = [
        crawl.start(authority=catalogue, shard=f"{k}/2", output=["-O", f"{k}.jsonl"])
        for k in (1, 2)
    ]
    assert [crawl.finish(shard).code for shard in shards] == [0, 0]
    parts = [set((crawl.folder / f"{k}.jsonl").read_text().splitlines()) for k in (1, 2)]
    web.asked.clear()
    crawl(authority=catalogue)
    assert [len(part) for part in parts] == [15, 15]
    assert (parts[0] | parts[1], web.asked) == (set(crawl.feed.read_text().splitlines()), [])


def test_a_later_run_looks_only_for_news_and_says_what_changed(web, crawl):
    coming = date.today().year + 1
    publish_series(web, range(coming - 20, coming + 1), first=coming - 30)
    crawl(venue=VENUE, year=coming + 1)
    with closing(sqlite3.connect(crawl.folder / ".venuecrawler/state.sqlite")) as db, db:
        db.execute("UPDATE venues SET finished = date(finished, '-3 months')")
    web.pages[f"http://wbg.example/{coming}/"] = home(coming, 31, place="Graz, Austria")
    web.pages[f"http://wbg.example/{coming + 1}/"] = home(coming + 1, 32)
    web.asked.clear()

    later = crawl(venue=VENUE, year=coming + 1)
    assert later.years == list(range(coming - 20, coming + 2))
    assert f"WBG {coming}: city Oslo -> Graz" in later.err
    assert f"WBG {coming + 1}: new" in later.err
    assert not [year for year in range(coming - 20, coming - 2) if web.requests(f"/{year}/")]


def test_wider_bounds_and_new_names_extend_an_earlier_run(web, crawl):
    publish_series(web, range(2006, 2013))
    publish_series(web, [2005], acronym="SCN", title="Symposium on Coloured Networks")
    path = crawl.folder / "list.csv"
    path.write_text("id,acronym,title\n1,WBG,Workshop on Blue Graphs")
    assert crawl(authority=path, since=2009, year=2010).years == [2009, 2010]
    assert crawl(authority=path).years == list(range(2006, 2013))
    path.write_text(
        "id,acronym,title,former_titles\n"
        "1,WBG,Workshop on Blue Graphs,Symposium on Coloured Networks"
    )
    assert crawl(authority=path).years == list(range(2005, 2013))
    assert web.requests().count("http://wbg.example/2010/") == 1


def test_state_from_a_newer_release_is_left_alone(crawl):
    (crawl.folder / ".venuecrawler").mkdir()
    with closing(sqlite3.connect(crawl.folder / ".venuecrawler/state.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    outcome = crawl(venue=VENUE)
    assert outcome.code == 1
    assert "newer release" in outcome.err


def test_an_edited_title_keeps_its_state_and_its_records(web, crawl):
    publish_series(web, [2010, 2011])
    for title in ("Workshop on Blue Graphs", "WORKSHOP ON BLUE GRAPHS", "Blue Graphs Meeting"):
        (crawl.folder / "list.csv").write_text(f"id,acronym,title\n1,WBG,{title}")
        web.asked.clear()
        outcome = crawl(authority="list.csv", since=2009, output=["-o", crawl.feed])
        assert [record["venue"].lower() for record in outcome.records] == [
            f"wbg: {title.lower()}"
        ] * 2
        assert bool(web.asked) == (title == "Workshop on Blue Graphs")


def test_an_upgrade_reads_the_kept_pages_again_with_no_request(web, crawl):
    publish_series(web, [2011])
    web.publish("http://wbg.example/2010/", home(2010, 11), '<frameset><frame src="m.html">')
    web.pages["http://wbg.example/2010/m.html"] = home(2010, 11)
    web.captures["http://wbg.example/2009/"] = {"20090601000000": home(2009, 10)}
    first = crawl(venue=VENUE, since=2009)
    with closing(sqlite3.connect(crawl.folder / ".venuecrawler/state.sqlite")) as db, db:
        db.execute("UPDATE years SET version = 'older', claims = replace(claims, 'Oslo', 'Ore')")
    web.asked.clear()
    upgraded = crawl(venue=VENUE, since=2009)
    assert (upgraded.records, upgraded.years, web.asked) == (first.records, [2009, 2010, 2011], [])
    assert upgraded.err.count("city Ore -> Oslo") == 3


def test_a_blocked_year_is_looked_at_again_however_old(web, crawl):
    publish_series(web, range(2001, 2006))
    page, web.pages["http://wbg.example/2001/"] = (
        web.pages["http://wbg.example/2001/"],
        Answer("", 403),
    )
    blocked = crawl(venue=VENUE, year=2026)
    assert (blocked.code, blocked.years) == (0, [2002, 2003, 2004, 2005])
    assert "the next run looks again" in blocked.err
    web.pages["http://wbg.example/2001/"] = page
    assert "WBG 2001: new" in crawl(venue=VENUE, year=2026).err


def test_status_fits_any_console_and_names_damage(crawl, capsys, monkeypatch):
    with closing(Database(crawl.folder)) as db:
        VerdictStore(db).enrol([Venue("1", titles=("Łódź \x9b研究会",))])
    status = ["status", "--state-dir", str(crawl.folder)]
    monkeypatch.setattr(sys, "stdout", console := TextIOWrapper(BytesIO(), "cp1252"))
    assert main(status) == 0
    assert b"\\u0141\xf3d\\u017a  \\u7814" in console.buffer.getvalue()

    file = crawl.folder / "state.sqlite"
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE venues SET names = '['")
    whole = file.read_bytes()
    for damaged in (whole, whole[:5000], b"not a database" * 100):
        file.write_bytes(damaged)
        assert main(status) == 1
        [line] = capsys.readouterr().err.splitlines()
        assert "is damaged" in line
