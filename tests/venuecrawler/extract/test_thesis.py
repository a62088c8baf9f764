from venuecrawler.extract.thesis import read_edition
from venuecrawler.page import parse_page

EXAMPLE = """<h1>1st International Conference on Very Large Data Bases (VLDB 2015)</h1>
<p>August 31 - September 4, 2015</p>"""


def read(html, year):
    return read_edition(parse_page(html, "https://example.org/"), year, None)


def test_the_examples_of_the_thesis():
    edition = read(EXAMPLE, None)
    assert (edition.year, edition.ordinal, edition.acronym) == (2015, 1, "VLDB")
    assert edition.title == "International Conference on Very Large Data Bases"
    assert (edition.start_date, edition.end_date) == ("2015-08-31", "2015-09-04")
    assert edition.evidence["end_date"] == "August 31 - September 4, 2015"


def test_a_year_may_stand_for_the_number():
    edition = read("2009 Symposium on Zebras - QZ'09. June 3rd to 5th, 09", 2009)
    assert (edition.ordinal, edition.title, edition.acronym) == (None, "Symposium on Zebras", "QZ")
    assert edition.end_date == "2009-06-05"


def test_other_years_and_impossible_days_are_passed_over():
    edition = read(EXAMPLE + "February 28-30, 2016", 2016)
    assert (edition.title, edition.start_date, edition.evidence) == (None, None, {})
