"""Apply a wrapper to all of a site's pages, and say where it did not fit."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain, repeat

from icnde.extractors.pages import Page, Site, UnreadablePage
from icnde.extractors.wrappers.wrapper import Record, Wrapper, WrapperMismatch

# A page's fields, or why it could not be read.
Outcome = Record | str

BATCH = 100
PAGES_FOR_WORKERS = 400
MIN_PAGES_FOR_DRIFT = 10

logger = logging.getLogger(__name__)


@contextmanager
def workers(sites: Sequence[Site], jobs: int | None) -> Iterator[Executor | None]:
    """Processes to read pages in, if the job is large enough to repay starting them."""
    pages = sum(len(site.pages) for site in sites)
    count = min(jobs or os.cpu_count() or 1, pages // BATCH)
    if count < 2 or pages < PAGES_FOR_WORKERS:
        yield None
        return
    pool = ProcessPoolExecutor(count)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def start_reading(wrapper: Wrapper, site: Site, pool: Executor | None) -> Iterator[Outcome]:
    """Workers begin at once, so the caller can learn the next site meanwhile."""
    batches = [site.pages[start : start + BATCH] for start in range(0, len(site.pages), BATCH)]
    run: Callable[..., Iterator[list[Outcome]]] = pool.map if pool else map
    return chain.from_iterable(run(_read_batch, repeat(wrapper), batches))


def collect(wrapper: Wrapper, site: Site, outcomes: Iterator[Outcome], saved: bool) -> list[Record]:
    """One record a page. What a saved wrapper finds on a page that it does not fit is dropped."""
    records: list[Record] = []
    unreadable, misfits = [], []
    for page, outcome in zip(site.pages, outcomes, strict=True):
        if isinstance(outcome, str):
            unreadable.append(f"{page.name}: {outcome}")
            outcome = {}
        elif not wrapper.fits(outcome):
            misfits.append(page.name)
            outcome = {} if saved else outcome
        records.append(outcome)
    total = len(records)
    if unreadable:
        logger.warning(
            "%s: %d of %d files gave nothing (%s)",
            site.name,
            len(unreadable),
            total,
            _few(unreadable),
        )
    if saved and 2 * (len(misfits) + len(unreadable)) > total:
        failed = f"{len(misfits) + len(unreadable)} of {total} pages"
        raise WrapperMismatch(f"{site.name}: the wrapper does not match {failed}; learn it again")
    if misfits:
        logger.warning(
            "%s: %d of %d pages do not fit the template (%s)",
            site.name,
            len(misfits),
            total,
            _few(misfits),
        )
    if saved:
        _report_drift(wrapper, site, [record for record in records if record])
    return records


def _read_batch(wrapper: Wrapper, pages: list[Page]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for page in pages:
        try:
            outcomes.append(wrapper.read(page.parse()))
        except UnreadablePage as error:
            outcomes.append(str(error))
    return outcomes


def _report_drift(wrapper: Wrapper, site: Site, records: list[Record]) -> None:
    """A redesign may move one field and leave the rest."""
    found = Counter(chain.from_iterable(records))
    for name, field in wrapper.fields.items():
        expected = field.fill * len(records)
        if found[name] < expected / 2 and (field.fill == 1 or expected >= MIN_PAGES_FOR_DRIFT):
            logger.warning(
                '%s: "%s" was on %.0f%% of the pages when learned, and is on %d of these %d',
                *(site.name, name, 100 * field.fill, found[name], len(records)),
            )


def _few(names: list[str]) -> str:
    return ", ".join(names[:3]) + (", ..." if names[3:] else "")
