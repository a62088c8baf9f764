"""Make docs/images/timeline.png from invented claims. An argument names a folder for the page."""

import random
import shutil
import sys
from dataclasses import asdict
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from icnde.files import write_records
from venuecrawler.cli import main
from venuecrawler.history import resolve
from venuecrawler.items import Claim, Venue

IMAGE = Path(__file__).parents[1] / "docs/images/timeline.png"
NEXT = date.today().year + 1
PLACES = "Ghent BE, Łódź PL, Kyoto JP, Porto PT, Vienna AT, Boston US, Recife BR, Oslo NO"
# Each year from the first is Found, Archived, Listed, Cancelled, missing (?) or not held (-).
SERIES = {
    ("BUOY", "Workshop on Buoy Networks"): "F-F-F-F-F-F-F",
    ("ICTG", "International Conference on Tide Gauges"): "LLLLAA?AFFCFFFFFFF",
    ("KELP", "Symposium on Kelp Informatics"): "AF??FFFFFFFFFF ",
    ("LOCKS", "Conference on Locks and Weirs"): "LLL??-?AFFF      ",
    ("SEAS", "Symposium on Estuary Analytics and Sensing"): "FFFFFFFCFFFFFFF",
}


def year_claims(acronym, title, year, number, kind):
    dice = random.Random(f"{acronym}{NEXT - year}")
    city, country = dice.choice(PLACES.split(", ")).split()
    day, home = dice.randint(2, 25), f"https://{acronym.lower()}.example/{year}/"
    source, origin = home, "home"
    if kind == "L":
        source, origin = f"https://catalogue.example/{acronym}/{year}", "catalogue"
    heading, line = f"{acronym} {year}: {title}, no. {number}", f"June {day}-{day + 2}, {city}"
    names = {"ordinal": number, "acronym": acronym, "title": title}
    facts = {"start_date": f"{year}-06-{day:02}", "end_date": f"{year}-06-{day + 2:02}"}
    facts |= {"city": city, "country": country, "cancelled": kind == "C"}
    yield Claim(year, "url", home, source, origin, probability=0.98)
    yield from (Claim(year, name, value, source, origin, heading) for name, value in names.items())
    yield from (Claim(year, name, value, source, origin, line) for name, value in facts.items())
    if kind == "A":
        yield Claim(year, "archived", True, home)
    if year == NEXT:
        for kind, month in (("submission", 1), ("notification", 3)):
            due = date(year, month, day)
            yield Claim(
                year, f"deadlines.{kind}", str(due), home + "call", "subpage", f"{due:%d %B}"
            )


def claims(acronym, title, years):
    number = 0
    for year, kind in enumerate(years, NEXT + 1 - len(years)):
        number += kind not in "- "
        is_early = acronym == "ICTG" and number < 6
        names = ("WOM", "Workshop on Marigraphs") if is_early else (acronym, title)
        is_misprint = (acronym, year) == ("KELP", NEXT - 4)
        if kind in "FALC":
            yield from year_claims(*names, year, 41 if is_misprint else number, kind)
    if acronym == "ICTG":
        record, quote = "https://catalogue.example/ICTG", f"ICTG {NEXT - 4}, Bruges, Belgium"
        yield Claim(NEXT - 4, "city", "Bruges", record, "catalogue", quote)
        yield Claim(NEXT - 4, "country", "BE", record, "catalogue", quote)


def draw(folder):
    venues = {Venue(a.lower(), (a,), (t,)): claims(a, t, years) for (a, t), years in SERIES.items()}
    editions = (asdict(each) for venue, own in venues.items() for each in resolve(venue, own))
    write_records(editions, feed := folder / "editions.jsonl")
    main(["report", str(feed), "-o", str(report := folder / "histories.html")])
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 800}, device_scale_factor=1.25)
        page.goto(f"{report.resolve().as_uri()}#venue=ictg&year={NEXT - 4}")
        page.wait_for_timeout(300)
        page.screenshot(path=IMAGE)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        draw(Path(sys.argv[1] if sys.argv[1:] else scratch))
