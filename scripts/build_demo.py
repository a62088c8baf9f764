"""Build the demo's archive and venue list: python scripts/build_demo.py [FOLDER].

The conference is the thesis's worked example (section 3.7), and every page is invented. It met
each year from 1990 to 2015 but 1997, ESAL became UFLA in 1994, and the sites of 1998 and 2009 are
lost. The same templates always give the same bytes.
"""

import calendar
import sys
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from icnde.files import atomic_output, write_records

SCRIPTS = Path(__file__).resolve().parent
DEMO = SCRIPTS.parent / "venuecrawler" / "demo"
NOTICE = "This page is invented for a demonstration. No such event or site exists."
CAPTURED = "2015-12-01T00:00:00Z"

FORMER_NAME = ("ESAL", "Symposium on Agricultural Informatics")
NAME = ("UFLA", "Conference on Computing in Agriculture")
YEARS = [year for year in range(1990, 2016) if year != 1997]
RENAMED, LOST = 1994, (1998, 2009)
FRAMESET, IN_PORTUGUESE, MOVED = 1996, 1999, 2004
CITIES = ("Lavras", "Belo Horizonte", "Lavras", "Ouro Preto", "Uberlândia")
PORTUGUESE_MONTHS = {9: "setembro", 10: "outubro", 11: "novembro"}

PAPERS = {
    2014: {
        "Forecasting Frost in Coffee Plantations from Cheap Sensors": "Helena Prado and Caio Nunes",
        "A Routing Heuristic for Milk Collection on Rural Roads": "Otto Lindqvist",
        "Counting Cattle in Aerial Images": "Mei Tanaka, Rui Barbosa and Irene Falk",
    },
    2015: {
        "Scheduling Irrigation under Uncertain Rainfall": "Caio Nunes and Amara Okafor",
        "Detecting Leaf Rust with a Phone's Camera": "Lia Moreira, Jonas Weber and Helena Prado",
        "SoilMap: An Open Atlas of Acidity": "Rui Barbosa",
    },
}

# Template, the edition that the page speaks of, and its address.
LOOK_ALIKES = (
    ("series", 2015, "https://ufla-conference.example/"),
    ("catalogue_index", 2015, "https://papershelf.example/series/77"),
    ("catalogue", 1995, "https://papershelf.example/volume/40706"),
    ("catalogue", 2006, "https://papershelf.example/volume/40716"),
    ("catalogue", 2010, "https://papershelf.example/volume/40720"),
    ("catalogue", 2014, "https://papershelf.example/volume/40724"),
    ("listing", 2011, "https://callboard.example/event/15873"),
    ("listing", 2015, "https://callboard.example/event/44120"),
    ("mailing_list", 2003, "http://lists.example/pipermail/agro-announce/000417.html"),
    ("lab_news", 2009, "http://soil-lab.example/news/paper-accepted"),
    ("lab_news", 2013, "http://soil-lab.example/news/another-paper-accepted"),
    ("namesake", 2012, "https://lasers.example/ufla2012/"),
)


@dataclass(frozen=True)
class Meeting:
    year: int
    ordinal: int
    acronym: str
    title: str
    previous: "Meeting | None"

    @property
    def name(self) -> str:
        return f"{self.acronym} {self.year}"

    @property
    def short_year(self) -> str:
        return f"{self.year % 100:02}"

    @property
    def url(self) -> str:
        if self.year < RENAMED:
            return f"http://www.esal.example/~dcc/esal{self.short_year}/"
        if self.year < 2000:
            return f"http://www.dcc.ufla.example/eventos/ufla{self.short_year}/"
        if self.year == MOVED:
            return f"http://www.agro.example/ufla{self.year}/"
        if self.year < 2008:
            return f"http://ufla{self.year}.example/"
        return f"https://ufla-conference.example/{self.year}/"

    @property
    def nth(self) -> str:
        last_digit = 0 if 10 < self.ordinal < 14 else self.ordinal % 10
        return str(self.ordinal) + {1: "st", 2: "nd", 3: "rd"}.get(last_digit, "th")

    @property
    def city(self) -> str:
        return CITIES[0] if self.year < 2000 else CITIES[self.year % len(CITIES)]

    @property
    def start(self) -> date:
        """The month's second Monday."""
        eighth = date(self.year, 9 + self.year % 3, 8)
        return eighth + timedelta(-eighth.weekday() % 7)

    @property
    def end(self) -> date:
        return self.start + timedelta(2)

    @property
    def month(self) -> str:
        return calendar.month_name[self.start.month]

    @property
    def portuguese_month(self) -> str:
        return PORTUGUESE_MONTHS[self.start.month]

    @property
    def papers(self) -> dict[str, str]:
        return PAPERS[self.year]

    def before(self, days: int) -> str:
        day = self.start - timedelta(days)
        return f"{calendar.month_name[day.month]} {day.day}, {day.year}"


def meetings() -> list[Meeting]:
    held: list[Meeting] = []
    for ordinal, year in enumerate(YEARS, 1):
        acronym, title = FORMER_NAME if year < RENAMED else NAME
        held.append(Meeting(year, ordinal, acronym, title, held[-1] if held else None))
    return held


def site(meeting: Meeting) -> Iterator[tuple[str, str]]:
    """The template and address of each page of an edition's own site."""
    if meeting.year == FRAMESET:
        yield "home_frameset", meeting.url
        yield "frame_menu", f"{meeting.url}menu.html"
        yield "frame_main", f"{meeting.url}main.html"
    elif meeting.year == IN_PORTUGUESE:
        yield "home_portuguese", meeting.url
    elif meeting.year < 2000:
        yield "home_plain", meeting.url
    elif meeting.year < 2008:
        yield "home_table", meeting.url
    else:
        yield "home_modern", meeting.url
        yield "sub_call", f"{meeting.url}cfp.html"
        yield "sub_committee", f"{meeting.url}committee.html"
    if meeting.year in PAPERS:
        yield "sub_program", f"{meeting.url}program.html"
    if meeting.year == MOVED:
        yield "refresh", f"http://ufla{meeting.year}.example/"


def pages() -> Iterator[tuple[str, str]]:
    """Each page's address and HTML."""
    loader = FileSystemLoader(SCRIPTS / "demo_pages")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    by_year = {meeting.year: meeting for meeting in meetings()}
    surviving = [year for year in YEARS if year not in LOST]
    own = [(name, year, url) for year in surviving for name, url in site(by_year[year])]
    for name, year, url in (*own, *LOOK_ALIKES):
        template = templates.get_template(f"{name}.html")
        yield url, template.render(e=by_year[year], editions=list(by_year.values()), notice=NOTICE)


def write_archive(path: Path) -> None:
    with atomic_output(path) as file:
        writer = WARCWriter(file, gzip=True)
        for url, html in pages():
            body = html.encode()
            record_id = f"<{uuid.uuid5(uuid.NAMESPACE_URL, url).urn}>"
            content_type = [("Content-Type", "text/html; charset=utf-8")]
            record = writer.create_warc_record(
                url,
                "response",
                payload=BytesIO(body),
                length=len(body),
                warc_headers_dict={"WARC-Record-ID": record_id, "WARC-Date": CAPTURED},
                http_headers=StatusAndHeaders("200 OK", content_type, protocol="HTTP/1.1"),
            )
            writer.write_record(record)


def main(folder: Path) -> None:
    write_archive(folder / "pages.warc.gz")
    columns = ("id", "acronym", "title", "former_acronym", "former_title")
    venue = dict(zip(columns, ("ufla", *NAME, *FORMER_NAME), strict=True))
    write_records([venue], folder / "venues.csv")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DEMO)
