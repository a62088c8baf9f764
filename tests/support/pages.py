"""Invented conference pages."""

ACRONYM, TITLE = "WBG", "Workshop on Blue Graphs"
VENUE = f"{ACRONYM}: {TITLE}"
MENU = ("Call for Papers", "Important Dates", "Program", "Committee", "Registration", "Venue")


def nth(number):
    last = 0 if 10 < number % 100 < 14 else number % 10
    return f"{number}" + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def home(
    year,
    ordinal=None,
    acronym=ACRONYM,
    title=TITLE,
    place="Oslo, Norway",
    days="May 4-6",
    links=None,
):
    heading = f"{nth(ordinal)} {title}" if ordinal else title
    menu = "".join(f'<li><a href="{entry.split()[0].lower()}.html">{entry}</a>' for entry in MENU)
    others = "".join(f'<a href="{url}">{text}</a> ' for text, url in (links or {}).items())
    return f"""<!doctype html><title>{acronym} {year}</title>
<h1>{heading} ({acronym} {year})</h1><p>{days}, {year}, {place}</p><ul>{menu}</ul>
<p>Welcome to {acronym} {year}. The workshop aims to bring together researchers and practitioners
from academia and industry to discuss recent advances. We invite original contributions; topics of
interest include, but are not limited to, theory, applications and tools.
It will be held as a forum for discussion.</p>
<h2>Important dates</h2><p>Paper submission deadline: January 15, {year}</p>
<p>Notification of acceptance: March 1, {year}</p><p>Camera-ready papers: April 1, {year}</p>
<p>{others}</p>"""


def series_page(links, title=TITLE, acronym=ACRONYM):
    editions = "".join(f'<li><a href="{url}">{text}</a>' for text, url in links.items())
    return (
        f"<title>{acronym}: {title}</title><h1>{title}</h1><p>Past editions</p><ul>{editions}</ul>"
    )


def listing(year, link=None):
    official = f'<p>Link: <a href="{link}">{link}</a></p>' if link else ""
    sections = "".join(
        f'<a href="/{word}">{word}</a> ' for word in ("Categories", "Login", "Subscribe", "About")
    )
    return f"""<title>{ACRONYM} {year} : {TITLE} | Confspotter</title><nav>{sections}</nav>
<h1>{ACRONYM} {year} : {TITLE}</h1>
<p>When: May 4-6, {year}. Where: Oslo, Norway</p>{official}
<p>Submission deadline: January 15, {year}</p>
<h2>Related events</h2><a href="/e/17">XYZ {year}</a>"""


def publish_series(web, years, first=2000, acronym=ACRONYM, title=TITLE):
    for year in years:
        web.publish(
            f"http://{acronym.lower()}.example/{year}/",
            home(year, year - first + 1, acronym, title),
        )


def publish_catalogue(web, folder, subjects, years):
    """A workshop on each subject, and `list.csv` with them all, numbered from 0."""
    rows = ["id,acronym,title"]
    for number, subject in enumerate(subjects):
        acronym, title = f"W{subject[:3].upper()}", f"Workshop on {subject}"
        publish_series(web, years, acronym=acronym, title=title)
        rows.append(f"{number},{acronym},{title}")
    (folder / "list.csv").write_text("\n".join(rows))
