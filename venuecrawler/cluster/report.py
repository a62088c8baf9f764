"""What a job tells the cluster: a file of JSON lines that only grows, served with the node's logs.

Scrapyd gives no exit code, serves no items by default, and deletes all but five job logs, even
those of running jobs. The report lies beside the logs, where it deletes nothing.
"""

import json
from dataclasses import dataclass, field
from typing import Any

from venuecrawler.errors import Cause

FOLDER = "reports"
FORMAT_VERSION = 2


@dataclass(frozen=True, slots=True)
class Ending:
    """A report's last line. A job that died has none."""

    is_complete: bool
    problem: str | None
    cause: str = Cause.USER
    changes: list[str] = field(default_factory=list)
    failed_years: int = 0
    withdrawn: list[dict[str, Any]] = field(default_factory=list)


@dataclass(slots=True)
class Report:
    """As much of a job's report as has been read."""

    size: int = 0
    records: int = 0
    searches: int = 0
    ending: Ending | None = None

    def read(self, more: bytes) -> list[dict[str, Any]]:
        """Take in the whole lines of `more`, which starts at `size`, and return their records."""
        whole = more[: more.rfind(b"\n") + 1]
        self.size += len(whole)
        records = []
        for text in whole.splitlines():
            if self.ending:
                break
            match _decoded(text):
                case {"version": version} if version == FORMAT_VERSION:
                    pass
                case {"record": {"venue_id": str(), "year": int() | None} as record}:
                    records.append(record)
                case {"searches": int(searches)}:
                    self.searches = searches
                case {"ending": dict(ending)}:
                    self.ending = Ending(**ending)
                case _:
                    advice = "Install the same release of venuecrawler here and on the node."
                    self.ending = Ending(False, f"The job's report cannot be read. {advice}")
        self.records += len(records)
        return records


def line(kind: str, value: object) -> bytes:
    return json.dumps({kind: value}).encode() + b"\n"


def _decoded(text: bytes) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return None
