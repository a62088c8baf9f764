import pytest

from venuecrawler.history.fate import fate_of, silent_since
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
    assert str(fate_of(Venue("v", remarks=(remark,)))) == fate


@pytest.mark.parametrize(
    ("years", "series", "last"),
    [
        ([2013, 2014, 2015], {}, 2015),
        ([2013, 2014, 2015], {"last_year": 2026}, None),
        ([2016, 2018, 2020], {}, None),
        ([2015], {}, None),
    ],
)
def test_a_long_silence_is_noticed_but_is_no_fate(years, series, last):
    venue = Venue("v", editions=tuple(Edition(year=year, series=series) for year in years))
    assert (silent_since(venue, 2027), fate_of(venue)) == (last, None)


def test_a_catalogues_statement():
    edition = Edition(year=2015, series={"merged_into": "TIDE", "ended": 2016})
    sentence = "The series merged into TIDE in 2016, according to a catalogue."
    assert fate_of(Venue("v", editions=(edition,))).sentence == sentence
