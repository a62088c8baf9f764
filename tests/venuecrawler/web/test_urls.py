import pytest
from hypothesis import given
from hypothesis import strategies as st

from venuecrawler.middlewares.guard import is_private
from venuecrawler.web.urls import address, folders_above, original, url_year, with_year

YEARS = st.integers(1990, 2030)


@pytest.mark.parametrize(
    ("url", "year", "following"),
    [
        ("http://xc2019.example/", 2019, "http://xc2020.example/"),
        ("http://xc.example/2019/xc19.html", 2019, "http://xc.example/2020/xc20.html"),
        ("http://uni.example/~a/xc-99/", 1999, "http://uni.example/~a/xc-00/"),
        ("http://xc.example:2019/a%20b/2019", 2019, "http://xc.example:2019/a%20b/2020"),
        ("http://192.0.2.19/xc19/", 2019, "http://192.0.2.19/xc20/"),
        ("http://xc.example/?id=120195", None, "http://xc.example/?id=120195"),
    ],
)
def test_a_year_is_found_and_changed_only_where_it_is_one(url, year, following):
    assert url_year(url) == year
    assert with_year(url, year or 2019, (year or 2019) + 1) == following


@given(st.sampled_from(["http://xc{0}.example/{1}/", "https://a.example/xc{1}.html"]), YEARS, YEARS)
def test_changing_the_year_gives_that_years_address(pattern, old, new):
    urls = [pattern.format(year, str(year)[2:]) for year in (old, new)]
    assert with_year(urls[0], old, new) == urls[1]


def test_spellings_of_one_page_share_a_key():
    urls = [
        "http://www.XC.example/a%7Eb/index.html",
        "https://xc.example/a~b",
        "http://xc.example/a~b/#top",
    ]
    assert {address(url).key for url in urls} == {"xc.example/a~b"}


def test_folders_and_captures():
    assert folders_above("http://a.example/b/c.html") == [
        "http://a.example/b/",
        "http://a.example/",
    ]
    assert original("https://web.archive.org/web/2009id_/http:/a.example/") == "http://a.example/"


@pytest.mark.parametrize(
    "host",
    [
        "127.0.0.1",
        "127.1",
        "0x7f.0.0.1",
        "0",
        "10.1.2.3",
        "::1",
        "::ffff:7f00:1",
        "fd00::1",
        "a.localhost.",
    ],
)
def test_private_hosts_in_any_spelling(host):
    assert is_private(host)
    assert not is_private("localhost.example")
