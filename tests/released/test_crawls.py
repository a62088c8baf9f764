"""The crawl and cluster state that 0.2.0 wrote."""

import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date
from pathlib import Path

from icnde.files import read_records
from tests.support.pages import VENUE, home, publish_catalogue, publish_series
from tests.support.web import Answer
from venuecrawler.cluster.shard import Stage
from venuecrawler.cluster.store import open_store

RELEASED = Path(__file__).parent / "0.2.0/crawl"


def restore(name, folder, file="state.sqlite"):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / file)) as db:
        db.executescript((RELEASED / name).read_text(encoding="utf-8"))
        if file == "state.sqlite":  # as if it had been written today
            db.execute("UPDATE answers SET at = unixepoch()")
            db.execute("UPDATE venues SET finished = ? WHERE finished", [str(date.today())])
            db.commit()


def test_each_edition_costs_one_fetch_and_a_blocked_year_is_no_miss(web, crawl):
    restore("finished.sql", crawl.folder / ".venuecrawler")
    assert "2004" in crawl.command("status").out
    publish_series(web, [2008, 2011])
    web.captures["http://wbg.example/2005/"] = {"20050601000000": home(2005, 6)}
    web.pages["http://wbg.example/2006/"] = "<title>Casino</title><h1>Best slots of 2026</h1>"
    web.pages["http://wbg.example/2010/"] = home(2010, 11, place="Graz, Austria")

    checked = crawl(venue=VENUE, since=2005)
    written = list(read_records(RELEASED / "finished.jsonl"))
    facts = ("year", "status", "url", "ordinal", "title", "start_date")
    assert [[record[name] for name in facts] for record in checked.records] == [
        [record[name] for name in facts] for record in written
    ]
    assert [line for line in checked.err.splitlines() if "Changed" in line] == [
        "Changed: WBG 2010: city Oslo -> Graz",
        "Changed: WBG 2010: country NO -> AT",
    ]
    assert len(web.requests()) == len(set(web.requests())) == 6

    web.asked.clear()
    web.pages["http://wbg.example/2004/"] = home(2004, 5)
    assert crawl(venue=VENUE, since=2004).years == list(range(2004, 2012))
    assert not [url for url in web.requests("wbg.example/") if "/2010/" in url or "/2006/" in url]


def test_editions_of_another_series_are_withdrawn_from_the_feed_too(web, crawl):
    restore("finished.sql", crawl.folder / ".venuecrawler")
    with closing(sqlite3.connect(crawl.folder / ".venuecrawler/state.sqlite")) as db, db:
        for old, new in (("Blue Graphs", "Tidal Logic"), ("WBG", "WTL")):
            db.execute("UPDATE years SET record = replace(record, ?, ?)", [old, new])
        db.execute("UPDATE years SET record = replace(record, 'wbg.example', 'wtl.example')")
        db.execute("DELETE FROM years WHERE year = 2005")
    crawl.feed.write_bytes((RELEASED / "finished.jsonl").read_bytes())
    publish_series(web, [2006, 2008, 2009, 2010], acronym="WTL", title="Workshop on Tidal Logic")
    web.pages["http://wtl.example/2011/"] = Answer("Busy", 503)

    checked = crawl(venue=VENUE, since=2006, output=["-o", crawl.feed])
    assert (checked.code, checked.years, web.queries()) == (0, [2005, 2011], [])
    assert "WBG 2009: withdrawn, http://wtl.example/2009/" in checked.err


def test_a_half_finished_crawl_goes_on(web, crawl):
    restore("half-finished.sql", crawl.folder / ".venuecrawler")
    with closing(sqlite3.connect(crawl.folder / ".venuecrawler/state.sqlite")) as db, db:
        # 0.2.0 named a crawl with a trained folder after the weights.
        db.execute("UPDATE venues SET crawl = replace(crawl, 'default', 'default 0a1b2c3d')")
        db.execute("UPDATE answers SET job = replace(job, 'default', 'default 0a1b2c3d')")
        db.execute("UPDATE venues SET key = 'other ' || key")
        db.execute("UPDATE years SET venue = 'other ' || venue")
    publish_catalogue(web, crawl.folder, ["Blue Graphs", "Tidal Logic"], range(2009, 2012))
    resumed = crawl(authority="list.csv", since=2008)
    assert (resumed.code, resumed.years) == (0, [2009, 2009, 2010, 2010, 2011, 2011])
    assert not web.requests("//wblu.") + web.requests("//wtid.example/2011/")
    assert not [query for query in web.queries() if "Blue" in query]
    assert max(Counter(web.requests()).values()) == 1


def test_a_cluster_keeps_its_project_records_and_nodes(crawl):
    restore("cluster.sql", crawl.folder, "cluster.sqlite")
    with open_store(crawl.folder) as store:
        assert (store.project, store.record_count()) == ("venuecrawler-4cf27e41", 6)
        [shard] = store.begin("a refresh", store.shard_count())
    assert (shard.stage, list(shard.progress.values())) == (Stage.WAITING, [6])
    restore("cluster-node.sql", crawl.folder / "node")
    assert "2 of 2 venues done, 6 pages" in crawl.command("status", "--state-dir", "node").out
