"""What is left to do for a venue, given what earlier runs found."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta

from venuecrawler.crawl.arguments import Arguments
from venuecrawler.discovery.task import Task
from venuecrawler.history import resolve
from venuecrawler.items import Edition, Venue
from venuecrawler.state.verdicts import Progress, all_names, claims_in
from venuecrawler.verdict import NO_YEAR, Outcome, Verdict

REFRESH_AFTER = timedelta(days=7)
NOTHING = frozenset[int]()


def is_due(progress: Progress, args: Arguments) -> bool:
    """Whether it is time to look for a finished venue's news."""
    if args.refresh is not None:
        return args.refresh
    return args.today - (progress.finished or args.today) >= REFRESH_AFTER


def plan(
    venue: Venue,
    progress: Progress,
    verdicts: Mapping[int, Verdict],
    args: Arguments,
    refreshes: bool,
    has_browser: bool,
) -> Task:
    """Return a whole walk, or one that rechecks some years, or one that rechecks NOTHING."""
    whole = Task(venue, args.newest, args.oldest, args.today.year)
    failed = years_to_retry(verdicts, has_browser)
    years = _years_to_recheck(venue, progress, verdicts, args, refreshes, failed)
    if years is not None:
        whole = replace(whole, recheck=frozenset(filter(whole.wants, years)))
    return whole if whole.recheck == NOTHING else replace(whole, known=known(venue, verdicts))


def known(
    venue: Venue, verdicts: Mapping[int, Verdict], with_papers: bool = False
) -> dict[int, Edition]:
    """Return the editions that have a page, oldest first. Papers are too bulky for a task."""
    claims = (claim for claim in claims_in(verdicts) if with_papers or claim.field != "papers")
    return {each.year or NO_YEAR: each for each in reversed(resolve(venue, claims)) if each.url}


def merge(
    before: Mapping[int, Verdict], task: Task, found: Mapping[int, Verdict]
) -> dict[int, Verdict]:
    """Return the verdicts after a walk. An edition once found stays, even if its page has gone."""
    is_redone = (lambda year: year == NO_YEAR) if task.venue.is_periodical else task.wants
    kept = {year: v for year, v in before.items() if v.claims or not is_redone(year)}
    return kept | {year: v for year, v in found.items() if v.claims or year not in kept}


def opens_the_way(before: Mapping[int, Verdict], task: Task, found: Mapping[int, Verdict]) -> bool:
    """Whether a recheck has found a site that the earlier walk never got to follow."""
    new = years_with(found, Outcome.FOUND) - task.known.keys()
    was_blocked = not task.known or not new.isdisjoint(years_to_retry(before, True))
    return task.recheck is not None and bool(new) and was_blocked


def years_with(verdicts: Mapping[int, Verdict], outcome: Outcome) -> set[int]:
    return {year for year, verdict in verdicts.items() if verdict.outcome is outcome}


def years_to_retry(verdicts: Mapping[int, Verdict], has_browser: bool) -> set[int]:
    """Return the years that met trouble, or a page that a browser can now render."""
    shells = {year for year, verdict in verdicts.items() if verdict.needs_browser and has_browser}
    return years_with(verdicts, Outcome.FAILED) | shells


def _years_to_recheck(
    venue: Venue,
    progress: Progress,
    verdicts: Mapping[int, Verdict],
    args: Arguments,
    refreshes: bool,
    failed: set[int],
) -> set[int] | None:
    """None stands for a whole walk."""
    has_pages = years_with(verdicts, Outcome.FOUND)
    if (
        progress.finished is None
        or _has_new_names(venue, progress, verdicts)
        or (failed and not has_pages)
        or (refreshes and years_with(verdicts, Outcome.WITHDRAWN))
    ):
        return None
    if venue.is_periodical:
        return None if refreshes and not has_pages else set()
    if args.oldest < progress.oldest:
        return None
    years = failed | set(range(progress.newest + 1, args.newest + 1))
    if refreshes:
        years |= _with_news(known(venue, verdicts), progress.finished, args)
    return years


def _with_news(known: Mapping[int, Edition], checked: date, args: Arguments) -> set[int]:
    """The editions that were still to come, the one after the newest, and the recent years."""
    coming = {y for y, e in known.items() if (e.end_date or f"{y}-12-31") >= checked.isoformat()}
    recent = set(range(min(checked.year, args.newest) - 1, args.newest + 1))
    following = {max(known) + 1} if known else set()
    return coming | ((recent | following) - known.keys())


def _has_new_names(venue: Venue, progress: Progress, verdicts: Mapping[int, Verdict]) -> bool:
    """Names that `enrich` copied from these very editions are nothing new."""
    read = (c.value for c in claims_in(verdicts) if c.field in ("acronym", "title", "url"))
    old = {str(name).casefold() for name in (*progress.names, *read)}
    return any(name.casefold() not in old for name in all_names(venue))
