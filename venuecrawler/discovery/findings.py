"""What became of each year of a walk, and why."""

import re
from collections import defaultdict
from collections.abc import Iterable

from venuecrawler.discovery.task import Task
from venuecrawler.verdict import Outcome, Verdict

MAX_NOTES = 4
ROUTINE = re.compile(r"^searched |HTTP 404$")


class Findings:
    """Verdicts, notes and trouble by year. A year that trouble may have hidden is no miss."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self.verdicts: dict[int, Verdict] = {}
        #: Years for which a site, or the Wayback Machine, gave no answer to go by.
        self.site_trouble: set[int] = set()
        self.archive_trouble: set[int] = set()
        self._trouble_for_all = ""
        self._notes: defaultdict[int, list[str]] = defaultdict(list)

    def note(self, year: int, text: str) -> None:
        """Record what was tried for a year, or with NO_YEAR for the newest."""
        self._notes[year or self._task.newest].append(text)

    def note_trouble(self, cause: str) -> None:
        """Record trouble that may have hidden any year."""
        self._trouble_for_all = self._trouble_for_all or cause

    def final(self, open_years: Iterable[int]) -> dict[int, Verdict]:
        """Return a verdict on each year that was looked at, or that trouble may have hidden."""
        hidden = set(open_years if self._trouble_for_all else ())
        failed = hidden | self.site_trouble | self.archive_trouble
        verdicts = {}
        for year in filter(self._task.wants, sorted({*self.verdicts, *self._notes, *hidden})):
            verdict = self.verdicts.get(year, Verdict(Outcome.ABSENT))
            if not verdict.edition:
                notes = [self._trouble_for_all * (year in hidden), *self._notes[year]]
                telling = sorted(filter(None, notes), key=lambda note: bool(ROUTINE.search(note)))
                reasons = filter(None, [verdict.reason, *dict.fromkeys(telling[:MAX_NOTES])])
                outcome = Outcome.FAILED if year in failed else verdict.outcome
                verdict = Verdict(outcome, "; ".join(reasons))
            verdicts[year] = verdict
        return verdicts
