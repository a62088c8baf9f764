"""Judge and read again the pages that an earlier release, or other weights, chose."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from venuecrawler.classify.candidate import Candidate
from venuecrawler.crawl.plan import known
from venuecrawler.crawl.sources import ArchivedWeb, Source
from venuecrawler.discovery.task import Task, Web
from venuecrawler.history.topics import TOPIC_OF
from venuecrawler.verdict import Outcome, Verdict
from venuecrawler.web.reply import Failure, Fate, Hit, Reply
from venuecrawler.web.urls import original

Walk = Callable[[Task, Web], Awaitable[dict[int, Verdict]]]
NOT_KEPT = Failure(Fate.ABSENT, "not kept")
NO_LETTERS = re.compile(r"[\W_]+")


class KeptWeb:
    """The pages under review, and the source's for any other address. It makes no search."""

    has_archive = False

    def __init__(self, pages: Mapping[str, Candidate], source: Source) -> None:
        self._pages, self._source = pages, source

    async def open(self, url: str) -> Candidate | Failure:
        return self._pages.get(url) or await self._source.open(url)

    async def open_capture(self, url: str, year: int) -> Candidate | Failure:
        return NOT_KEPT

    async def search(self, query: str) -> list[Hit]:
        return []


async def review(
    task: Task,
    verdicts: Mapping[int, Verdict],
    replies: Mapping[int, Mapping[str, Reply]],
    source: Source,
    walk: Walk,
    version: str,
) -> dict[int, Verdict]:
    """Return new verdicts for the years in `replies`. A year with none kept costs one fetch.

    A page that has gone or changed is no evidence against its edition, and one that is in
    trouble is left for the next run.
    """
    opened = await asyncio.gather(
        *(source.open(verdicts[year].url, kept or None) for year, kept in replies.items())
    )
    pages, after = {}, {}
    for year, page in zip(replies, opened, strict=True):
        old = verdicts[year]
        if isinstance(page, Candidate):
            pages[year] = replace(page, entry=old.entry or original(old.url))
        if isinstance(page, Candidate) or page.fate is not Fate.TROUBLE:
            after[year] = replace(old, version=version)
    is_fixed = isinstance(source, ArchivedWeb)
    unchanged = {y for y in pages if is_fixed or replies[y] or _still_says(pages[y], verdicts[y])}
    again = {year: f"{verdicts[year].url}#{year}" for year in pages}  # years may share an address
    others = known(task.venue, {year: v for year, v in verdicts.items() if year not in pages})
    task = replace(task, known=others, recheck=frozenset(pages), again=again)
    web = KeptWeb({again[year]: page for year, page in pages.items()}, source)
    found = await walk(task, web) if pages else {}
    for year in pages:
        new = found.get(year, Verdict(Outcome.ABSENT))
        if new.claims:
            after[year] = new if year in unchanged else _with_older_facts(new, verdicts[year])
        elif year in unchanged:
            reason = f"{verdicts[year].url} was judged again and refused. {new.reason}"
            after[year] = Verdict(Outcome.WITHDRAWN, reason.strip())
    return after


def _still_says(candidate: Candidate, verdict: Verdict) -> bool:
    """Whether a page that was fetched anew holds all that the verdict quoted from it."""
    page = candidate.page
    text = _letters(" ".join([page.title, page.text, *page.alts, page.description]))
    return all(_letters(claim.quote) in text for claim in verdict.claims)


def _letters(text: str) -> str:
    return NO_LETTERS.sub("", text).casefold()


def _with_older_facts(new: Verdict, old: Verdict) -> Verdict:
    topics = {TOPIC_OF.get(claim.field, claim.field) for claim in new.claims}
    older = [c for c in old.claims if c.quote and TOPIC_OF.get(c.field, c.field) not in topics]
    return replace(new, claims=[*new.claims, *older])
