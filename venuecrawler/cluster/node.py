"""A node as the cluster knows it: whether it lives, and what its jobs have said."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from time import monotonic

from venuecrawler.cluster import report
from venuecrawler.cluster.order import SPIDER
from venuecrawler.cluster.scrapyd_api import NodeError, Refusal, Scrapyd, last_line

SECONDS_TO_CLOSE = 10


@dataclass(slots=True)
class News:
    """`more` continues a job's report. `last_words` is None until the job is over."""

    more: bytes
    last_words: str | None


@dataclass(eq=False)
class Node:
    api: Scrapyd
    project: str
    egg: bytes = field(repr=False)
    error: NodeError | None = None
    #: It holds this run's egg, and no job that has been disowned.
    is_ready: bool = False
    active: set[str] = field(default_factory=set)
    _silent_since: float | None = None
    _has_egg: bool = False
    _cancelled: dict[str, float] = field(default_factory=dict)

    @property
    def url(self) -> str:
        return self.api.url

    def is_lost(self, patience: float) -> bool:
        return self._silent_since is not None and monotonic() - self._silent_since >= patience

    def visit(self, jobs: Mapping[str, int], wanted: Collection[str] | None) -> dict[str, News]:
        """Read on in the `jobs`' reports, and cancel what is not `wanted`: all, for None."""
        try:
            # The list comes first: once a job is off it, its report can grow no more.
            self.active = self.api.active_jobs(self.project)
            news = {job: self._news(job, start) for job, start in jobs.items()}
            for job in (strays := self.active.difference(wanted or ())):
                self._cancel(job)
            self.is_ready = not strays and wanted is not None
            if self.is_ready:
                self._deliver_egg()
        except NodeError as error:
            self.error, self.is_ready = error, False
            self._silent_since = self._silent_since or monotonic()
            return {}
        self.error = self._silent_since = None
        return news

    def _news(self, job: str, start: int) -> News:
        more = self.api.read_log(f"{self.project}/{report.FOLDER}/{job}.jsonl", start)
        if job in self.active:
            return News(more, None)
        log = self.api.read_log(f"{self.project}/{SPIDER}/{job}.log")
        return News(more, last_line(log.decode(errors="replace")))

    def _cancel(self, job: str) -> None:
        if job not in self._cancelled:
            self.api.cancel(self.project, job, by_force=False)
            self._cancelled[job] = monotonic()
        elif monotonic() - self._cancelled[job] > SECONDS_TO_CLOSE:
            self.api.cancel(self.project, job, by_force=True)

    def _deliver_egg(self) -> None:
        """A node that comes back may be a new machine at the old address."""
        if self._has_egg and (self.active or self.api.has_project(self.project)):
            return
        try:
            self.api.upload(self.project, self.egg)
        except Refusal as refusal:
            advice = "Install venuecrawler in the environment that runs Scrapyd"
            raise Refusal(f"it cannot load the spider ({refusal}). {advice}") from None
        self._has_egg = True
