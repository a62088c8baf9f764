"""The two strategies: the same steps, each with its own walk, classifier and reader."""

import hashlib
from collections.abc import Callable, Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple, Protocol

from scrapy.settings import BaseSettings

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.journal import journal_chance
from venuecrawler.classify.names import listed_names
from venuecrawler.classify.ranker.model import THRESHOLD, Ranker
from venuecrawler.classify.rivals import Rivals
from venuecrawler.classify.thesis.classifier import ThesisClassifier
from venuecrawler.classify.thesis.hosts import HostFrequency
from venuecrawler.classify.thesis.options import ThesisOptions
from venuecrawler.discovery.again import judge_again
from venuecrawler.discovery.default_walk import DefaultWalk
from venuecrawler.discovery.journal_walk import JournalWalk
from venuecrawler.discovery.queries import name_pairs
from venuecrawler.discovery.task import Judge, Task, Web, YearCandidates
from venuecrawler.discovery.thesis_walk import ThesisWalk
from venuecrawler.extract import thesis
from venuecrawler.extract.choice import load_weights
from venuecrawler.extract.edition import read_claims
from venuecrawler.extract.journal import read_journal
from venuecrawler.history import claims_of
from venuecrawler.items import Claim, Edition, Venue
from venuecrawler.verdict import Verdict

#: A page that reads this surely, and by the listed names, is not read again with their help.
SETTLED = 0.9
YEARS_IN_A_WALK = 25
SEARCHES_IN_A_WALK = 12


class Choice(NamedTuple):
    """The official page, or else why there is none."""

    candidate: Candidate | None
    confidence: float = 0.0
    reason: str = ""


class Strategy(Protocol):
    name: str
    reads_banners: bool

    async def walk(self, task: Task, web: Web, judge: Judge) -> dict[int, Verdict]: ...

    def searches(self, task: Task) -> int:
        """An estimate."""

    def choose(self, item: YearCandidates) -> Choice: ...

    def read(self, candidate: Candidate, year: int, venue: Venue) -> list[Claim]: ...


class Default:
    name = "default"
    reads_banners = True

    def __init__(self, model: Path | None, listed: Sequence[Venue] = ()) -> None:
        self._ranker, self._reader = Ranker.load(model, Rivals(listed)), load_weights(model)

    async def walk(self, task: Task, web: Web, judge: Judge) -> dict[int, Verdict]:
        return await DefaultWalk(task, web, judge, self._ranker).run()

    def searches(self, task: Task) -> int:
        years = task.newest - task.oldest + 1 if task.recheck is None else len(task.recheck)
        return min(SEARCHES_IN_A_WALK, ceil(years / 3) + (task.recheck is None))

    def choose(self, item: YearCandidates) -> Choice:
        return _likeliest(item, lambda page: self._ranker.chance(page, item.year, item.series))

    def read(self, candidate: Candidate, year: int, venue: Venue) -> list[Claim]:
        profile, names = candidate.profile, listed_names(venue)
        own = profile.reading
        is_settled = (
            self._reader is load_weights(None)
            and profile.year == year
            and own.acronym in names.acronyms
            and own.title in names.titles
            and all(claim.probability >= SETTLED for claim in profile.claims)
        )
        return (
            profile.claims if is_settled else read_claims(profile.page, year, venue, self._reader)
        )


class Thesis:
    reads_banners = False

    def __init__(self, model: Path | None, settings: BaseSettings) -> None:
        options = ThesisOptions.from_settings(settings)
        self._classifier = ThesisClassifier(options, model)
        self.hosts = HostFrequency()
        is_stock = not model and options == ThesisOptions()
        self.name = "thesis" if is_stock else f"thesis {_digest((options, self._classifier.genre))}"

    async def walk(self, task: Task, web: Web, judge: Judge) -> dict[int, Verdict]:
        if task.again:
            return await judge_again(task, web, judge)
        return await ThesisWalk(task, web, judge, self.hosts).run()

    def searches(self, task: Task) -> int:
        years = task.newest - task.oldest + 1 if task.recheck is None else len(task.recheck)
        return min(years, YEARS_IN_A_WALK) * len(name_pairs(task.venue, former=False))

    def choose(self, item: YearCandidates) -> Choice:
        pages = [candidate.page for candidate in item.candidates]
        terms = [candidate.profile.terms for candidate in item.candidates]
        if chosen := self._classifier.choose(
            item.series.venue, item.year, pages, terms, self.hosts
        ):
            return Choice(item.candidates[chosen[0]], chosen[1])
        return Choice(None, reason=f"none of {len(pages)} search results is the official page")

    def read(self, candidate: Candidate, year: int, venue: Venue) -> list[Claim]:
        return _facts(thesis.read_edition(candidate.page, year, venue))


class Journals:
    """Journals have no editions, so either strategy leaves them to this one."""

    name = "journals"
    reads_banners = False

    async def walk(self, task: Task, web: Web, judge: Judge) -> dict[int, Verdict]:
        if task.again:
            return await judge_again(task, web, judge)
        return await JournalWalk(task, web, judge).run()

    def searches(self, task: Task) -> int:
        return 1

    def choose(self, item: YearCandidates) -> Choice:
        return _likeliest(item, lambda page: journal_chance(page, item.series))

    def read(self, candidate: Candidate, year: int, venue: Venue) -> list[Claim]:
        return _facts(read_journal(candidate.page, venue))


def _likeliest(item: YearCandidates, chance: Callable[[Candidate], float]) -> Choice:
    if not item.candidates:
        return Choice(None, reason="no page to judge")
    chances = list(map(chance, item.candidates))
    best = item.candidates[chances.index(top := max(chances))]
    if top < THRESHOLD:
        return Choice(None, reason=f"the likeliest page, {best.page.url}, scores only {top:.2f}")
    return Choice(best, round(top, 3))


def _facts(edition: Edition) -> list[Claim]:
    return [claim for claim in claims_of(edition) if claim.field != "url"]


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:8]
