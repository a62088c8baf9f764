import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from venuecrawler.page import Link, merge_pages, parse_page
from venuecrawler.page.parse import MAX_TAGS

URL = "https://zebra.example/a/b/index.html"


def parse(html):
    return parse_page(html, URL)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>one\n  two</p><div>three<br>four</div>", "one two\nthree\nfour"),
        ("<p>12<sup>th</sup> <b>Z</b>ebra&nbsp;day &amp; night", "12th Zebra day & night"),
        ("<table><tr><td>a<td>b</table>", "a\nb"),
        ("<p>June <s>3</s><del>4</del><i style='text-decoration: line-through'>5</i>6", "June 6"),
        ("<script>x</script><style>y</style><!-- <p>z</p> --><p title='a>b'>seen", "seen"),
        ("<p>Work&shy;shop &lt;b&gt;", "Workshop <b>"),
        ("<p>half \ud800 a pair", "half ? a pair"),
        ("<p>one</body></html><p>two", "one\ntwo"),
        ("<p>Malmo\u0308", "Malmö"),
        ("<frameset><frame src=a.html><noframes>No frames</noframes></frameset>", ""),
    ],
)
def test_text_is_what_a_visitor_sees(html, text):
    assert parse(html).text == text


def test_parts_of_a_page():
    page = parse(
        """<title> QZ\n2019 </title><meta property="og:description" content="Quiet zebras">
        <h1>Quiet<br>Zebras</h1><h4>small</h4><h2>News</h2>
        <img src="top.png" alt="A banner"><svg><title>icon</title></svg>"""
    )
    assert (page.title, page.description) == ("QZ 2019", "Quiet zebras")
    assert page.headings == ("Quiet Zebras", "News")
    assert page.blocks == ("Quiet\nZebras", "small", "News")
    assert page.images == (Link("https://zebra.example/a/b/top.png", "A banner"),)


def test_links_are_absolute_web_addresses_with_text():
    page = parse(
        """<base href="/site/"><a href="cfp.html#dates">Call</a><a href="mailto:a@b.c">Mail</a>
        <a href="javascript:go()">Go</a><a href="http://[bad">Bad</a><a href="file:///etc">File</a>
        <a href="../2018/"><img alt="QZ 2018"></a><map><area href="//other.example/" alt=Map></map>
        <select><option value="/2017/">2017<option value="7">Seven</select>"""
    )
    assert page.links == (
        ("https://zebra.example/site/cfp.html", "Call"),
        ("https://zebra.example/2018/", "QZ 2018"),
        ("https://other.example/", "Map"),
        ("https://zebra.example/2017/", "2017"),
    )


@given(st.text("ab./?=~%-_", max_size=12))
def test_quick_resolution_agrees_with_urljoin(reference):
    from urllib.parse import urljoin

    expected = urljoin(URL, reference)
    assert [link.url for link in parse(f'<a href="{reference}">x</a>').links] in ([expected], [])


def test_frames_leave_out_widgets():
    page = parse(
        """<iframe src="./site/start%20page.html"></iframe><iframe src="t.html" width=1></iframe>
        <iframe src="https://www.youtube.com/embed/x"></iframe><iframe src=""></iframe>
        <iframe src="https://www.google.com/maps/embed?pb=1"></iframe>
        <noscript><iframe src="https://counter.example/ns.html"></iframe></noscript>"""
    )
    assert page.frames == ("https://zebra.example/a/b/site/start%20page.html",)


CONTENT = "<h1>6th Workshop on Blue Graphs</h1><p>Oslo, Norway, 4-6 May 2009</p>"
FALLBACK = '<noscript><meta http-equiv="refresh" content="0;url=/y/"></noscript>'


@pytest.mark.parametrize(
    "html",
    [
        '<meta content="0;url=/y/" http-equiv="refresh">',
        "<META HTTP-EQUIV='Refresh' CONTENT=\"2; URL='../../y/'\">",
        '<meta http-equiv="refresh" content="10; url=/y/">We have moved.',
        '<script>location.href="/y/"</script>' + FALLBACK,
        "<script>window.location.replace('/y/' + location.hash)</script>",
        "<script>setTimeout(function () { window.location = '/y/' }, 3000)</script>Moved.",
        "<body onload=\"location='/y/'\">",
        FALLBACK,
    ],
)
def test_redirects(html):
    assert parse(html).redirect == "https://zebra.example/y/"


@pytest.mark.parametrize(
    "html",
    [
        FALLBACK + CONTENT,
        '<meta http-equiv="refresh" content="30;url=/y/">' + CONTENT * 20,
        '<meta http-equiv="refresh" content="300">',
        '<meta http-equiv="refresh" content="0;url=index.html">',
        '<meta http-equiv="refresh" content="0;url=file:///etc/passwd">',
        "<script>if (screen.width < 600) location = '/mobile/'</script>",
        "<script>function go() { location = '/y/' }</script>" + CONTENT,
        "<script>// location = '/y/'\n</script>",
        "<script>location = '/y/' + language</script>",
        "<script>var location = 'Oslo'</script>" + CONTENT,
        "<script>event.location = 'Oslo'</script>" + CONTENT,
    ],
)
def test_pages_that_keep_their_visitor(html):
    assert parse(html).redirect is None


def test_declared_events():
    page = parse(
        """<script type="application/ld+json">{broken</script>
        <script type="application/ld+json">{"@graph": [{"@type": "Event", "name": "QZ",
        "location": {"address": {"addressLocality": "Graz", "addressCountry": "AT"}}}]}</script>
        <p itemscope itemtype="https://schema.org/Event">
        <time itemprop=startDate datetime=2019-05-04>Saturday</time>"""
    )
    assert page.events == ({"name": "QZ", "location": "Graz, AT"}, {"startDate": "2019-05-04"})


def test_frames_merge_under_the_address_of_their_shell():
    shell = parse("<frameset><frame src=menu.html><frame src=main.html></frameset>")
    menu = parse_page("<a href=x.html>Home</a>", "https://zebra.example/menu/")
    merged = merge_pages(shell, [menu, parse("<title>Blue</title><h1>Graphs</h1>")])
    assert (merged.url, merged.title, merged.text) == (URL, "Blue", "Home\nGraphs")
    assert merged.links == (("https://zebra.example/menu/x.html", "Home"),)


def test_an_enormous_page_is_read_up_to_the_limit():
    page = parse("<h1>Top</h1><strike>gone</strike>" + "<div><font>x" * MAX_TAGS + "<p>bottom")
    assert page.text.startswith("Top\nx\nx")
    assert "bottom" not in page.text


FRAGMENTS = st.sampled_from(
    [
        *("<p>", "</p>", "<s>", "<table>", "<td>", "<svg>", "<title>", "<a href=", "<br>", "<!--"),
        *("<iframe src=", "<base href=", "<frameset>", "<script>", "location='", "http://", "["),
        *("<meta http-equiv=refresh content=", "<img src width=²", ">", "'", "#", " ", "x", "\0"),
    ]
)


@given(st.lists(FRAGMENTS | st.text(max_size=4), max_size=30).map("".join))
def test_any_markup_gives_folded_text_and_web_addresses(html):
    page = parse(html)
    assert all(line == line.strip() != "" for line in page.text.splitlines())
    urls = [*(link.url for link in page.links), *page.frames, page.redirect or URL]
    assert all(url.startswith(("http://", "https://")) and "#" not in url for url in urls)


APP = "<script src=/app.js></script>"


@pytest.mark.parametrize(
    ("html", "is_shell"),
    [
        (f"<div id=root></div>{APP}", True),
        (f"<p>Loading…</p><noscript>{CONTENT * 9}</noscript>{APP}", True),
        (f"<nav>{'<a href=a>Section</a> ' * 40}</nav><app-root></app-root>{APP}", True),
        (f"{CONTENT * 5}<p>{{{{ event.venue }}}}{APP}", True),
        (f"<div id=root>{CONTENT * 5}</div>{APP}", False),
        ("<p>Coming soon<script src=https://www.google-analytics.com/ga.js></script>", False),
        ("<img src=banner.png>", False),
        (f"<meta http-equiv=refresh content='0;url=/y/'>{APP}", False),
        (f"<iframe src=main.html></iframe>{APP}", False),
    ],
)
def test_empty_shells(html, is_shell):
    assert parse(html).is_shell is is_shell


def test_a_shell_shows_the_prose_of_its_json_and_no_code():
    paragraphs = [f"Zebras have stripes, and this is reason number {n} for it." for n in range(30)]
    data = {"css": "flex items-center", "src": "/top.png", "body": "<br>".join(paragraphs)}
    script = f'<script type="application/json">{json.dumps(data)}</script>{APP}'
    page = parse(script)
    assert list(page.blocks) == paragraphs
    assert not page.is_shell
    assert "Zebras" not in parse(CONTENT * 20 + script).text


def test_elements_that_touch_are_parted_only_where_a_new_word_begins():
    html = "<span>June 3</span><span>Oslo</span> <span>Work</span><span>shop</span> <a>20</a><a>24"
    assert parse(html).text == "June 3 Oslo Workshop 2024"
