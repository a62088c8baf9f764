"""What a run tells its user, on standard error."""

import sys
from collections.abc import Sequence

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from venuecrawler.authority.venue import Venue
from venuecrawler.edition import Edition
from venuecrawler.history.summary import COLUMNS, describe, summarize
from venuecrawler.terminal import printable, table


class Reporter:
    def __init__(self) -> None:
        self._rows: list[list[str]] = []
        self._bar = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            disable=not sys.stderr.isatty(),
        )
        self._task = self._bar.add_task("Venues")

    def say(self, message: str) -> None:
        print(printable(message), file=sys.stderr)

    def begin(self, venues: int) -> None:
        self._bar.update(self._task, total=venues)
        self._bar.start()

    def venue_done(self, venue: Venue, editions: Sequence[Edition]) -> None:
        self._bar.advance(self._task)
        name = venue.label.partition(": ")[0][:40]
        if venue.is_periodical:
            self._rows.append([name, "journal" if editions else "no page"])
        else:
            self._rows.append([name, *describe(summarize(editions))])

    def end(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
        if self._rows:
            print(table(["Venue", *COLUMNS], sorted(self._rows)), file=sys.stderr)
