"""The thesis's walk (section 3.2): search every year, by current names and then by former ones."""

import asyncio

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.series import Series
from venuecrawler.classify.thesis.hosts import HostFrequency
from venuecrawler.discovery.queries import name_pairs, query
from venuecrawler.discovery.stopping import StoppingRule
from venuecrawler.discovery.task import Judge, Task, Web, YearCandidates
from venuecrawler.verdict import Outcome, Verdict
from venuecrawler.web.reply import Failure, Fate, Hit


class ThesisWalk:
    def __init__(self, task: Task, web: Web, judge: Judge, hosts: HostFrequency) -> None:
        self._task, self._web, self._judge, self._hosts = task, web, judge, hosts
        self._series = Series(task.venue)
        self._verdicts: dict[int, Verdict] = {}
        self._opened: dict[str, Candidate | Failure] = {}

    async def run(self) -> dict[int, Verdict]:
        task = self._task
        rule = task.stopping
        rule.start(task.newest, task.oldest)
        for former in (False, True):
            names = name_pairs(task.venue, former)
            if names and task.recheck is None:
                await self._walk(rule, names)
                rule.rewind()
            for year in sorted(task.recheck or (), reverse=True):
                if names and not (year in self._verdicts and self._verdicts[year].edition):
                    await self._look(year, names)
        return self._verdicts

    async def _walk(self, rule: StoppingRule, names: list[str]) -> None:
        while rule.goes_on:
            is_known = rule.year in self._task.known
            match Outcome.FOUND if is_known else await self._look(rule.year, names):
                case Outcome.FOUND:
                    rule.hit()
                case Outcome.FAILED:
                    rule.skip()
                case _:
                    rule.miss()

    async def _look(self, year: int, names: list[str]) -> Outcome:
        answers = await asyncio.gather(*(self._web.search(query(name, [year])) for name in names))
        if trouble := next((each for each in answers if isinstance(each, Failure)), None):
            self._verdicts[year] = Verdict(Outcome.FAILED, f"search: {trouble.cause}")
            return Outcome.FAILED
        lists = [hits for hits in answers if not isinstance(hits, Failure)]
        ranked = sorted(
            (rank, n, hit) for n, hits in enumerate(lists) for rank, hit in enumerate(hits)
        )
        hits = {hit.url: hit for _, _, hit in ranked}
        for url in hits:
            self._hosts.add(url)
        new = [url for url in hits if url not in self._opened]
        self._opened.update(zip(new, await asyncio.gather(*map(self._web.open, new)), strict=True))
        pages = [page for url in hits if isinstance(page := self._opened[url], Candidate)]
        item = YearCandidates(self._series, year, pages)
        await self._judge(item)
        verdict = item.verdict if item.verdict.edition else self._excuse(year, [*hits.values()])
        earlier = self._verdicts.get(year)
        if verdict or not (earlier and earlier.outcome is Outcome.FAILED):
            self._verdicts[year] = verdict or item.verdict
        return self._verdicts[year].outcome

    def _excuse(self, year: int, hits: list[Hit]) -> Verdict | None:
        """A passing failure of a hit that could have been this year's page."""
        for hit in hits:
            failure, text = self._opened[hit.url], f"{hit.url} {hit.title} {hit.snippet}"
            if isinstance(failure, Failure) and failure.fate is Fate.TROUBLE and str(year) in text:
                return Verdict(Outcome.FAILED, f"{hit.url}: {failure.cause}")
        return None
