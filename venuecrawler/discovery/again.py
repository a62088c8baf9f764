"""Judge again the pages that an earlier release chose, with no search."""

from venuecrawler.classify.series import Series
from venuecrawler.discovery.task import Judge, Task, Web, YearCandidates
from venuecrawler.verdict import Outcome, Verdict
from venuecrawler.web.reply import Failure


async def judge_again(task: Task, web: Web, judge: Judge) -> dict[int, Verdict]:
    """Return a verdict on each page of `task.again`, for a strategy that judges a page alone."""
    series, verdicts = Series(task.venue), {}
    for year, url in task.again.items():
        if isinstance(page := await web.open(url), Failure):
            verdicts[year] = Verdict(Outcome.FAILED, f"{url}: {page.cause}")
        else:
            await judge(item := YearCandidates(series, year, [page]))
            verdicts[year] = item.verdict
    return verdicts
