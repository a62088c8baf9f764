"""Finding editions, in real crawls over a loopback web."""

import json
from collections import Counter

import pytest

from tests.support.pages import TITLE, VENUE, home, listing, publish_series, series_page
from tests.support.web import WAYBACK, Answer, redirect

PARKED = "<title>wbg.example is for sale</title><p>Make an offer for this name</p>"


def test_an_edition_is_read_with_its_evidence(web, crawl):
    publish_series(web, [2009], first=2004)
    record = crawl(venue=VENUE).of(2009)
    facts = {"ordinal": 6, "acronym": "WBG", "title": TITLE, "city": "Oslo", "country": "NO"}
    dates = {"start_date": "2009-05-04", "end_date": "2009-05-06"}
    assert record | facts | dates | {"status": "found", "url": "http://wbg.example/2009/"} == record
    assert "May 4-6" in record["evidence"]["start_date"]
    assert record["confidence"] > 0.9


def test_a_pattern_finds_what_search_does_not_and_each_page_is_fetched_once(web, crawl):
    publish_series(web, [2011])
    web.pages |= {
        f"http://wbg.example/{year}/": home(year, year - 1999) for year in range(2000, 2011)
    }
    assert crawl(venue=VENUE).years == list(range(2000, 2012))
    assert len(web.queries()) <= 4
    assert max(Counter(web.requests()).values()) == 1


def test_a_link_is_followed_past_the_stopping_rule_and_restarts_it(web, crawl):
    links = {"WBG 1996": "http://uni.example/~blue/wbg96/"}
    web.publish("http://wbg.example/2011/", home(2011, links=links))
    web.pages["http://uni.example/~blue/wbg96/"] = home(1996)
    web.pages["http://uni.example/~blue/wbg93/"] = home(1993)
    assert crawl(venue=VENUE).years == [1993, 1996, 2011]


def test_the_lists_site_leads_to_past_editions_and_is_none_itself(web, crawl, tmp_path):
    editions = {"2010": "http://one.example/blue/", "2008": "http://two.example/graphs2008/"}
    web.pages["http://wbg.example/"] = series_page({"Past editions": "past.html"})
    web.pages["http://wbg.example/past.html"] = series_page(editions)
    web.pages |= {url: home(int(year)) for year, url in editions.items()}
    (tmp_path / "list.csv").write_text(f"acronym,title,site\nWBG,{TITLE},http://wbg.example/\n")
    records = crawl(authority="list.csv").records
    assert {str(record["year"]): record["url"] for record in records} == editions


def test_a_listing_gives_its_official_link_and_is_never_taken(web, crawl):
    web.publish(
        "http://confspotter.example/e/5512", listing(2010, "http://blue.uni.example/event/")
    )
    web.publish("http://confspotter.example/e/4301", listing(2009))
    web.pages["http://blue.uni.example/event/"] = home(2010)
    assert [record["url"] for record in crawl(venue=VENUE).records] == [
        "http://blue.uni.example/event/"
    ]


def test_a_namesake_is_not_taken(web, crawl):
    publish_series(web, [2010])
    namesake = home(2011, 3, title="World Bakery Gathering of Pastry Cooks")
    web.publish("http://wbg2011.example/", namesake)
    assert crawl(venue=VENUE).years == [2010]


def test_a_section_leads_to_its_home_page_and_never_stands_in_for_it(web, crawl):
    for year in (2010, 2011):
        section = home(year).replace("<title>", "<title>Committee | ")
        web.publish(f"http://wbg.example/{year}/committee.html", section)
    web.pages["http://wbg.example/2010/"] = home(2010)
    assert [record["url"] for record in crawl(venue=VENUE).records] == ["http://wbg.example/2010/"]


def test_dead_and_parked_sites_are_read_from_wayback(web, crawl):
    publish_series(web, [2011])
    web.pages["http://wbg.example/2009/"] = web.pages["http://wbg.example/2008/"] = PARKED
    web.captures = {
        "http://wbg.example/2010/": {
            "20100601000000": '<frameset><frame src="main.html"></frameset>'
        },
        "http://wbg.example/2010/main.html": {"20100602000000": home(2010, 11)},
        "http://wbg.example/2009/": {"20090701000000": home(2009, 10)},
        "http://wbg.example/2008/": {"20080301000000": home(2008, 9), "20081230000000": PARKED},
    }
    outcome = crawl(venue=VENUE)
    assert outcome.years == [2008, 2009, 2010, 2011]
    assert outcome.of(2010)["url"] == f"{WAYBACK}/web/20100601000000/http://wbg.example/2010/"
    assert (outcome.of(2008)["status"], outcome.of(2008)["ordinal"]) == ("archived", 9)
    assert not web.requests("//wbg.example/2010/main.html")[0].startswith("http://wbg")


def test_an_address_that_each_edition_reuses_is_read_year_by_year(web, crawl):
    web.publish("http://wbg.example/", home(2011, 12))
    web.captures["http://wbg.example/"] = {
        f"{y}0901000000": home(y, y - 1999) for y in (2009, 2010)
    }
    outcome = crawl(venue=VENUE)
    assert {r["year"]: r["ordinal"] for r in outcome.records} == {2011: 12, 2010: 11, 2009: 10}


def test_a_capture_from_long_after_is_not_trusted(web, crawl):
    web.publish("http://blue.example/", home(2003), served_as=Answer("", 404))
    web.captures["http://blue.example/"] = {"20190101000000": home(2003)}
    assert crawl(venue=VENUE).records == []
    assert "capture is from 2019" in crawl.command("status", "WBG").out


def test_optional_sources_that_are_down_stop_nothing(web, crawl):
    publish_series(web, [2010, 2011])
    web.broken_tls = {"web.archive.org", "query.wikidata.org"}
    outcome = crawl(venue=VENUE)
    assert (outcome.code, outcome.years) == (0, [2010, 2011])


def test_another_years_page_is_not_filed_under_this_one(web, crawl):
    publish_series(web, [2009])
    web.pages["http://wbg.example/2010/"] = redirect("/2009/")
    web.pages["http://wbg.example/2008/"] = home(2009, 10)
    web.pages["http://wbg.example/2007/"] = PARKED
    assert crawl(venue=VENUE).years == [2009]
    assert "http://wbg.example/2007/: parked" in crawl.command("status", "wbg").out


def test_a_name_read_on_the_way_is_searched_for(web, crawl):
    old = {"acronym": "SCN", "title": "Symposium on Coloured Networks"}
    web.publish("http://wbg.example/2011/", home(2011, 12, links={"2010": "/2010/"}))
    web.pages["http://wbg.example/2010/"] = home(2010, 11, **old)
    web.publish("http://scn09.example/", home(2009, 10, **old))
    outcome = crawl(venue=VENUE)
    assert outcome.years == [2009, 2010, 2011]
    assert "SCN -> WBG" in outcome.err


def test_a_link_under_another_name_needs_the_next_number(web, crawl):
    links = {"SCN 2010": "http://scn.example/10/", "BIG 2012": "http://big.example/2012/"}
    web.publish("http://wbg.example/2011/", home(2011, 12, links=links))
    web.pages[links["SCN 2010"]] = home(2010, 11, "SCN", "Symposium on Coloured Networks")
    web.pages[links["BIG 2012"]] = home(2012, 40, "BIG", "Conference on Immense Gatherings")
    assert crawl(venue=VENUE).years == [2010, 2011]


def test_a_workshop_is_not_its_host_conference(web, crawl):
    hosted = f"<p>Co-located with the 12th {TITLE} (WBG 2011)</p><ul>"
    guest = home(2011, 2, "WTL", "Workshop on Tidal Logic").replace("<ul>", hosted)
    web.publish("http://tidal.example/2011/", guest)
    assert crawl(venue=VENUE).records == []


def test_an_editions_own_list_of_past_ones_is_followed(web, crawl):
    web.publish("http://wbg2011.example/", home(2011, links={"Past editions": "history.html"}))
    web.pages["http://wbg2011.example/history.html"] = series_page({"1998": "http://old.example/"})
    web.pages["http://old.example/"] = home(1998)
    assert crawl(venue=VENUE).years == [1998, 2011]


@pytest.mark.parametrize("heading", ["Events of the department", f"Our series: {TITLE}, and more"])
def test_a_page_of_several_series_vouches_for_no_stranger(web, crawl, heading):
    web.publish("http://uni.example/events/wbg2011/", home(2011))
    links = '<a href="tidal2010/">2010</a>' + '<a href="zebras2010/">2010</a>' * (TITLE in heading)
    web.pages["http://uni.example/events/"] = f"<h1>{heading}</h1>{links}"
    web.pages["http://uni.example/events/tidal2010/"] = home(
        2010, 3, "WTL", "Workshop on Tidal Logic"
    )
    assert crawl(venue=VENUE).years == [2011]


def test_a_sister_series_on_the_same_site_is_not_vouched_for_by_a_similar_title(web, crawl):
    title, sister = "Workshop on Blue Planar Graphs", "Workshop on Blue Random Graphs"
    web.publish("http://wbg.example/2011/", home(2011, title=title))
    web.pages["http://wbg.example/"] = series_page({f"{sister} 2010": "random2010/"}, title)
    web.pages["http://wbg.example/random2010/"] = home(2010, 1, "BRG", sister)
    assert crawl(venue=f"WBG: {title}").years == [2011]
    assert web.requests("random2010")


def test_a_biennial_series_that_ended_long_ago(web, crawl):
    for number, year in enumerate(range(1996, 2003, 2), 1):
        web.publish(f"http://host{number}.example/wbg{year}/", home(year, number))
    assert crawl(venue=VENUE, year=2025).years == [1996, 1998, 2000, 2002]


def test_since_and_year_bound_the_walk(web, crawl):
    publish_series(web, range(2003, 2013))
    assert crawl(venue=VENUE, year=2009, since=2007).years == [2007, 2008, 2009]


def test_the_thesis_goes_back_to_the_first_missed_year_with_the_former_names(web, crawl, tmp_path):
    publish_series(web, [2010, 2011])
    publish_series(web, [2008], acronym="SCN", title="Symposium on Coloured Networks")
    search = web.search
    web.search = lambda query: [hit for hit in search(query) if query.split()[0] in hit.title]
    venue = {"id": "1", "acronyms": ["WBG"], "titles": [TITLE], "former_acronyms": ["SCN"]}
    (tmp_path / "list.jsonl").write_text(json.dumps(venue))
    outcome = crawl(authority="list.jsonl", strategy="thesis")
    assert [r["year"] for r in outcome.records if r["url"]] == [2011, 2010, 2008]
    assert outcome.of(2009)["status"] == "inferred"
    current = [f"WBG {TITLE} {year}" for year in range(2012, 2004, -1)]
    assert web.queries() == current + [f"SCN {year}" for year in range(2009, 2002, -1)]


def test_the_thesis_looks_25_years_for_the_newest_edition(web, crawl):
    assert crawl(venue=VENUE, strategy="thesis").records == []
    assert [int(query[-4:]) for query in dict.fromkeys(web.queries())] == list(
        range(2012, 1987, -1)
    )


def test_journals_get_one_record_by_site_issn_or_name(web, crawl, tmp_path):
    def journal(title, issn):
        menu = '<a href="/board">Editorial board</a> <a href="/submit">Submit</a>'
        return f"<title>{title} | Home</title><h1>{title}</h1>{menu}<p>ISSN {issn}</p>"

    web.pages["http://press.example/j/1"] = journal("Journal of Blue Graphs", "0378-5955")
    web.publish("http://press.example/j/2", journal("Tidal Logic Letters", "2049-3630"))
    web.publish(
        "http://press.example/j/3", journal("Journal of Slow Sorting Education", "0317-8471")
    )
    web.publish(
        "http://rank.example/2",
        journal("Tidal Logic Letters - Ranking and impact factor", "2049-3630"),
    )
    (tmp_path / "list.csv").write_text(
        "id,title,type,issn,site\n"
        "1,Journal of Blue Graphs,journal,,http://press.example/j/1\n"
        "2,Tidal Logic Letters,journal,2049-3630,\n"
        "3,Journal of Slow Sorting,journal,,\n"
    )
    records = {
        r["venue_id"]: (r["year"], r["url"], r["issns"])
        for r in crawl(authority="list.csv").records
    }
    assert records == {
        "1": (None, "http://press.example/j/1", ["0378-5955"]),
        "2": (None, "http://press.example/j/2", ["2049-3630"]),
    }
    assert len(web.queries()) == 2


@pytest.mark.parametrize(
    ("acronym", "title"),
    [
        ("WBGS", "Workshop on Blue Graphs and Sorting"),
        ("WRG", "Workshop on Red Graphs"),
        ("BGC", "Blue Graphs Conference"),
    ],
)
def test_a_series_with_nearly_the_same_title_is_not_taken(web, crawl, acronym, title):
    publish_series(web, range(2008, 2012), acronym=acronym, title=title)
    assert crawl(venue=VENUE).records == []


@pytest.mark.parametrize("label", ["WBG 2012", "IEEE WBG'12"])
def test_a_front_page_that_announces_an_edition_does_not_stand_in_for_it(web, crawl, label):
    publish_series(web, range(2009, 2012))
    links = {label: "http://elsewhere.example/wbg2012/"}
    front = home(2012, 13, links=links).replace("<title>WBG 2012", "<title>WBG")
    web.publish("http://wbg.example/", front)
    assert crawl(venue=VENUE).years == [2009, 2010, 2011]
