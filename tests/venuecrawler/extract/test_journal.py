import pytest

from venuecrawler.extract.journal import read_journal
from venuecrawler.items import Venue
from venuecrawler.page import parse_page

JOURNAL = Venue("jz", titles=("Journal of Zebras",), type="journal")
HEAD = "<title>Home | Journal of Zebras (JoZ) | Stripe Press</title>"


def read(html, venue=JOURNAL):
    return read_journal(parse_page(HEAD + html, "https://example.org/"), venue)


@pytest.mark.parametrize(
    ("html", "issns"),
    [
        ("ISSN: 1234-5679 (print); 2000-009x (online)", ["1234-5679", "2000-009X"]),
        ("<p>Print ISSN 1234–5679<p>Online ISSN 2000-009X", ["1234-5679", "2000-009X"]),
        ("<h3>eISSN</h3><p>12345679", ["1234-5679"]),
        ('<meta name="citation_issn" content="1234-5679">', ["1234-5679"]),
        ("ISSN 1234-5678", []),
        ("ISSN 0000-0000", []),
        ("Telephone 1234-5679", []),
        ("<p>ISSN pending<p>Call 1234-5679", []),
        ("<p>ISSN 1234-5679<p>Formerly Horse Letters, ISSN 2000-009X", ["1234-5679"]),
        ("<p>Horse Letters ISSN 2000-009X<p>Journal of Zebras ISSN 1234-5679", ["1234-5679"]),
        ("<p>Horse Letters ISSN 2000-009X<p>Donkey Review ISSN 1234-5679", []),
    ],
)
def test_only_the_journals_own_valid_issns(html, issns):
    edition = read(html)
    assert edition.issns == issns
    assert ("issns" in edition.evidence) == bool(issns)


@pytest.mark.parametrize("venue", [JOURNAL, None])
def test_title(venue):
    assert read("", venue).title == "Journal of Zebras"


def test_an_issn_that_differs_from_the_list_is_flagged():
    listed = Venue("jz", titles=JOURNAL.titles, type="journal", issns=("2000-009X",))
    assert read("ISSN 1234-5679", listed).flags == ["The page's ISSN is not the one in the list."]
