"""Only evidence of absence counts as a miss."""

import asyncio
from functools import partial

import pytest

from tests.support.pages import ACRONYM, TITLE
from venuecrawler.classify.ranker.model import Ranker
from venuecrawler.classify.thesis.hosts import HostFrequency
from venuecrawler.discovery.default_walk import DefaultWalk
from venuecrawler.discovery.journal_walk import JournalWalk
from venuecrawler.discovery.task import Task
from venuecrawler.discovery.thesis_walk import ThesisWalk
from venuecrawler.items import Venue
from venuecrawler.verdict import Outcome
from venuecrawler.web.reply import Failure, Fate, Hit

BLOCKED, GONE = Failure(Fate.TROUBLE, "blocked"), Failure(Fate.ABSENT, "HTTP 404")
default = partial(DefaultWalk, ranker=Ranker.load())
WALKS = [default, JournalWalk, lambda *parts: ThesisWalk(*parts, HostFrequency())]


class Answers:
    has_archive = True

    def __init__(self, hits, page, capture=GONE):
        self.hits, self.page, self.capture = hits, page, capture

    async def search(self, query):
        return self.hits

    async def open(self, url):
        return self.page

    async def open_capture(self, url, year):
        return self.capture


def outcomes(walk, web):
    async def judge(item):
        assert not item.candidates

    task = Task(Venue("1", (ACRONYM,), (TITLE,)), newest=2012, oldest=2009, this_year=2012)
    return {year: v.outcome for year, v in asyncio.run(walk(task, web, judge).run()).items()}


@pytest.mark.parametrize("walk", WALKS)
def test_a_search_in_trouble_is_no_miss_and_an_empty_one_is(walk):
    assert set(outcomes(walk, Answers(BLOCKED, GONE)).values()) == {Outcome.FAILED}
    assert set(outcomes(walk, Answers([], GONE)).values()) == {Outcome.ABSENT}


def test_a_blocked_front_page_may_hide_any_year():
    web = Answers([Hit("http://wbg.example/", TITLE)], BLOCKED)
    assert outcomes(default, web) == dict.fromkeys(range(2009, 2013), Outcome.FAILED)


@pytest.mark.parametrize("answers", [(BLOCKED, GONE), (GONE, BLOCKED)])
def test_trouble_at_a_years_page_or_its_capture_fails_that_year_alone(answers):
    found = outcomes(default, Answers([Hit("http://wbg.example/2010/", TITLE)], *answers))
    assert [year for year, outcome in found.items() if outcome is Outcome.FAILED] == [2010]
