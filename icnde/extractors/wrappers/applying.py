"""Apply a wrapper to all of a site's pages, and say where it did not fit."""

import logging
import os
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager

from icnde.extractors.pages import Page, Site, UnreadablePage
from icnde.extractors.wrappers.wrapper import Record, Wrapper, WrapperMismatch

# A page's records as they were read, or why it could not be read.
Outcome = list[Record] | str

BATCH = 50
PAGES_FOR_WORKERS = 400
MIN_RECORDS_FOR_DRIFT = 10

logger = logging.getLogger(__name__)


@contextmanager
def workers(pages: int, jobs: int | None) -> Iterator[Executor | None]:
    """Processes to read pages in, if the job is large enough to repay starting them."""
    count = min(jobs or os.cpu_count() or 1, pages // BATCH)
    if count < 2 or pages < PAGES_FOR_WORKERS:
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(count)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def read_pages(wrapper: Wrapper, pages: Sequence[Page], pool: Executor | None) -> Iterator[Outcome]:
    """In order. Workers run only a few batches ahead, which bounds memory."""
    running: deque[Future[list[Outcome]]] = deque()
    for start in range(0, len(pages), BATCH):
        if pool is None:
            yield from (_read(wrapper, page) for page in pages[start : start + BATCH])
            continue
        running.append(pool.submit(_read_batch, wrapper, pages[start : start + BATCH]))
        if len(running) > 2 * (os.cpu_count() or 1):
            yield from running.popleft().result()
    for batch in running:
        yield from batch.result()


def read_site(
    wrapper: Wrapper, site: Site, known: Mapping[int, Outcome], pool: Executor | None, saved: bool
) -> Iterator[tuple[Page, Record]]:
    """The records of every page; those of the pages in `known`, by number, are not read again.

    A detail page always gives a record, which is empty if a `saved` wrapper does not fit it.
    """
    fresh = read_pages(wrapper, [p for n, p in enumerate(site.pages) if n not in known], pool)
    tally = _Tally(wrapper, site)
    for number, page in enumerate(site.pages):
        outcome = known[number] if number in known else next(fresh)
        records = tally.fitting(page, outcome)
        if not records and not wrapper.records:
            records = [{}] if saved or isinstance(outcome, str) else outcome
        yield from ((page, record) for record in records)
    tally.report(saved)


class _Tally:
    def __init__(self, wrapper: Wrapper, site: Site) -> None:
        self._wrapper, self._site = wrapper, site
        self._unreadable: list[str] = []
        self._misfits: list[str] = []
        self._records = self._skipped = 0
        self._found: Counter[str] = Counter()

    def fitting(self, page: Page, outcome: Outcome) -> list[Record]:
        if isinstance(outcome, str):
            self._unreadable.append(f"{page.name}: {outcome}")
            return []
        records = list(filter(self._wrapper.fits, outcome))
        if records:
            self._records += len(records)
            self._skipped += sum(map(bool, outcome)) - len(records)
            self._found.update([name for record in records for name in record])
        else:
            self._misfits.append(page.name)
        return records

    def report(self, saved: bool) -> None:
        site, total = self._site.name, len(self._site.pages)
        self._name_some(self._unreadable, "files gave nothing")
        if saved and 2 * (failed := len(self._misfits) + len(self._unreadable)) > total:
            raise WrapperMismatch(
                f"{site}: the wrapper does not match {failed} of {total} pages; learn it again"
            )
        fault = "have no records" if self._wrapper.records else "do not fit the template"
        self._name_some(self._misfits, f"pages {fault}")
        if self._skipped > 0:
            message = "%s: left out %d of the list's items, which lack most of a record's fields"
            logger.warning(message, site, self._skipped)
        if saved:
            self._report_drift()

    def _name_some(self, pages: list[str], fault: str) -> None:
        if pages:
            few = ", ".join(pages[:3]) + (", ..." if pages[3:] else "")
            total = len(self._site.pages)
            logger.warning("%s: %d of %d %s (%s)", self._site.name, len(pages), total, fault, few)

    def _report_drift(self) -> None:
        """A redesign may move one field and leave the rest."""
        units = "records" if self._wrapper.records else "pages"
        for name, field in self._wrapper.fields.items():
            found, expected = self._found[name], field.fill * self._records
            if found < expected / 2 and (field.fill == 1 or expected >= MIN_RECORDS_FOR_DRIFT):
                logger.warning(
                    '%s: "%s" was on %.0f%% of the %s when learned, and is on %d of these %d',
                    *(self._site.name, name, 100 * field.fill, units, found, self._records),
                )


def _read(wrapper: Wrapper, page: Page) -> Outcome:
    try:
        return wrapper.read_page(page)
    except UnreadablePage as error:
        return str(error)


def _read_batch(wrapper: Wrapper, pages: Sequence[Page]) -> list[Outcome]:
    return [_read(wrapper, page) for page in pages]
