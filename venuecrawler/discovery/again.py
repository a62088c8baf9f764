"""Judge again the pages that an earlier release chose, with no search."""

import asyncio

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.series import Series
from venuecrawler.discovery.task import Judge, Task, Web, YearCandidates
from venuecrawler.verdict import Outcome, Verdict
from venuecrawler.web.reply import Failure


async def judge_again(task: Task, web: Web, judge: Judge) -> dict[int, Verdict]:
    """Return a verdict on each page of `task.again`. One that cannot be opened has failed."""
    years = sorted(task.again, reverse=True)
    opened = await asyncio.gather(*(web.open(task.again[year]) for year in years))
    series, verdicts = Series(task.venue), {}
    pages: dict[int, Candidate] = {}
    for year, page in zip(years, opened, strict=True):
        if isinstance(page, Failure):
            verdicts[year] = Verdict(Outcome.FAILED, f"{task.again[year]}: {page.cause}")
        else:
            pages[year] = page
    # An edition accepted in one round speaks for its neighbours in the next.
    for _ in pages:
        before = set(series.neighbours())
        for year, page in pages.items():
            await judge(item := YearCandidates(series, year, [page]))
            verdicts[year] = item.verdict
            if item.verdict.edition:
                series.add(year, item.verdict.edition, page.addresses(year)[0])
                for link in page.page.links:
                    series.note_link(link.url, year)
            else:
                series.remove(year)
        if before == set(series.neighbours()):
            break
    return verdicts
