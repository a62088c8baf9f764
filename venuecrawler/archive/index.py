"""A full-text search engine in SQLite."""

import re
import sqlite3

from venuecrawler.fetching.reply import Hit

HITS = 10
SNIPPET_LENGTH = 300


class SearchIndex:
    def __init__(self, db: sqlite3.Connection | None = None) -> None:
        self.db = db or sqlite3.connect(":memory:")
        self.db.execute(
            "CREATE VIRTUAL TABLE IF NOT EXISTS search"
            " USING fts5(url UNINDEXED, snippet UNINDEXED, address, title, text)"
        )

    def add(self, url: str, title: str, text: str) -> None:
        # `xc2019.example` must answer to `XC` and to `2019`.
        address = " ".join(re.findall(r"[^\W\d_]+|\d+", url))
        row = url, text[:SNIPPET_LENGTH], address, title, text
        self.db.execute("INSERT INTO search VALUES (?, ?, ?, ?, ?)", row)

    def search(self, query: str) -> list[Hit]:
        """The best pages that hold any of the query's words."""
        words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", query) if word != "OR")
        if not words:
            return []
        rows = self.db.execute(
            "SELECT url, title, snippet FROM search"
            " WHERE search MATCH ? AND rank MATCH 'bm25(0, 0, 4, 4, 1)' ORDER BY rank LIMIT ?",
            (words, HITS),
        )
        return [Hit(*row) for row in rows]
