import pytest
from hypothesis import given
from hypothesis import strategies as st

from venuecrawler.history import claims_of, resolve
from venuecrawler.items import Claim, Venue

VENUE = Venue("t", ("ICTG",), ("Conference on Tide Gauges",))
SUBPAGE, CATALOGUE = "https://t.example/venue", "https://catalogue.example/rec/1"


def url(year):
    return f"https://t.example/{year}"


def says(year, source, origin, probability=1.0, **facts):
    return [
        Claim(year, n, v, source, origin, f"on {source}", probability) for n, v in facts.items()
    ]


def home(year, confidence=0.9, probability=1.0, **facts):
    page = Claim(year, "url", url(year), url(year), probability=confidence)
    return [page, *says(year, url(year), "home", probability, **facts)]


def listed(year, **facts):
    return says(year, CATALOGUE, "catalogue", held=True, **facts)


def fixed(year, **facts):
    return [Claim(year, name, value, origin="correction") for name, value in facts.items()]


def resolved(*groups):
    return {e.year: e for e in resolve(VENUE, [claim for group in groups for claim in group])}


def test_each_source_fills_the_gaps_that_the_one_before_leaves():
    edition = resolved(
        listed(2019, ordinal=5, title="Tide Gauges", city="Oslo", country="NO", url="http://x"),
        says(2019, SUBPAGE, "subpage", title="Venue", city="Oslo", acronym="TG"),
        home(2019, title="Conference on Tide Gauges"),
        fixed(2019, acronym="ICTG"),
    )[2019]
    assert edition.sources == {
        "url": url(2019),
        "title": url(2019),
        "city": SUBPAGE,
        "country": CATALOGUE,
        "ordinal": CATALOGUE,
        "acronym": "correction",
    }
    assert (edition.status, edition.url, edition.flags) == ("found", url(2019), [])


def test_an_edition_that_only_a_catalogue_knows_is_listed_and_has_no_address():
    series = [Claim(None, "series.dblp", "conf/ictg", origin="catalogue")]
    [edition] = resolved(series, listed(2001, ordinal=1, url="http://gone.example")).values()
    assert (edition.status, edition.url, edition.confidence) == ("listed", None, 1.0)
    assert edition.series == {"dblp": "conf/ictg"}


MAY = {"start_date": "2019-05-04", "end_date": "2019-05-06"}


@pytest.mark.parametrize(
    ("page", "catalogue", "flagged"),
    [
        ({"ordinal": 5}, {"ordinal": 6}, True),
        ({"city": "Oslo"}, {"city": "Bergen", "country": "NO"}, True),
        (MAY, {"start_date": "2019-06-04", "end_date": "2019-06-06"}, True),
        (MAY, {"start_date": "2019-05-02", "end_date": "2019-05-06"}, False),
        ({"city": "New York City"}, {"city": "New York"}, False),
        ({"city": "Wien"}, {"city": "Vienna"}, False),
        ({"title": "Tide Gauges"}, {"title": "Advances in Tides"}, False),
    ],
)
def test_a_catalogue_that_contradicts_the_page_is_shown_beside_it(page, catalogue, flagged):
    edition = resolved(home(2019, **page), listed(2019, **catalogue))[2019]
    assert {name: getattr(edition, name) for name in page | catalogue} == (
        dict.fromkeys(catalogue) | page
    )
    shown = [reading["values"] for doubt in edition.doubts for reading in doubt["readings"]]
    assert shown == ([page, catalogue] if flagged else [])
    assert all(str(value) in edition.flags[0] for each in shown for value in each.values())


def test_an_unsure_reading_is_flagged_with_its_rivals_unless_another_source_agrees():
    unsure = home(2019, probability=0.5, city="Oslo", country="NO")
    rival = says(2019, url(2019), "home", 0.3, city="Lima", country="PE")
    [doubt] = resolved(rival, unsure)[2019].doubts
    assert doubt["why"] == "The page leaves the place in doubt."
    assert [reading["values"]["country"] for reading in doubt["readings"]] == ["NO", "PE"]
    assert not resolved(rival, unsure, listed(2019, city="Oslo"))[2019].flags
    assert resolved(rival, home(2019))[2019].city is None


def test_an_online_edition_takes_no_place_from_a_catalogue():
    assert resolved(home(2020, online=True), listed(2020, city="Oslo"))[2020].city is None


@pytest.mark.parametrize("doubt", [{"confidence": 0.7}, {"probability": 0.5}, {"doubt": "Odd."}])
def test_nothing_is_inferred_from_a_doubtful_edition(doubt):
    assert list(resolved(home(2001, ordinal=1), home(2009, ordinal=9, **doubt))) == [2009, 2001]


def test_a_page_that_may_be_another_venues_casts_no_doubt_on_its_neighbour():
    editions = resolved(home(2001, 0.3, ordinal=20), home(2002, ordinal=2))
    assert (len(editions[2001].flags), editions[2002].flags) == (2, [])


@pytest.mark.parametrize("next_number", [12, 13])
def test_a_cancelled_edition_breaks_no_numbering(next_number):
    before, after = home(2019, ordinal=11), home(2021, ordinal=next_number)
    editions = resolved(before, home(2020, ordinal=12, cancelled=True), after)
    assert [(e.cancelled, e.flags) for e in editions.values()] == [
        (False, []),
        (True, []),
        (False, []),
    ]


def test_a_postponed_edition_keeps_its_year():
    late = {"start_date": "2021-05-03", "end_date": "2021-05-05"}
    assert resolved(home(2020, **late))[2020].flags == ["The dates are not in 2020."]
    assert resolved(home(2020, postponed=True, **late))[2020].flags == []


def test_deadlines_and_papers_have_their_sources():
    papers = [{"title": "On Tides", "authors": ["A. Moon"]}]
    details = says(2019, SUBPAGE, "subpage", papers=papers, **{"deadlines.abstract": "2019-01-05"})
    edition = resolved(home(2019), details)[2019]
    assert (edition.papers, edition.deadlines) == (papers, {"abstract": "2019-01-05"})
    assert edition.papers_url == edition.sources["deadlines"] == SUBPAGE
    assert resolved(claims_of(edition)) == {2019: edition}


def test_a_feed_that_starts_late_keeps_what_earlier_years_proved():
    whole = resolved(home(2001, ordinal=1), home(2003, ordinal=3))
    assert resolved(claims_of(whole[2002]), claims_of(whole[2003]))[2002] == whole[2002]


FACTS = st.fixed_dictionaries(
    {},
    optional={
        "ordinal": st.integers(1, 8),
        "city": st.sampled_from(["Oslo", "Lima"]),
        "country": st.sampled_from(["NO", "PE"]),
        "online": st.just(True),
        "cancelled": st.just(True),
    },
)
YEARS, CHANCES = st.integers(2000, 2006), st.sampled_from([0.3, 0.5, 1.0])
PAGES = st.dictionaries(YEARS, st.tuples(CHANCES, CHANCES, FACTS))


@given(PAGES, st.dictionaries(YEARS, FACTS))
def test_a_record_read_back_resolves_to_itself(pages, listings):
    editions = resolved(
        *(home(year, *chances, **facts) for year, (*chances, facts) in pages.items()),
        *(listed(year, **facts) for year, facts in listings.items()),
    )
    assert resolved(*map(claims_of, editions.values())) == editions
    assert resolve(VENUE, [], editions.values()) == list(editions.values())


def test_a_catalogues_doubtful_series_is_flagged_alone_and_mute_beside_a_page():
    unsure = [Claim(2019, "held", True, CATALOGUE, "catalogue", probability=0.3)]
    unsure += says(2019, CATALOGUE, "catalogue", city="Lima")
    alone = resolved(unsure)[2019]
    assert (alone.confidence, len(alone.flags)) == (0.3, 1)
    assert resolved(claims_of(alone))[2019] == alone
    assert resolved(unsure, home(2019))[2019].city is None
