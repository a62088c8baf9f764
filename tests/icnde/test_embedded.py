import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from icnde.embedded import all_items, json_ld, microdata, plain_text, script_json, types_of


def linked(text):
    return json_ld(html.fromstring(f"<p>x<script type='Application/LD+JSON'>{text}</script>"))


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "Fair"}',
        '[{"name": "Fair"}, 3]',
        '{"@context": "https://schema.org", "@graph": [{"name": "Fair"}]}',
        '//<![CDATA[\n{"name": "Fair"};\n//]]>',
    ],
)
def test_json_ld_as_sites_write_it(text):
    assert linked(text) == [{"name": "Fair"}]


@pytest.mark.parametrize("text", ["", "{'name': 1}", '{"name": ', "[" * 100_000])
def test_broken_json_is_passed_over(text):
    assert linked(text) == []


def test_a_reference_is_filled_in_and_cannot_loop():
    graph = [{"@id": "a", "host": {"@id": "b"}}, {"@id": "b", "name": "Ana", "of": [{"@id": "a"}]}]
    items = linked(json.dumps({"@graph": graph}))
    assert items[0]["host"]["name"] == "Ana"
    assert len(list(all_items(items))) == 6


def test_microdata_has_the_shape_of_json_ld():
    root = html.fromstring("""<div itemscope itemtype="https://schema.org/Event">
      <h1 itemprop="name">Spring <b>Fair</b></h1><time itemprop="startDate" datetime="2031-05-02">
      </time><p itemprop="location" itemscope itemtype="//schema.org/Place"><i itemprop="name">Hall
      </i></p><a itemprop="sameAs" href="/a">A</a><meta itemprop="sameAs" content="/b"></div>""")
    assert microdata(root) == [
        {
            "@type": "Event",
            "name": "Spring Fair",
            "startDate": "2031-05-02",
            "location": {"@type": "Place", "name": "Hall"},
            "sameAs": ["/a", "/b"],
        }
    ]


def test_other_json_goes_by_its_id_or_variable():
    root = html.fromstring("""<p>x<script id="D" type="application/json">{"price": 9.90}</script>
      <script>window.__STATE__ = {"a": [1]}; start()</script><script>var f = {a: 1}</script>""")
    assert script_json(root) == {"D": {"price": "9.90"}, "__STATE__": {"a": [1]}}


def test_types_and_texts():
    assert types_of({"@type": ["http://schema.org/Event", "schema:Thing", 3]}) == ["Event", "Thing"]
    values = ["<p>Tom &amp; Al</p>\ud800", 3, True, None, {}]
    assert list(map(plain_text, values)) == ["Tom & Al ?", "3", "true", "", ""]


KEYS = st.sampled_from(["@id", "@type", "@graph", "name"])


@given(st.recursive(KEYS | st.none(), lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner)))
def test_any_json_gives_items(data):
    for item in all_items(linked(json.dumps(data))):
        assert all(isinstance(kind, str) for kind in types_of(item))
