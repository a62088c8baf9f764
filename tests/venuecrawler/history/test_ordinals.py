import json
import random
from collections import Counter, defaultdict
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from venuecrawler.history import claims_of, resolve
from venuecrawler.items import Edition, Venue


def reconcile(editions):
    claims = [claim for edition in editions for claim in claims_of(edition)]
    return resolve(Venue("v", ("V",), ("Venue",)), claims)


def series(numbers):
    return [
        Edition("v", "V: Venue", year, url=f"http://v.example/{year}", ordinal=n, confidence=0.9)
        for year, n in numbers.items()
    ]


@pytest.mark.parametrize(
    ("printed", "inferred"),
    [
        ({2008: 18, 2010: 20}, {2009: 19}),
        ({2008: 18, 2009: None, 2012: 22}, {2009: 19, 2010: 20, 2011: 21}),
        ({2001: 1, 2004: None, 2006: 3}, {2004: 2}),
        ({2006: 1, 2008: 2, 2010: 3, 2014: 5}, {2012: 4}),
        ({2001: 1, 2004: 2, 2007: 3, 2013: 5}, {2010: 4}),
        ({2007: 7, 2008: 8, 2009: 40, 2011: 11}, {2010: 10}),
        # One of 1997 and 1998 was not held, and nothing says which.
        ({1996: 7, 1999: 9}, {}),
        ({2010: 3, 2014: 5}, {}),
        ({2005: 1, 2006: 2, 2008: 3, 2010: 4, 2014: 6}, {}),
        ({2009: None, 2010: 5, 2011: None}, {}),
        ({2010: 5, 2011: None, 2012: 6}, {}),
        ({2009: 8, 2010: 9, 2012: 1, 2013: 2}, {}),
    ],
)
def test_infers_only_what_the_neighbours_prove(printed, inferred):
    records = reconcile(series(printed))
    assert {r.year: r.ordinal for r in records if "ordinal" in r.inferred} == inferred
    assert {r.year for r in records} == {*printed, *inferred}


def test_an_inferred_record_names_its_venue_and_evidence():
    assert reconcile(series({2008: 18, 2010: 20}))[1] == Edition(
        "v",
        "V: Venue",
        2009,
        status="inferred",
        ordinal=19,
        confidence=0.882,
        inferred=["ordinal"],
        evidence={"ordinal": "between edition 18 (2008) and edition 20 (2010)"},
        sources={"ordinal": "http://v.example/2010"},
    )


@pytest.mark.parametrize(
    ("numbers", "flagged"),
    [
        ([1, 2, 3, 4], []),
        ([8, 9, 30, 11, 12], [2]),
        ([8, 9, 11, 11, 12], [2]),
        ([30, 2, 3], [0]),
        ([1, 2, 30], [2]),
        ([14, 15, 17, 18], [2]),
        ([19, 20, 20, 21], [2]),
        ([7, 8, 1, 2], [2]),
    ],
)
def test_flags_a_number_out_of_sequence_and_keeps_it(numbers, flagged):
    records = reconcile(series(dict(enumerate(numbers, 2000))))[::-1]
    assert [r.ordinal for r in records] == numbers
    assert [position for position, r in enumerate(records) if r.flags] == flagged


def test_a_journal_passes_through():
    journal = Edition("j", url="http://j.example/", issns=["1234-5679"])
    assert [(e.year, e.issns) for e in reconcile([journal])] == [(None, journal.issns)]
    assert reconcile([]) == []


@given(st.dictionaries(st.integers(2000, 2015), st.none() | st.integers(1, 16)))
def test_is_pure_ordered_and_idempotent(numbers):
    editions = series(numbers)
    before = deepcopy(editions)
    records = reconcile(editions)
    assert editions == before
    assert [r.year for r in records] == sorted({r.year for r in records}, reverse=True)
    assert all(numbers[r.year] == r.ordinal for r in records if numbers.get(r.year))
    assert reconcile(records) == records


@given(st.sets(st.integers(2000, 2025), min_size=2), st.randoms(use_true_random=False))
def test_counting_never_gives_a_wrong_number(held, chance):
    truth = {year: n for n, year in enumerate([1998, 1999, *sorted(held)], 1)}
    seen = {
        y: chance.choice([n, None]) for y, n in truth.items() if y < 2000 or chance.random() < 0.7
    }
    for record in reconcile(series(seen)):
        assert record.ordinal in (None, truth[record.year])
        assert not record.flags


@pytest.mark.parametrize("dropped", [0.1, 0.3, 0.5])
def test_few_inferred_editions_of_real_series_are_wrong(shared, dropped):
    venues = defaultdict(dict)
    for line in (shared / "venues/editions.jsonl").read_text(encoding="utf-8").splitlines():
        edition = json.loads(line)
        venues[edition["venue_id"]][edition["year"]] = edition["ordinal"]
    chance, right = random.Random(1), Counter()
    for truth in [*venues.values()] * 20:
        kept = {year: n for year, n in truth.items() if chance.random() >= dropped}
        for record in reconcile(series(kept)):
            if record.status == "inferred" and truth.get(record.year):
                right[truth[record.year] == record.ordinal] += 1
    print(f"{dropped:.0%} dropped: {right[False]} wrong of {right.total()}")
    assert right.total() > 300
    assert right[False] / right.total() <= 0.01
