"""Keep every shard running on some node, until each is done or cannot be."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from time import monotonic, sleep

from icnde.errors import InputError
from icnde.terminal import counted
from venuecrawler.cluster.node import SECONDS_TO_CLOSE, News, Node
from venuecrawler.cluster.order import Order
from venuecrawler.cluster.scrapyd_api import NodeError, Refusal
from venuecrawler.cluster.shard import Shard, Stage, pass_on_searches
from venuecrawler.cluster.store import Store

SHORTEST_PAUSE, LONGEST_PAUSE = 0.2, 5.0
SECONDS_BETWEEN_COUNTS = 60


@dataclass
class Coordinator:
    order: Order
    nodes: Sequence[Node]
    shards: Sequence[Shard]
    store: Store
    patience: float
    say: Callable[[str], None]
    is_interrupted: bool = False

    def run(self) -> None:
        self._meet_nodes()
        try:
            self._watch()
        finally:
            self._cancel_jobs()

    def _meet_nodes(self) -> None:
        self._visit_nodes()
        silent = [node for node in self.nodes if node.error]
        if len(silent) == len(self.nodes) or any(isinstance(n.error, Refusal) for n in silent):
            faults = "; ".join(f"{node.url}: {node.error}" for node in silent)
            raise InputError(f"nothing was started. {faults}")
        self._tell_health(silent)

    def _watch(self) -> None:
        began = counted_at = monotonic()
        while not self.is_interrupted:
            pass_on_searches(self.shards)
            for shard in sorted(self._shards(Stage.WAITING), key=lambda shard: not shard.progress):
                self._start(shard)
            if not self._shards(Stage.WAITING, Stage.RUNNING):
                return
            if monotonic() - counted_at >= SECONDS_BETWEEN_COUNTS:
                counted_at = monotonic()
                self.say(f"So far: {self.tally()}.")
            # A short crawl ends promptly, and a long one does not flood the nodes' logs.
            self._pause(min((monotonic() - began) / 100, LONGEST_PAUSE))
            were_silent = [node for node in self.nodes if node.error]
            self._visit_nodes()
            self._tell_health([n for n in self.nodes if bool(n.error) != (n in were_silent)])

    def tally(self) -> str:
        searches = sum(shard.searches for shard in self.shards)
        searches += sum(shard.report.searches for shard in self._shards(Stage.RUNNING))
        return f"{counted(self.store.record_count(), 'record')}, {counted(searches, 'search')}"

    def _pause(self, seconds: float) -> None:
        end = monotonic() + seconds
        sleep(SHORTEST_PAUSE)
        while monotonic() < end and not self.is_interrupted:
            sleep(SHORTEST_PAUSE)

    def _start(self, shard: Shard) -> None:
        if not (node := self._choose_node(shard)):
            shard.give_up(f"{shard.reason} No node is left for it.")
            return
        if not node.is_ready:
            return
        shard.start(node.url)
        self.store.save(shard)
        self.say(f"Shard {shard} runs on {node.url}.")
        fields = self.order.fields(node.project, str(shard), shard.allowance)
        try:
            node.api.schedule(node.project, shard.job, fields)
        except Refusal as refusal:
            shard.end(str(refusal))
            self._tell_end(shard)
        except NodeError:
            pass  # The job may have been taken all the same; the next visit tells.

    def _choose_node(self, shard: Shard) -> Node | None:
        """Of the nodes not yet lost, the one that has got furthest with it, else the least busy."""
        busy = Counter(other.node for other in self._shards(Stage.RUNNING))
        alive = (node for node in self.nodes if not node.is_lost(self.patience))
        return min(
            (node for node in alive if node.url not in shard.unfit_nodes),
            key=lambda node: (-shard.progress.get(node.url, -1), busy[node.url], bool(node.error)),
            default=None,
        )

    def _visit_nodes(self, is_closing: bool = False) -> None:
        running = self._shards(Stage.RUNNING)
        wanted = None if is_closing else {shard.job for shard in running}

        def visit(node: Node) -> dict[str, News]:
            jobs = {shard.job: shard.report.size for shard in running if shard.node == node.url}
            return node.visit(jobs, wanted)

        with ThreadPoolExecutor(len(self.nodes)) as pool:
            visits = list(pool.map(visit, self.nodes))
        for node, news in zip(self.nodes, visits, strict=True):
            for shard in (shard for shard in running if shard.node == node.url):
                self._follow(shard, node, news.get(shard.job), is_closing)

    def _follow(self, shard: Shard, node: Node, news: News | None, is_closing: bool) -> None:
        records = shard.read(news.more) if news else []
        if news and news.last_words is not None:
            shard.end(news.last_words)
        elif node.is_lost(self.patience):
            shard.lose(str(node.error))
        if records or shard.stage is Stage.DONE:
            self.store.save(shard, records)
        if is_closing and shard.stage is Stage.WAITING and news:
            shard.give_up("Cancelled.")
        elif shard.stage is not Stage.RUNNING:
            self._tell_end(shard)

    def _cancel_jobs(self) -> None:
        if self._shards(Stage.RUNNING):
            self.say("Cancelling the jobs.")
        end = monotonic() + 2 * SECONDS_TO_CLOSE
        while monotonic() < end:
            self._visit_nodes(is_closing=True)
            if not any(node.active for node in self.nodes if not node.error):
                break
            sleep(SHORTEST_PAUSE)
        for shard in self._shards(Stage.RUNNING):
            shard.end("")
            shard.give_up("Its job could not be cancelled, and may still run.")

    def _shards(self, *stages: Stage) -> list[Shard]:
        return [shard for shard in self.shards if shard.stage in stages]

    def _tell_health(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            silence = f"does not answer ({node.error}). Its shards wait {self.patience:g} s for it."
            self.say(f"{node.url} {silence if node.error else 'answers again.'}")

    def _tell_end(self, shard: Shard) -> None:
        outcome = "is done." if shard.stage is Stage.DONE else f"stopped: {shard.reason}"
        self.say(f"Shard {shard} on {shard.node} {outcome}")
        if ending := shard.report.ending:
            for change in ending.changes:
                self.say(f"Changed: {change}")
            if ending.failed_years:
                years = counted(ending.failed_years, "year")
                self.say(f"{years} met a block or a failure; the next run looks again.")
