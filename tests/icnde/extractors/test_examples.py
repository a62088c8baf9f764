import logging

import pytest

from icnde.errors import InputError
from icnde.extractors import extract_sites, find_sites

FIELDS = ["title", "authors", "publisher", "date", "isbn"]


def only(book, fields=FIELDS):
    return {field: book[field] for field in fields}


def extracted(folder, examples, method="default"):
    records = extract_sites(find_sites([folder]), method, examples).records
    return [{k: v for k, v in record.items() if k not in ("site", "page")} for record in records]


@pytest.fixture
def folder(books, shop, save_site):
    return save_site("shop", map(shop, books))


@pytest.mark.parametrize("spell", ["{:04}", "{}", "{:04}.html"])
def test_examples_on_named_pages_give_their_fields_and_parts(books, folder, spell):
    examples = [{"page": spell.format(n), **only(books[n])} for n in range(3)]
    assert extracted(folder, examples) == [only(book) for book in books]


def test_one_example_is_found_on_its_page_by_its_values(books, folder):
    assert extracted(folder, [only(books[17])]) == [only(book) for book in books]


def test_the_same_entities_as_another_site_writes_them(books, folder):
    examples = [
        {"site": "else", "page": "0000", "name": b["title"].upper(), "code": f"978-{b['isbn'][3:]}"}
        for b in books[5:8]
    ]
    assert extracted(folder, examples) == [{"name": b["title"], "code": b["isbn"]} for b in books]


def test_values_of_the_same_kind(books, other_books, folder):
    fields = [*FIELDS, "price"]
    examples = [{"site": "else", **only(book, fields)} for book in other_books]
    assert extracted(folder, examples) == [only(book, fields) for book in books]


@pytest.mark.parametrize("method", ["weir", "trinity"])
def test_the_published_methods_take_examples(books, folder, method):
    examples = [only(book, ["title", "isbn"]) for book in books[:3]]
    assert extracted(folder, examples, method) == [only(book, ["title", "isbn"]) for book in books]


def test_a_field_that_the_site_lacks_is_reported_and_not_guessed(books, folder, caplog):
    examples = [{"isbn": b["isbn"], "web": f"https://example.org/{n}"} for n, b in enumerate(books)]
    with caplog.at_level(logging.WARNING):
        assert extracted(folder, examples) == [only(book, ["isbn"]) for book in books]
    assert "nothing on the pages is like the examples of web" in caplog.text


def test_a_note_beside_an_example_is_not_taken_for_a_field(books, folder):
    examples = [{"page": "0000", "isbn": books[0]["isbn"], "remarks": "Checked Twice"}]
    assert extracted(folder, examples) == [only(book, ["isbn"]) for book in books]


def test_cleaning_does_not_overrule_an_example(books, save_site):
    folder = save_site("s", [f"<h1>{book['title']} | Corner Shop</h1>" for book in books])
    wanted = [{"name": f"{book['title']} | Corner Shop"} for book in books]
    assert extracted(folder, [{"page": "0000", **wanted[0]}]) == wanted


def test_each_site_takes_its_own_fields_from_one_file(books, folder, library, save_site):
    sites = find_sites([folder, save_site("library", map(library, books))])
    examples = [
        {"site": "shop", "page": "0000", "price": books[0]["price"]},
        {"site": "library", "page": "0000", "isbn": books[0]["isbn"]},
    ]
    wrappers = extract_sites(sites, examples=examples).wrappers
    assert [list(wrapper.fields) for wrapper in wrappers] == [["price"], ["isbn"]]


@pytest.mark.parametrize(
    ("examples", "cause"),
    [([], "hold no values"), ([{"page": "1"}], "hold no values"), ([{"a": {"b": 1}}], "nested")],
)
def test_unusable_examples_say_why(folder, examples, cause):
    with pytest.raises(InputError, match=cause):
        extracted(folder, examples)
