"""The one feed that the shards' records are gathered into."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from scrapy.settings import Settings

from icnde.errors import InputError
from icnde.files import read_records, write_records
from icnde.files.formats import format_named_by
from venuecrawler.cluster.store import Store
from venuecrawler.feeds import check_feeds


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
        records: Iterable[Mapping[str, Any]] = store.records()
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.overwrites and self.path.is_file() and self.path.stat().st_size:
                renewed = set(map(_identity, store.records()))
                kept = (old for old in read_records(self.path) if _identity(old) not in renewed)
                records = chain(kept, records)
        write_records(records, self.path)


def _identity(record: Mapping[str, Any]) -> tuple[str, ...]:
    return tuple(str(record.get(name) or "") for name in ("venue_id", "venue", "year"))
