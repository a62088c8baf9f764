"""A full-text search engine in SQLite."""

import re
import sqlite3
from itertools import accumulate

from venuecrawler.web.reply import Hit

HITS = 10
SNIPPET_LENGTH = 300
PAGES_SCORED = 500
FEWEST_WORDS = 3


class SearchIndex:
    def __init__(self, db: sqlite3.Connection | None = None) -> None:
        self.db = db or sqlite3.connect(":memory:")
        self._frequencies: dict[str, int] = {}
        self.db.execute(
            "CREATE VIRTUAL TABLE IF NOT EXISTS search"
            " USING fts5(url UNINDEXED, snippet UNINDEXED, address, title, text)"
        )

    def add(self, url: str, title: str, text: str) -> None:
        # `xc2019.example` must answer to `XC` and to `2019`.
        address = " ".join(re.findall(r"[^\W\d_]+|\d+", url))
        row = url, text[:SNIPPET_LENGTH], address, title, text
        self.db.execute("INSERT INTO search VALUES (?, ?, ?, ?, ?)", row)
        self._frequencies.clear()

    def search(self, query: str) -> list[Hit]:
        """The best pages that hold any of the query's words, or of its rarest in a large index."""
        words = [f'"{word}"' for word in re.findall(r"\w+", query) if word != "OR"]
        if not words:
            return []
        rows = self.db.execute(
            "SELECT url, title, snippet FROM search"
            " WHERE search MATCH ? AND rank MATCH 'bm25(0, 0, 4, 4, 1)' ORDER BY rank LIMIT ?",
            (self._expression(words), HITS),
        )
        return [Hit(*row) for row in rows]

    def _expression(self, words: list[str]) -> str:
        """Scoring every page that says "conference" would take time with the archive's square."""
        present = sorted(filter(self._pages_with, words), key=self._pages_with)
        totals = accumulate(map(self._pages_with, present))
        count = max(sum(total <= PAGES_SCORED for total in totals), FEWEST_WORDS)
        rare, common = present[:count], present[count:]
        if not common:
            return " OR ".join(words)
        # BM25 gives no weight to a word that half the pages have.
        [(pages,)] = self.db.execute("SELECT rowid FROM search ORDER BY rowid DESC LIMIT 1")
        common = [word for word in common if 2 * self._pages_with(word) < pages]
        # It counts a word each time that it is written, so here every one is written twice.
        return f"({' OR '.join(rare)}) AND ({' OR '.join(rare + common * 2)})"

    def _pages_with(self, word: str) -> int:
        if word not in self._frequencies:
            found = self.db.execute("SELECT count(*) FROM search WHERE search MATCH ?", [word])
            self._frequencies[word] = found.fetchone()[0]
        return self._frequencies[word]
