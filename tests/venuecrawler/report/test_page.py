import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from icnde.files import write_records
from venuecrawler.cli import main

MARKUP = '</script><img src=x onerror="document.title=1"><!--'


def series(key, label, years, **fields):
    acronym, title = label.split(": ")
    names = {"venue_id": key, "venue": label, "acronym": acronym, "title": title}
    return [
        names | {"year": year, "ordinal": ordinal, "url": f"https://{key}.example/{year}"} | fields
        for year, ordinal in years.items()
    ]


FEED = [
    *series("t", "WOM: Workshop on Marigraphs", {2001: 1, 2002: 2}),
    *series(
        "t",
        "ICTG: Conference on Tide Gauges",
        {2004: 3, 2007: 5},
        city="São Paulo",
        country="BR",
        evidence={"city": "Welcome to São Paulo!"},
    ),
    *series("w", "WOW: Workshop on Weirs", {2005: 1}, flags=["Its dates are odd."]),
    {"venue_id": "j", "venue": "Tide Letters", "year": None, "url": "https://j.example"},
]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report offline; it must ask for nothing and log no error."""
    page = browser.new_page(offline=True)
    report, faults = tmp_path / "report.html", []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url == report.as_uri() or faults.append(request))

    def show(feed):
        write_records(feed, tmp_path / "feed.jsonl")
        assert main(["report", str(tmp_path / "feed.jsonl"), "-o", str(report)]) == 0
        page.goto(report.as_uri())
        return page

    yield show
    page.close()
    assert faults == []


def test_a_timeline_shows_editions_gaps_renames_and_evidence(show):
    page = show(FEED)
    expect(page.locator("main li").first).to_have_text("WOW 2005 Its dates are odd.")
    tides = page.locator(".venue", has_text="ICTG")
    expect(tides.locator(".edition")).to_have_text(["1", "2", "3BR", "5BR"])
    gaps = [gap.get_attribute("title") for gap in tides.locator(".gap").all()]
    assert gaps == ["2003: not held", "2005–2006: no page found"]
    expect(tides.locator(".rename")).to_have_text("WOM → ICTG")
    tides.get_by_label("ICTG 2004").click()
    expect(tides.locator("q")).to_have_text("Welcome to São Paulo!")
    expect(tides.get_by_role("link")).to_have_attribute("href", "https://t.example/2004")
    expect(page.locator(".periodical a")).to_have_attribute("href", "https://j.example")


def test_search_and_filters(show):
    page = show(FEED)
    names = page.locator(".name b")
    for query, found in [("sao paulo", ["ICTG"]), ("marigraphs", ["ICTG"]), ("zzz", [])]:
        page.get_by_label("Search").fill(query)
        expect(names).to_have_text(found)
    page.get_by_label("Search").fill("")
    for choice, found in [("Need a look", ["WOW"]), ("Renamed", ["ICTG"])]:
        page.get_by_label("Show").select_option(choice)
        expect(names).to_have_text(found)
    page.get_by_label("Show").select_option("All venues")
    page.get_by_label("Country").select_option("Brazil")
    expect(names).to_have_text(["ICTG"])


def test_crawled_text_stays_text_and_links_are_only_for_the_web(show):
    fields = dict.fromkeys(("venue_id", "venue", "title", "city"), MARKUP)
    hostile = {"url": "javascript:alert(1)", "flags": [MARKUP], "evidence": {"city": MARKUP}}
    page = show([fields | hostile | {"year": 2019}])
    for opener in ("summary", ".name", ".reveal"):
        page.click(opener)
    expect(page.locator("q")).to_have_text([MARKUP, MARKUP])
    assert page.locator("img, a").count() == 0


def test_a_whole_catalogue_is_drawn_only_as_far_as_it_is_seen(show):
    venues = (series(f"v{n}", f"V{n}: Venue {n}", {2001: 1}) for n in range(3500))
    page = show([edition for editions in venues for edition in editions])
    expect(page.get_by_role("status")).to_have_text("3,500 venues, 3,500 records")
    expect(page.locator(".venue")).to_have_count(40)
    page.keyboard.press("End")
    expect(page.locator(".venue").nth(79)).to_be_attached()
    page.get_by_label("Search").fill("v349")
    expect(page.locator(".name b").first).to_have_text("V349")


def test_an_empty_crawl(show):
    expect(show([]).get_by_text("No venue matches.")).to_be_visible()
