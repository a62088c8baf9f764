import re

from hypothesis import given
from hypothesis import strategies as st

from icnde.extractors import learn
from icnde.extractors.pages import Page
from icnde.extractors.trinity.tree import shared_pattern


@given(st.lists(st.text("abc", min_size=1, max_size=12), min_size=2, max_size=4), st.integers(1, 6))
def test_the_pattern_is_the_longest_that_all_share_up_to_the_limit(texts, longest):
    runs = {texts[0][start : start + size] for start in range(12) for size in range(longest + 1)}
    shared = {run for run in runs if all(run in text for text in texts)}
    pattern = shared_pattern(texts, longest)
    assert pattern in shared
    assert len(pattern) == max(map(len, shared))


def test_the_expression_has_optional_and_repeated_parts():
    def page(title, authors, note=""):
        rows = "".join(f"<p><b>{name}</b><s>by</s><u>{len(name)}</u></p>" for name in authors)
        return f"<h1>{title}</h1><div>{rows}</div>" + (note and f"<i>{note}</i>")

    pages = [
        page("Java", ["Bloch"]),
        page("C++", ["Meyers", "Prata"], "Used"),
        page("PHP", ["Gilmore", "Powers", "Lurig"], "New"),
    ]
    wrapper = learn(pages, "trinity")
    expression = re.sub(r"\{\d+\}", "_", str(wrapper.expression))
    assert expression.startswith("<html><body><h1>_</h1><div><p><b>_")
    assert ")*" in expression
    assert ")?" in expression
    unseen = wrapper.extract(page("Go", ["Pike", "Cox"], "Rare"))
    assert {"Go", "Rare"} <= {value for value in unseen.values() if isinstance(value, str)}


def test_labelled_fields_of_unseen_pages(books, other_books, library):
    wrapper = learn([library(book) for book in books], "trinity")
    for book in other_books:
        record = wrapper.extract(library(book))
        assert (record["Code"], record["Imprint"]) == (book["isbn"], book["publisher"])


def test_a_page_that_nearly_matches_thousands_of_times_ends(books, shop):
    wrapper = learn([shop(book) for book in books], "trinity")
    page = Page("", "<table>" + "<tr><th>Authors</th><td><a>x</a></td></tr>" * 4000).parse()
    assert not wrapper.fits(wrapper.read(page))
