"""Pages that the web is full of and the corpus lacks, made from the corpus's own."""

import re
from dataclasses import replace
from random import Random

from venuecrawler.classify.names import Names
from venuecrawler.extract.edition import read_edition
from venuecrawler.extract.heading import parse_heading
from venuecrawler.items import Venue
from venuecrawler.names.folding import fold
from venuecrawler.page import Page

OTHER_ADDRESSES = (
    "http://www.cs.uni.example/~lab/{name}{short}/",
    "http://www.uni.example/research/events/{name}{year}/",
    "http://institute.example/conferences/{name}/{year}/",
    "http://www.uni.example/{name}{year}/",
    "http://lab.uni.example/workshop/",
    "https://sites.google.com/view/{name}-{year}/",
)
BLOCKS_WITH_HOSTS = 40
HOSTS_PER_PAGE = 2
CLAUSE_BREAK = re.compile(r"\n|\b(?:with|at|part of)\b|@")


def rehosted(page: Page, root: str, acronym: str, year: int, dice: Random) -> Page:
    """The corpus's sites have their own hosts; on the web, many sit deep in a university's."""
    name = re.sub(r"\W", "", acronym.lower())
    url = dice.choice(OTHER_ADDRESSES).format(name=name, year=year, short=str(year)[2:])
    links = tuple(link._replace(url=link.url.replace(root, url)) for link in page.links)
    return replace(page, url=url, links=links)


def events_named_on(page: Page, year: int | None, own: Names) -> list[Venue]:
    """The other events of its year that a home page names: its host, guests and neighbours."""
    titles: dict[str, str | None] = {}
    for block in page.blocks[:BLOCKS_WITH_HOSTS]:
        for clause in CLAUSE_BREAK.split(block[:400]):
            other = parse_heading(clause)
            if other.acronym and other.year == year and not own.mentioned(fold(clause)):
                titles[other.acronym] = titles.get(other.acronym) or other.title
    spelt = fold(" ".join(own.acronyms + own.titles))
    others = [acronym for acronym in titles if fold(acronym) not in spelt][:HOSTS_PER_PAGE]
    return [_unlisted(acronym, titles[acronym]) for acronym in others]


def subject_of(page: Page, series: str | None, year: int | None) -> Venue:
    """The venue that a third party's page is about, named just as that page names it."""
    facts = read_edition(page, year, None)
    return _unlisted(series or facts.acronym, facts.title)


def _unlisted(acronym: str | None, title: str | None) -> Venue:
    return Venue("", (acronym,) if acronym else (), (title,) if title else ())
