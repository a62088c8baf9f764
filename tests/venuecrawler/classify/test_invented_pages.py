"""The shipped weights on invented pages, so that a broken weight shows with no corpus."""

import pytest

from tests.support.pages import ACRONYM, TITLE, home, listing, series_page
from venuecrawler.classify.candidate import Candidate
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
