"""What is left to do for a venue, given what earlier runs found."""

from collections.abc import Mapping
from datetime import date, timedelta

from venuecrawler.crawl.arguments import Arguments
from venuecrawler.discovery.task import Task
from venuecrawler.items import Edition, Venue
from venuecrawler.state.ledger import Progress, all_names, editions_of
from venuecrawler.verdict import NO_YEAR, Outcome, Verdict

REFRESH_AFTER = timedelta(days=7)


def plan(
    venue: Venue,
    progress: Progress,
    verdicts: Mapping[int, Verdict],
    args: Arguments,
    may_refresh: bool,
) -> Task | None:
    known = editions_of(verdicts)
    whole = Task(venue, args.newest, args.oldest, args.today.year, known)
    if progress.finished is None:
        return whole
    is_stale = args.today - progress.finished >= REFRESH_AFTER
    is_due = may_refresh and (is_stale if args.refresh is None else args.refresh)
    failed = _years_with(verdicts, Outcome.FAILED)
    if venue.is_periodical:
        is_wanted = _has_new_names(venue, progress, known) or (not known and (failed or is_due))
        return whole if is_wanted else None
    if (
        args.oldest < progress.oldest
        or _has_new_names(venue, progress, known)
        or (failed and not known)
    ):
        return whole
    years = failed | set(range(progress.newest + 1, args.newest + 1))
    if is_due:
        years |= _years_with(verdicts, Outcome.UNCHECKED) | _with_news(
            known, progress.finished, args
        )
    recheck = frozenset(year for year in years if args.oldest <= year <= args.newest)
    return (
        Task(venue, args.newest, args.oldest, args.today.year, known, recheck) if recheck else None
    )


def merge(
    before: Mapping[int, Verdict], task: Task, found: Mapping[int, Verdict]
) -> dict[int, Verdict]:
    """An edition once found stays, even if its page has since gone."""
    is_redone = (lambda year: year == NO_YEAR) if task.venue.is_periodical else task.wants
    kept = {year: v for year, v in before.items() if v.edition or not is_redone(year)}
    return kept | {year: v for year, v in found.items() if v.edition or year not in kept}


def opens_the_way(before: Mapping[int, Verdict], task: Task, found: Mapping[int, Verdict]) -> bool:
    """Whether a recheck has found a site that the earlier walk never got to follow."""
    new = editions_of(found).keys() - task.known.keys()
    was_blocked = not task.known or not new.isdisjoint(_years_with(before, Outcome.FAILED))
    return task.recheck is not None and bool(new) and was_blocked


def _years_with(verdicts: Mapping[int, Verdict], outcome: Outcome) -> set[int]:
    return {year for year, verdict in verdicts.items() if verdict.outcome is outcome}


def _with_news(known: Mapping[int, Edition], checked: date, args: Arguments) -> set[int]:
    """The editions that were still to come, the one after the newest, and the recent years."""
    coming = {y for y, e in known.items() if (e.end_date or f"{y}-12-31") >= checked.isoformat()}
    recent = set(range(min(checked.year, args.newest) - 1, args.newest + 1))
    following = {max(known) + 1} if known else set()
    return coming | ((recent | following) - known.keys())


def _has_new_names(venue: Venue, progress: Progress, known: Mapping[int, Edition]) -> bool:
    """Names that `enrich` copied from these very editions are nothing new."""
    read = {name for e in known.values() for name in (e.acronym, e.title, e.url)}
    return bool(all_names(venue) - progress.names - read)
