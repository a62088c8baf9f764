"""The one feed that the shards' records are gathered into."""

from dataclasses import dataclass
from pathlib import Path

from scrapy.settings import Settings

from icnde.errors import InputError
from icnde.files import write_records
from icnde.files.formats import format_named_by
from venuecrawler.cluster.store import Store
from venuecrawler.feeds import add_records, check_feeds


@dataclass(frozen=True, slots=True)
class Feed:
    """`path` is None for standard output."""

    path: Path | None
    overwrites: bool

    def check(self) -> None:
        if self.path is None:
            return
        named = format_named_by(self.path)
        if not named or named.kind == "xlsx":
            raise InputError(f"cannot write {self.path}: name a .jsonl, .json or .csv file")
        options = {"format": named.kind, "mode": "overwrite" if self.overwrites else "append"}
        check_feeds(Settings({"FEEDS": {str(self.path.absolute()): options}}))

    def write(self, store: Store) -> None:
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path and not self.overwrites:
            add_records(store.records, self.path)
        else:
            write_records(store.records(), self.path)
