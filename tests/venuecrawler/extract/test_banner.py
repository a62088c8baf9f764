from io import BytesIO

import pytest

from tests.support.pages import VENUE, home
from tests.support.web import Answer
from venuecrawler.extract.banner import banner_urls, ocr_available, read_banners
from venuecrawler.extract.edition import read_edition
from venuecrawler.page import parse_page

PICTURES = """<title>QZ 2019</title><img src=spacer.gif><img src=qz19.png><img src=hall.jpg>
<img src=img/banner.png><img src=sponsor-banner.png><h1>4th Symposium on Quiet Zebras</h1>"""
needs_ocr = pytest.mark.skipif(not ocr_available(), reason="the ocr extra is not installed")


def opened(html):
    page = parse_page(html, "https://example.org/")
    return page, read_edition(page, 2019, None)


def banner(*lines):
    from PIL import Image, ImageDraw, ImageFont

    picture, file = Image.new("RGB", (900, 200), "navy"), BytesIO()
    font = ImageFont.load_default(36)
    ImageDraw.Draw(picture).multiline_text((30, 20), "\n".join(lines), "white", font, spacing=20)
    picture.save(file, "PNG")
    return file.getvalue()


def test_the_likeliest_banners_come_first():
    urls = banner_urls(*opened(PICTURES))
    assert urls == ["https://example.org/img/banner.png", "https://example.org/qz19.png"]


def test_no_banner_is_wanted_when_the_text_has_the_facts():
    assert banner_urls(*opened(PICTURES + "Graz, Austria, June 3-5, 2019")) == []


@needs_ocr
def test_a_banner_fills_gaps_and_replaces_nothing():
    page, edition = opened(PICTURES)
    image = banner("9th Symposium on Loud Zebras", "June 3-5, 2019", "Graz, Austria")
    filled = read_banners(edition, [b"not a picture", image], page, None)
    assert (filled.start_date, filled.end_date) == ("2019-06-03", "2019-06-05")
    assert (filled.city, filled.country) == ("Graz", "AT")
    assert (filled.ordinal, filled.title) == (4, "Symposium on Quiet Zebras")
    assert filled.evidence["city"].startswith("banner: ")
    assert edition.city is None


@needs_ocr
def test_the_banner_of_another_year_is_ignored():
    page, edition = opened(PICTURES)
    image = banner("QZ 2018", "June 3-5, 2018", "Oslo, Norway")
    assert read_banners(edition, [image], page, None) == edition


@needs_ocr
def test_a_crawl_fetches_the_chosen_pages_banner_once(web, crawl):
    page = home(2010, place="").replace("<h1>", '<img src="banner.png"><h1>')
    web.publish("http://wbg.example/2010/", page)
    picture = banner("WBG 2010", "Graz, Austria")
    web.pages["http://wbg.example/2010/banner.png"] = Answer(
        picture, headers={"Content-Type": "image/png"}
    )
    assert crawl(venue=VENUE).of(2010)["city"] == "Graz"
    assert len(web.requests("banner.png")) == 1
