"""Invented things, and the menus, sidebars and footers that stand around them."""

import random
from typing import NamedTuple

WORDS = """amber birch cedar delta ember fjord grove heath inlet juniper kestrel larch meadow north
orchard pebble quarry river saffron timber upland valley willow yarrow harbour lantern copper velvet
summit canyon thistle marble compass beacon cinder drift falcon garnet hollow ivory""".split()
FILLER = "the of and a with in is for that on its from".split()
FIRST = "Ana Bruno Clara Dmitri Elif Farah Goran Hana Ivo Jun Kofi Lena Mateo Noor Olga".split()
LAST = "Almeida Brandt Costa Dahl Eze Fontaine Gupta Horvat Ito Jensen Kaya Lindqvist".split()
CITIES = "Lisbon Porto Graz Tartu Leeds Lyon Turin Ghent Malmö Cork Split Bergen".split()
TAGS = "Drama Comedy Travel Science History Garden Music Poetry Crime Nature Design".split()
MONTHS = "January March April May June July September October".split()
MENU = """Home,New in,Offers,Categories,Brands,Gift cards,Our stores,Help centre,Delivery,Returns
,Careers,Press room,Privacy policy,Terms of use,Contact us,Newsletter,My account,Sign in""".split(
    ","
)

SITES = {}


class InventedSite(NamedTuple):
    """`truth` has the records of each of `pages`."""

    kind: str
    pages: list
    truth: list


class Thing:
    """One entity, with every fact that a site might show. `n` counts the things of a page."""

    def __init__(self, rng, n):
        self.rng, self.n = rng, n
        self.id = rng.randrange(10_000, 99_999)
        self.title = self.words(2, 5).title()
        self.slug = self.title.lower().replace(" ", "-")
        self.link, self.image = f"/item/{self.slug}-{self.id}", f"/media/{self.id}.jpg"
        self.people = [f"{rng.choice(FIRST)} {rng.choice(LAST)}" for _ in range(1 + n % 3)]
        self.person, self.city = self.people[0], rng.choice(CITIES)
        self.company = f"{rng.choice(WORDS).title()} {rng.choice(['Ltd', 'Works', 'Labs'])}"
        self.tags = rng.sample(TAGS, rng.randint(1, 3))
        self.euros, self.cents = rng.randrange(3, 400), rng.randrange(10, 99)
        self.price = f"${self.euros}.{self.cents}"
        self.year, self.count = rng.randrange(1990, 2030), rng.randrange(2, 900)
        self.date = f"{rng.choice(MONTHS)} {rng.randint(1, 28)}, {self.year}"
        self.iso = f"{self.year}-0{rng.randint(1, 9)}-{rng.randint(10, 28)}"
        self.rating = f"{rng.randint(2, 4)}.{rng.randint(0, 9)}"
        self.street = f"{rng.randint(1, 200)} {rng.choice(WORDS).title()} Street"
        self.phone = f"({rng.randint(200, 999)}) 555-{rng.randint(1000, 9999)}"
        self.summary = self.sentence()
        self.paragraphs = [self.prose() for _ in range(rng.randint(3, 7))]

    def words(self, least, most):
        return " ".join(self.rng.sample(WORDS, self.rng.randint(least, most)))

    def sentence(self):
        pairs = (f"{self.rng.choice(FILLER)} {word}" for word in self.words(5, 10).split())
        return " ".join(pairs).capitalize() + "."

    def prose(self):
        return " ".join(self.sentence() for _ in range(self.rng.randint(3, 5)))

    def maybe(self, value, share=0.6):
        return value if self.rng.random() < share else None

    def others(self, count):
        return [Thing(self.rng, n) for n in range(count)]


def each(template, values, between=""):
    return between.join(template.replace("{}", str(value)) for value in values)


def optional(template, value):
    return "" if value is None else each(template, [value])


def _page(style, title, main, thing, head=""):
    """Three kinds of surroundings: semantic tags, named divs, and divs that say nothing."""
    links = [f'<a href="/{name.lower().replace(" ", "-")}">{name}</a>' for name in MENU]
    popular = "".join(
        f'<li><a href="{t.link}">{t.title}</a> <small>{t.count} views</small></li>'
        for t in thing.others(4)
    )
    nav, side, foot = [
        (("nav", ""), ("aside", ""), ("footer", "")),
        (("div", "top-menu"), ("div", "sidebar"), ("div", "site-footer")),
        (("div", "x1"), ("div", "x2"), ("div", "x3")),
    ][style % 3]

    def block(kind, inner):
        return f'<{kind[0]} class="{kind[1]}">{inner}</{kind[0]}>'

    columns = "".join(
        f"<div><h4>{name}</h4><ul>{each('<li>{}</li>', links[n::3])}</ul></div>"
        for n, name in enumerate(["Shop", "Company", "Support"])
    )
    return f"""<!doctype html><html><head><title>{title} | Corner House</title>{head}</head><body>
    {block(nav, f"<a href='/'><img src='/logo.png'></a><ul>{each('<li>{}</li>', links[:12])}</ul>")}
    <div id="content">{main}</div>{block(side, f"<h3>Most read</h3><ul>{popular}</ul>")}
    {block(foot, f"{columns}<p>© Corner House. All rights reserved.</p>")}</body></html>"""


def _present(fields):
    return {name: value for name, value in fields.items() if value}


def listing(around="<div>{}</div>", count=12, pages=1, group=None):
    """Registers a function from a thing to its HTML and its fields, which are None for an advert.

    `group` is a number of things and the template that holds so many, as a grid's row does.
    """

    def register(function):
        style = len(SITES)

        def build(seed=0, pages=pages):
            rng, site = random.Random(f"{function.__name__}{seed}"), InventedSite("list", [], [])
            for number in range(pages):
                things = [Thing(rng, n) for n in range(count)]
                parts, fields = zip(*map(function, things), strict=True)
                if group:
                    size, template = group
                    rows = ("".join(parts[n : n + size]) for n in range(0, count, size))
                    parts = [
                        template.replace("{}", r).replace("{0}", rng.choice(TAGS)) for r in rows
                    ]
                title = f"{TAGS[number * (style % 2)]} results"
                pager = each('<a href="?page={}">{}</a>', range(1, 5 * (style % 4 > 0)), " ")
                intro = f"<p>{things[0].prose()}</p>" * (style % 5 == 0)
                main = (
                    f"<h1>{title}</h1>{intro}{around.replace('{}', ''.join(parts))}<p>{pager}</p>"
                )
                site.pages.append(_page(style, title, main, things[0]))
                site.truth.append([_present(record) for record in fields if record])
            return site

        SITES[function.__name__] = build

    return register


def detail(pages=8):
    """Registers a function from a thing to its page's HTML, its fields, and maybe a `head`."""

    def register(function):
        style = len(SITES)

        def build(seed=0, pages=pages):
            rng, site = random.Random(f"{function.__name__}{seed}"), InventedSite("detail", [], [])
            for n in range(pages):
                thing = Thing(rng, n)
                main, fields, *head = function(thing)
                site.pages.append(_page(style, thing.title, main, thing, *head))
                site.truth.append([_present(fields)])
            return site

        SITES[function.__name__] = build

    return register
