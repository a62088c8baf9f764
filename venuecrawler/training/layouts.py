"""Lay real papers out in invented ways, so that training sees more layouts than its sites have."""

from collections.abc import Sequence
from html import escape
from random import Random

from venuecrawler.items import Paper

STYLES = ("{}", "{}", "<b>{}</b>", "<i>{}</i>", "<a>{}</a>", "<span>{}</span>")
TITLES = (*STYLES, "<b>{}</b>", "<a><b>{}</b></a>", "“{}”", '"{}"', "<h4>{}</h4>")
ON_ONE_LINE = (". ", ". ", ": ", " - ", ", ", " – ", " — ")
ON_TWO_LINES = ("<br>", "<br>", "<br>", "</div><div>", "</td><td>", ".<br>", "<br>Authors: ")
ITEMS = ("<li>{}</li>", "<p>{}</p>", "{}<br><br>", "<div>{}</div>", "<tr><td>{}</td></tr>")
LEADS = ("", "", "", "{n}. ", "[{n}] ", "#{n} ", "{h}:{m} ", "{h}:{m} - {h}:55 ", "Paper {n}: ")
TAILS = (
    *(
        "",
        "",
        "",
        " [<a>pdf</a>] [<a>slides</a>]",
        " (short paper)",
        "<br><a>DOI</a> <a>Pre-print</a>",
    ),
    *(" <b>Best Paper Award</b>", " {n}-{n}9", "<br><a>Abstract</a> | <a>Video</a>", " (Poster)"),
)
AFFILIATED = ("{0}", "{0}", "{0}", "{0} ({1})", "{0} <i>({1})</i>", "<a>{0}</a><span> {1}</span>")
HEADINGS = ("Accepted Papers", "Program", "Posters", "Long papers", "Session 2", "Research Track")


def invent_page(
    papers: Sequence[Paper], affiliations: Sequence[str], others: Sequence[str], random: Random
) -> tuple[str, list[Paper]]:
    """Return a page that lists the papers in one random layout, and the papers as it has them."""
    pick = random.choice
    title_style, names_style, person = pick(TITLES), pick(STYLES), pick(AFFILIATED)
    item, lead, tail = pick(ITEMS), pick(LEADS), pick(TAILS)
    between = pick(pick((ON_ONE_LINE, ON_TWO_LINES, ON_TWO_LINES)))
    comma, last = pick(
        ((", ", ", "), (", ", " and "), (", ", ", and "), ("; ", "; "), (", ", " & "))
    )
    shape = pick(
        ("{t}{b}{a}",) * 9
        + ("{a}{b}{t}",) * 6
        + ("{t} ({a})", "{t} by {a}", "{t}", "{t}<br>by {a}")
    )
    if shape.startswith("{a}"):
        between = between.removesuffix("Authors: ")
    if random.random() < 1 / 8:
        person, comma, last = "{0}, {1}", "; ", "; "
    if "td" in between:
        item = ITEMS[-1]
    spell = pick((str,) * 6 + (_initials_first, _initials_last))
    recase = pick((str,) * 8 + (str.title, str.upper))
    html, shown = [f"<h2>{pick(HEADINGS)}</h2><table>"], []
    for number, paper in enumerate(papers):
        title, authors = recase(paper["title"]), [spell(name) for name in paper["authors"]]
        people = [person.format(escape(name), escape(pick(affiliations))) for name in authors]
        names = last.join(filter(None, [comma.join(people[:-1]), *people[-1:]]))
        parts = {
            "t": title_style.format(escape(title)),
            "a": names_style.format(names),
            "b": between,
        }
        numbers = {"n": number + 1, "h": 9 + number % 9, "m": 10 + number % 4 * 10}
        entry = lead.format(**numbers) + shape.format(**parts) + tail.format(**numbers)
        html.append(item.format(entry))
        shown.append(Paper(title=title, authors=authors))
        if random.random() < 1 / 6:
            html.append(item.format(pick(STYLES).format(escape(pick(others)))))
    return "".join(html), shown


def _initials_first(name: str) -> str:
    *given, family = name.split()
    return " ".join([*(f"{word[0]}." for word in given), family])


def _initials_last(name: str) -> str:
    *given, family = name.split()
    return f"{family}, {given[0][0]}." if given else family
