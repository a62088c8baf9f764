"""The shipped weights on invented pages, so that a broken weight shows with no corpus."""

import pytest

from tests.support.pages import ACRONYM, TITLE, home, listing, series_page
from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.journal import CONFIRMED, UNCONFIRMED, journal_chance
from venuecrawler.classify.ranker.model import Ranker
from venuecrawler.classify.series import Series
from venuecrawler.items import Venue
from venuecrawler.page import parse_page

ROOT = "http://wbg.example/2010/"
HOMES = {
    "on its own site": (ROOT, home(2010, 7)),
    "on a host of its year": ("http://wbg2010.example/", home(2010)),
    "at a university": ("http://uni.example/~lab/wbg10/", home(2010)),
    "at an address with no year": ("http://wbg.example/", home(2010)),
    "with a sponsor and a plural": (ROOT, home(2010, title="ACM Workshop on Blue Graph")),
}
OTHERS = {
    "another year's": (ROOT, home(2011)),
    "a section": (f"{ROOT}committee.html", home(2010).replace("<title>", "<title>Committee | ")),
    "a listing": ("http://confspotter.example/e/5512", listing(2010)),
    "the series' page": ("http://wbg.example/", series_page({"2010": ROOT, "2009": "/2009/"})),
    "a namesake": (ROOT, home(2010, title="World Bakery Gathering of Pastry Cooks")),
    "a tutorial at it": (ROOT, home(2010).replace("<title>", "<title>Tidal Tutorial at ")),
    "its doctoral symposium": (ROOT, home(2010).replace("</title>", " Doctoral Symposium</title>")),
    "a look-alike": ("http://wrg.example/2010/", home(2010, 1, "WRG", "Workshop on Red Graphs")),
}


def chance(url, html):
    series = Series(Venue("1", (ACRONYM,), (TITLE,)))
    return Ranker.load().chance(Candidate(parse_page(html, url), url), 2010, series)


@pytest.mark.parametrize("case", HOMES)
def test_a_home_page_is_sure(case):
    assert chance(*HOMES[case]) > 0.8


@pytest.mark.parametrize("case", OTHERS)
def test_another_page_is_refused(case):
    assert chance(*OTHERS[case]) < 0.3


def journal(title, issn=""):
    menu = '<a href="/board">Editorial board</a> <a href="/submit">Submit</a>'
    return f"<title>{title}</title><h1>{title}</h1>{menu}<p>{issn and 'ISSN'} {issn}</p>"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (journal("The Journal of Blue Graphs (JBG)", "0378-5955"), CONFIRMED),
        (journal("Journal of Blue Graphs"), UNCONFIRMED),
        (journal("Journal of Blue Graphs", "2049-3630"), 0),
        (journal("International Journal of Blue Graphs"), 0),
        (journal("KLM Journal of Bakery and Gardening (JBG)"), 0),
    ],
)
def test_a_journals_page_needs_proof(html, expected):
    venue = Venue("1", ("JBG",), ("Journal of Blue Graphs",), type="journal", issns=("0378-5955",))
    url = "http://jbg.example/"
    assert journal_chance(Candidate(parse_page(html, url), url), Series(venue)) == expected
