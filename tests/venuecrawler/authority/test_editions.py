import json
from dataclasses import asdict

import pytest

from icnde.errors import InputError
from icnde.files import write_records
from venuecrawler.authority.readers.editions import read_editions, typed_fields
from venuecrawler.items import Edition

FEED = [
    Edition("t", "ICTG", 2019, url="https://t.example", ordinal=3, title="=Tides", confidence=0.9),
    Edition("t", "ICTG", 2020, "inferred", online=True, inferred=["ordinal"], flags=["Odd, no?"]),
    Edition("j", "Tides", issns=["1234-5679"], evidence={"issns": 'ISSN "1234-5679"'}),
]


@pytest.mark.parametrize("suffix", [".jsonl", ".json", ".csv"])
def test_every_feed_format_reads_back(tmp_path, suffix):
    write_records(map(asdict, FEED), tmp_path / f"feed{suffix}")
    assert read_editions(tmp_path / f"feed{suffix}") == FEED


def test_the_later_of_two_records_stands(tmp_path):
    path = tmp_path / "feed.jsonl"
    write_records([{"venue_id": 7, "year": 2019, "city": city} for city in ("Rio", "Rome")], path)
    assert read_editions(path) == [Edition("7", year=2019, city="Rome", confidence=1.0)]


def test_another_kind_of_file_is_refused(tmp_path):
    (tmp_path / "list.jsonl").write_text(json.dumps({"acronym": "ICTG"}))
    with pytest.raises(InputError, match="record 1 has no venue_id"):
        read_editions(tmp_path / "list.jsonl")


@pytest.mark.parametrize(
    "typed",
    [
        "2019-04-23 00:00:00",
        "23/04/2019",
        "4/23/2019",
        "23.4.2019",
        "April 23, 2019",
        "23-Apr-2019",
    ],
)
def test_dates_as_people_type_them(typed):
    assert typed_fields({"Start Date": typed}, "") == {"start_date": "2019-04-23"}


@pytest.mark.parametrize(
    ("field", "value", "expected"),
    [
        ("start_date", "03/04/2019", "one way only"),
        ("start_date", "2019-02-30", "a date"),
        ("year", "19", "four digits"),
        ("country", "Atlantis", "two-letter"),
        ("confidence", "NaN", "from 0 to 1"),
        ("title", ["Tides"], "text"),
        ("flags", "odd", "a JSON list"),
    ],
)
def test_a_bad_value_is_named(field, value, expected):
    with pytest.raises(InputError, match=f"row 2: {field} is .*{expected}"):
        typed_fields({field: value}, "row 2")


def test_a_csv_feeds_papers_are_read_from_the_table_beside_it(tmp_path):
    write_records(map(asdict, FEED), tmp_path / "feed.csv")
    paper = {"venue_id": "t", "year": 2019, "title": "On Tides", "authors": "A. Moon; B. Sun"}
    write_records([paper], tmp_path / "feed.papers.csv")
    papers = [edition.papers for edition in read_editions(tmp_path / "feed.csv")]
    assert papers == [[{"title": "On Tides", "authors": ["A. Moon", "B. Sun"]}], [], []]
