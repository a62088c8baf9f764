import pytest

from icnde.extractors import extract_sites, find_sites
from icnde.extractors.learning import Options, sample_units
from icnde.extractors.pages import Page, Site
from icnde.extractors.weir.generation import find_rules, template_nodes
from icnde.extractors.weir.identifiers import identify
from icnde.extractors.weir.mappings import Pair, SiteRule, mappings, weak_rules


def layout_of(pages):
    site = Site("s", [Page(str(n), html) for n, html in enumerate(pages)])
    return sample_units(site, Options("weir")).layout


def xpaths(pages):
    return [rule.rules[0].source for rule in find_rules(layout_of(pages))]


def test_a_template_node_stands_once_in_two_fifths_of_the_pages():
    pages = [
        f"<p>{'Often' if n < 4 else n}</p><p>{'Seldom' if n < 3 else -n}</p><i>Two</i><i>Two</i>"
        for n in range(10)
    ]
    assert {text.value for text in template_nodes(layout_of(pages))} == {"Often"}


@pytest.mark.parametrize(
    ("page", "preferred"),
    [
        (
            "<p id='x'><b>Volume</b><i>{}</i>",
            "//b[normalize-space(text())='Volume']/following-sibling::i[1]/text()",
        ),
        ("<p id='x'><i>{}</i>", "//p[@id='x']/i[1]/text()"),
        ("<p><i>{}</i>", "/html/body[1]/p[1]/i[1]/text()"),
        (
            "<p><b>Far</b>" + "<span>" * 5 + "<i>{}</i>",
            "/html/body[1]/p[1]" + "/span[1]" * 5 + "/i[1]/text()",
        ),
    ],
)
def test_the_order_of_preference_and_the_six_steps(page, preferred):
    assert xpaths([page.format(f"v{n}") for n in range(5)]) == [preferred]


def test_a_rule_must_fill_a_fifth_of_the_pages():
    pages = [
        f"<p>a{n}</p>" + f"<i>b{n}</i>" * (n < 4) + f"<u>c{n}</u>" * (n < 3) for n in range(20)
    ]
    assert xpaths(pages) == ["/html/body[1]/p[1]/text()", "/html/body[1]/i[1]/text()"]


def test_identifiers_spread_from_the_seeds_through_each_site():
    def table(numbers):
        return {"key": {page: f"isbn{n:03}" for page, n in enumerate(numbers)}}

    tables = {"a": table([1, 2]), "b": table([2, 3]), "c": table([3, 4])}
    assert identify(tables, []) == {}
    assert identify(tables, ["ISBN-001"])["c"] == {"isbn003": 0, "isbn004": 1}


A1, A2, B1, B2, C1 = (SiteRule(name[0], name[1]) for name in ("a1", "a2", "b1", "b2", "c1"))


def test_a_rule_that_overlaps_a_confirmed_one_is_weak():
    overlaps = {A1: {A2}, A2: {A1}, B1: set(), B2: set()}
    assert weak_rules([Pair(0, A1, B1), Pair(0.2, A2, B2)], overlaps) == {A2}


def test_a_mapping_is_complete_once_it_meets_a_second_rule_of_a_site():
    assert mappings([Pair(0, A1, B1), Pair(0.1, B1, C1)]) == [[A1, B1, C1]]
    assert mappings([Pair(0, A1, B1), Pair(0.1, A2, B1), Pair(0.2, B1, C1)]) == [[A1, B1]]


@pytest.mark.parametrize("seeded", [False, True])
def test_sites_that_share_entities_share_names(books, shop, library, save_site, seeded):
    folders = [save_site("shop", map(shop, books[:20])), save_site("lib", map(library, books[8:]))]
    seeds = [book["isbn"] for book in books[:3]] if seeded else []
    records = extract_sites(find_sites(folders), "weir", identifiers=seeds, raw=True).records
    in_shop, in_library = records[8], records[20]
    assert in_shop["ISBN-13"] == in_library["ISBN-13"] == books[8]["isbn"]
    assert in_shop["heading"] == in_library["heading"] == books[8]["title"]
    assert in_shop["price"] == books[8]["price"]


def test_sites_that_share_nothing_keep_their_columns(books, other_books, shop, library, save_site):
    folders = [save_site("shop", map(shop, books)), save_site("lib", map(library, other_books))]
    records = extract_sites(find_sites(folders), "weir").records
    assert records[0]["ISBN-13"] == books[0]["isbn"]
    assert records[-1]["Code"] == other_books[-1]["isbn"]
