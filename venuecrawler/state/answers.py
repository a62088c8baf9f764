"""Every answer that an unfinished run has had.

A walk is a function of its answers. A resumed run therefore replays its open venues from here,
asks only what was in flight, and ends where an unbroken run would.
"""

import json
import zlib
from collections.abc import Iterator
from dataclasses import astuple
from time import time
from typing import Any

from venuecrawler.state.database import Database
from venuecrawler.web.reply import Hit, Reply

DAY = 86_400
KEPT_DAYS = {"page": 7, "search": 90}


class Answers:
    def __init__(self, db: Database, job: str) -> None:
        self._db, self._job = db, job
        for kind, days in KEPT_DAYS.items():
            db.run(
                "DELETE FROM answers WHERE question GLOB ? AND at < ?",
                f"{kind} *",
                time() - days * DAY,
            )

    def reply(self, url: str) -> Reply | None:
        stored = self._get(f"page {url}")
        return None if stored is None else Reply(*stored)

    def keep_reply(self, url: str, reply: Reply) -> None:
        self._put(f"page {url}", [reply.status, reply.html, reply.location, reply.is_capture])

    def hits(self, query: str) -> list[Hit] | None:
        stored = self._get(f"search {query}")
        return None if stored is None else [Hit(*hit) for hit in stored]

    def keep_hits(self, query: str, hits: list[Hit]) -> None:
        self._put(f"search {query}", [astuple(hit) for hit in hits])

    def hit_urls(self) -> Iterator[str]:
        sql = "SELECT answer FROM answers WHERE job = ? AND question GLOB 'search *'"
        return (hit[0] for (answer,) in self._db.run(sql, self._job) for hit in unpack(answer))

    def forget(self) -> None:
        self._db.run("DELETE FROM answers WHERE job = ?", self._job)
        self._db.shrink()

    def _get(self, question: str) -> Any:
        sql = "SELECT answer FROM answers WHERE job = ? AND question = ?"
        rows = self._db.run(sql, self._job, question)
        return unpack(rows[0][0]) if rows else None

    def _put(self, question: str, answer: list[Any]) -> None:
        packed = zlib.compress(json.dumps(answer).encode(), 1)
        self._db.run(
            "INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)",
            self._job,
            question,
            time(),
            packed,
        )


def unpack(answer: bytes) -> Any:
    return json.loads(zlib.decompress(answer))
