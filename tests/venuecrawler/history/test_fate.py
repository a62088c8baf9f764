import pytest

from venuecrawler.history.fate import fate_of
from venuecrawler.items import Edition, Venue


@pytest.mark.parametrize(
    ("remark", "fate"),
    [
        ("merged into EMAS in 2013", "merged into EMAS in 2013"),
        ("MERGED WITH DIM, DIGITAL MEDIA, IN 2009", "merged with DIM, DIGITAL MEDIA in 2009"),
        ("Joined with TIDE from 2008", "merged with TIDE in 2008"),
        ("now merged with TIDE", "merged with TIDE"),
        ("Now in TIDE", "merged into TIDE"),
        ("now TIDE", "continued as TIDE"),
        ("No longer Exists", "ended"),
        ("now discontinued", "ended"),
        ("last held in 2011", "ended in 2011"),
        ("merger of KELP and TIDE", "None"),
        ("was TIDE, that merged with KELP 2015", "None"),
        ("was TIDE, which ended in 2001", "None"),
        ("now biennial", "None"),
        ("part of TIDE", "None"),
    ],
)
def test_a_lists_remark(remark, fate):
    assert str(fate_of(Venue("v", remarks=(remark,)), 2027)) == fate


@pytest.mark.parametrize(
    ("years", "series", "fate"),
    [
        ([2013, 2014, 2015], {"last_year": 2015}, "seems to have ended after 2015"),
        ([2013, 2014, 2015], {"last_year": 2026}, "None"),
        ([2013, 2014, 2015], {}, "None"),
        ([2016, 2018, 2020], {"last_year": 2020}, "None"),
        ([2015], {"merged_into": "TIDE", "ended": 2016}, "merged into TIDE in 2016"),
    ],
)
def test_silence_counts_only_where_a_catalogue_shares_it(years, series, fate):
    editions = tuple(Edition(year=year, series=series) for year in years)
    assert str(fate_of(Venue("v", editions=editions), 2027)) == fate
