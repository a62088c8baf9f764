import random

import pytest

WORDS = ["Amber", "Birch", "Cedar", "Delta", "Ember", "Fjord", "Grove", "Heath", "Inlet", "Juniper"]
WORDS += ["Kestrel", "Larch", "Moor"]


def invent_books(count, seed=0):
    rng = random.Random(seed)

    def name():
        return f"{rng.choice(WORDS)}a {rng.choice(WORDS)}{rng.choice(['son', 'ley', 'ard'])}"

    return [
        {
            "title": f"{' '.join(rng.sample(WORDS, 3))} {WORDS[number % len(WORDS)]}s",
            "authors": [name() for _ in range((1, 1, 1, 2, 3)[number % 5])],
            "isbn": f"978{rng.randrange(10**9, 10**10)}",
            "publisher": f"{rng.choice(WORDS)} {rng.choice(['Press', 'House', 'Books'])}",
            "date": f"{rng.choice(['May', 'June', 'March'])} {rng.randrange(1990, 2020)}",
            "price": f"${rng.randrange(5, 60)}.{rng.randrange(10, 99)}",
            "series": f"{rng.choice(WORDS)} Cycle" if number % 3 == 1 else None,
        }
        for number in range(count)
    ]


def shop_page(book):
    """A table of labelled rows, one of them optional, between a menu and a footer."""
    series = f"<tr><th>Series</th><td>{book['series']}</td></tr>" if book["series"] else ""
    authors = ", ".join(f"<a href='#'>{author}</a>" for author in book["authors"])
    return f"""<html><head><title>{book["title"]} | Corner Shop</title></head><body>
    <ul id="menu"><li><a>Home</a></li><li><a>Fiction</a></li><li><a>Basket</a></li></ul>
    <div id="book"><h1>{book["title"]}</h1><span class="price">{book["price"]}</span><table>
    <tr><th>Authors</th><td>{authors}</td></tr>{series}
    <tr><th>Publisher</th><td>{book["publisher"]} ({book["date"]})</td></tr>
    <tr><th>ISBN-13</th><td>{book["isbn"]}</td></tr></table></div>
    <p class="footer"><a>About us</a> <a>Terms of use</a></p></body></html>"""


def library_page(book):
    """Loose text after bold labels, with no ids or classes."""
    series = f"<b>Series:</b> {book['series']}<br>" if book["series"] else ""
    return f"""<body><center>Town library</center><h2>{book["title"]}</h2><p>
    <b>Code:</b> {book["isbn"]}<br>{series}<b>Imprint:</b> {book["publisher"]}<br>
    <b>Issued:</b> {book["date"]}<br></p></body>"""


@pytest.fixture
def books():
    return invent_books(30)


@pytest.fixture
def other_books():
    return invent_books(40, seed=1)


@pytest.fixture
def shop():
    return shop_page


@pytest.fixture
def library():
    return library_page


@pytest.fixture
def save_site(tmp_path):
    def save(name, pages):
        folder = tmp_path / name
        folder.mkdir(parents=True)
        for number, html in enumerate(pages):
            (folder / f"{number:04}.html").write_text(html, "utf-8")
        return folder

    return save
