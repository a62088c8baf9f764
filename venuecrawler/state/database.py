"""The SQLite file that holds a crawl's progress."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from icnde.errors import InputError
from venuecrawler.errors import Cause, Halt

FILE_NAME = "state.sqlite"
FORMAT_VERSION = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS venues (
    key TEXT PRIMARY KEY, id TEXT, label TEXT, crawl TEXT, names TEXT,
    newest INTEGER, oldest INTEGER, finished TEXT
);
CREATE TABLE IF NOT EXISTS years (
    venue TEXT, is_draft INTEGER, year INTEGER, outcome TEXT, reason TEXT, record TEXT,
    PRIMARY KEY (venue, is_draft, year)
);
CREATE TABLE IF NOT EXISTS answers (
    job TEXT, question TEXT, at REAL, answer BLOB, PRIMARY KEY (job, question)
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Database:
    """Shards may share one: each writes its own venues, in short transactions."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        try:
            self._db = sqlite3.connect(self._path, timeout=60, isolation_level=None)
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT_VERSION:
                raise InputError(f"{self._path} is from a newer release (format {version})")
            if version == 0:
                self._db.executescript(
                    "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL"
                )
                self._db.executescript(SCHEMA)
            self._db.execute("PRAGMA synchronous = NORMAL")
        except sqlite3.Error as error:
            raise InputError(f"cannot use {self._path}: {error}") from error

    def run(self, sql: str, *values: Any) -> Sequence[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            message = f"Cannot keep the state in {self._path}: {error}. Check the disk."
            raise Halt(message, Cause.DISK) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._db.rollback()

    def shrink(self) -> None:
        self._db.executescript("PRAGMA incremental_vacuum")

    def close(self) -> None:
        self._db.close()
