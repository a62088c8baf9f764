import pytest

from venuecrawler.extract.edition import edition_of, read_claims
from venuecrawler.extract.subpages import read_subpage, subpage_links
from venuecrawler.page import parse_page

HOME = "https://qz.example/2019/"
NAME = "<title>QZ 2019</title><h1>Symposium on Quiet Zebras</h1>"
MENU = """<a href=pc.html>Program Committee</a> <a href=cfp.html>Call for Papers</a>
<a href=dinner.html>Banquet venue</a> <a href=where.html>Venue</a>
<a href=d.html>Important Dates</a>"""


def opened(html, url=HOME):
    page = parse_page(NAME + html, url)
    return page, read_claims(page, 2019, None)


def links(html, url=HOME):
    return [link.removeprefix(HOME) for link in subpage_links(*opened(html, url), 2019)]


@pytest.mark.parametrize(
    ("stated", "wanted"),
    [
        ("June 3-5, 2019, Graz, Austria", []),
        ("June 3-5, 2019 (online)", []),
        ("QZ 2019 has been postponed.", []),
        ("June 3-5, 2019", ["where.html", "cfp.html"]),
        ("Graz, Austria", ["d.html", "cfp.html"]),
        ("Welcome!", ["d.html", "where.html"]),
    ],
)
def test_the_pages_opened_depend_on_what_is_missing(stated, wanted):
    assert links(f"<p>{stated}<p>{MENU}") == wanted


@pytest.mark.parametrize(
    "label", ["Local", "Lieu", "Veranstaltungsort", "会场", "アクセス", "장소"]
)
def test_labels_in_other_languages(label):
    assert links(f"<a href=p7.html>{label}</a>") == ["p7.html"]


@pytest.mark.parametrize(
    "url", ["/2018/venue.html", "/venue.html", "https://hotel.example/venue", "venue.pdf", "./"]
)
def test_links_that_leave_the_edition_are_not_opened(url):
    assert links(f"<a href={url}>Venue</a>") == []


def test_a_platform_files_sub_pages_under_the_editions_name():
    menu = "<a href=/about>About</a><a href=/venue/qz-2019-hall>Venue: Hall</a>"
    home = "https://platform.example/home/qz-2019"
    assert links(menu, home) == ["https://platform.example/venue/qz-2019-hall"]


def with_subpage(home, html, name):
    page, claims = opened(home)
    claims += read_subpage(parse_page(html, HOME + name), 2019, None, claims)
    return edition_of(claims, page, 2019, None)


def test_a_sub_page_fills_the_gap_and_nothing_else():
    html = """<h1>Venue</h1><p>Congress Graz<br>Albrechtgasse 1, 8010 Graz, Austria
    <p>Trains run from Vienna and Munich. Rooms are held for June 1-7, 2019."""
    edition = with_subpage("<p>June 3-5, 2019", html, "venue.html")
    assert (edition.city, edition.start_date) == ("Graz", "2019-06-03")
    assert (edition.sources["city"], edition.sources["start_date"]) == (f"{HOME}venue.html", HOME)


def test_a_programmes_days_are_the_dates():
    days = "".join(f"<h2>{day} June</h2><p>09:00 Talks<p>12:00 Lunch" for day in (3, 4, 5))
    edition = with_subpage("<p>Graz, Austria", f"<h1>Programme</h1>{days}", "programme.html")
    assert (edition.start_date, edition.end_date) == ("2019-06-03", "2019-06-05")


def test_a_sub_page_left_over_from_another_year_says_nothing():
    html = "<title>QZ 2018</title><h1>Venue</h1><p>We meet in Oslo, Norway."
    assert with_subpage("", html, "venue.html").city is None
