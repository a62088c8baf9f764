import pytest

from venuecrawler.classify.thesis.content import content_signals
from venuecrawler.items import Venue
from venuecrawler.page import Page

VENUE = Venue("v", ("WAY", "C++Now"), ("Workshop on Slow-Sorting",), ("OLD",), ("Tidal Logic",))


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (Page("http://way2009.example/"), {"year_in_url", "acronym_in_url"}),
        (Page("http://x.example/way09/"), {"year_in_url", "acronym_in_url"}),
        (Page("http://x.example/%57AY/"), {"acronym_in_url"}),
        (Page("http://highway.example/09/ways"), set()),
        (Page("http://x.example/item/120093", "Paper 20091", "ISBN 9782009"), set()),
        (Page("http://x.example/", "WAY'09"), {"year_in_title", "acronym_in_title"}),
        (Page("http://x.example/", "Old 2009"), {"year_in_title", "acronym_in_title"}),
        (Page("http://x.example/", "C++Now 2010"), {"acronym_in_title"}),
        (Page("http://x.example/", text="WORKSHOP on\nslow sorting"), {"title_in_text"}),
        (Page("http://x.example/", text="Workshop on very slow sorting"), set()),
        (Page("http://x.example/", text="Intertidal logic"), set()),
        (Page("http://x.example/", text="Tidal logic, 2009"), {"title_in_text", "year_in_text"}),
        (Page("http://x.example/", text="x " * 1000 + "Tidal logic, 2009"), set()),
    ],
)
def test_signals(page, expected):
    signals = content_signals(VENUE, 2009, page)
    assert {name for name, seen in signals._asdict().items() if seen} == expected


def test_a_venue_with_no_usable_name_matches_nothing():
    page = Page("http://x.example/2009", "2009", "?? 2009")
    assert not content_signals(Venue("v", ("??",)), 2009, page).has_year_and_name
