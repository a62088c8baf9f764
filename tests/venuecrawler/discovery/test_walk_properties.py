"""The stopping rule, the queries, and walks over pages of any content."""

import asyncio
import re

from hypothesis import given
from hypothesis import strategies as st

from venuecrawler.classify.candidate import Candidate
from venuecrawler.crawl.strategies import Default
from venuecrawler.discovery.leads import MAX_PER_ROUTE, MAX_UNDATED
from venuecrawler.discovery.queries import name_pairs, query
from venuecrawler.discovery.stopping import StoppingRule
from venuecrawler.discovery.task import Task
from venuecrawler.items import Edition, Venue
from venuecrawler.page import parse_page
from venuecrawler.verdict import Outcome, Verdict
from venuecrawler.web.reply import Hit

PIECES = st.sampled_from(
    [
        *("XC", "xc", "2010", "'09", "1999", "/", "../", "?", "%", "[", "(", " ", "\n", "@", ":"),
        *("http://xc.example/", "<title>", "</title>", "<h1>", '<a href="', '">', "</a>", "Home"),
        *("Past editions", "Conference on X", "co-located with", "May 4-6, ", "index.html"),
    ]
)
TEXT = st.lists(PIECES | st.text(max_size=3), max_size=30).map("".join)


@given(st.sets(st.integers(1980, 2020)))
def test_the_walk_takes_what_no_gap_of_five_years_cuts_off(held):
    rule, found = StoppingRule(2020, 1960), []
    while rule.goes_on:
        if rule.year in held:
            found.append(rule.year)
            rule.hit()
        else:
            rule.miss()
    expected, reach = [], 2020 - 24
    for year in sorted(held, reverse=True):
        if year >= reach:
            expected, reach = [*expected, year], year - 5
    assert found == expected


def test_the_first_name_a_seeded_share_of_the_rest_and_all_former_ones():
    venue = Venue("1", ("A", "B", "C"), tuple("STUVWXY"), ("F",), ("Old", "Older"))
    current = name_pairs(venue, former=False)
    assert (current[0], len(set(current))) == ("A S", 1 + 6)
    assert current == name_pairs(venue, former=False)
    assert name_pairs(venue, former=True) == ["F Old", "F Older"]
    assert name_pairs(Venue("2", titles=("Only",)), former=False) == ["Only"]


@given(st.text() | st.sampled_from(["!bang :fr site:x.example -not", '"a" !!g']))
def test_a_name_never_becomes_an_operator(name):
    assert not re.search(r'[!:"]|(?<!\S)[-+]', query(name, [2020]))


class Maze:
    """Every address answers, with the same markup and a link that is new."""

    has_archive = True

    def __init__(self, html, hits):
        self.html, self.hits, self.opened = html, hits, 0

    async def search(self, text):
        return self.hits

    async def open(self, url, year=None):
        self.opened += 1
        link = f'<a href="/{self.opened}/">XC {2000 + self.opened % 13}</a>'
        link += f'<a href="/p{self.opened}">Past</a>'
        return Candidate(parse_page(link + self.html, url), url)

    open_capture = open


@given(
    TEXT,
    st.lists(st.builds(Hit, TEXT.map("http://xc.example/".__add__) | TEXT, TEXT, TEXT), max_size=3),
    TEXT,
    st.booleans(),
)
def test_any_walk_ends_within_its_bounds(html, hits, title, is_credulous):
    strategy, maze = Default(None), Maze(html, hits)

    async def judge(item):
        assert 0 <= strategy.choose(item).confidence <= 1
        if is_credulous:
            item.chosen, item.confidence = item.candidates[-1], 1
            edition = Edition(url=item.chosen.page.url, title=title, confidence=1)
            item.verdict = Verdict(Outcome.FOUND, edition=edition)

    task = Task(Venue("1", ("XC",), (title,)), newest=2012, oldest=2008, this_year=2012)
    verdicts = asyncio.run(strategy.walk(task, maze, judge))
    assert set(verdicts) <= set(range(2008, 2013))
    assert maze.opened <= MAX_UNDATED + MAX_PER_ROUTE * 60
