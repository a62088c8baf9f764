"""The table of papers beside a CSV feed, whose cells could not hold them."""

import json
from collections.abc import Iterator
from pathlib import Path

from icnde.files import read_records, write_records

TABLE_SUFFIX = ".papers.csv"
COLUMNS = ("venue_id", "venue", "year", "title", "authors")


def move_papers(feed: Path) -> None:
    """Move a CSV feed's `papers` to the table. Its other editions keep the rows that they have."""
    if feed.suffix.lower() != ".csv" or not feed.is_file() or not _holds_papers(feed):
        return
    table = feed.with_suffix(TABLE_SUFFIX)
    write_records(_rows(feed, table), table, columns=COLUMNS)
    write_records(
        ({k: v for k, v in row.items() if k != "papers"} for row in read_records(feed)), feed
    )


def _holds_papers(feed: Path) -> bool:
    with feed.open("rb") as lines:
        header = next(lines, b"").strip().split(b",")
        return {b"venue_id", b"year", b"papers"} <= {*header} and any(
            b'""authors""' in line for line in lines
        )


def _rows(feed: Path, table: Path) -> Iterator[dict[str, object]]:
    unchanged = set()
    for edition in read_records(feed):
        if not (papers := json.loads(edition.get("papers") or "[]")):
            unchanged.add((edition["venue_id"], edition["year"]))
        for paper in papers:
            yield {**edition, "title": paper["title"], "authors": "; ".join(paper["authors"])}
    for row in read_records(table) if table.is_file() else ():
        if (row.get("venue_id"), row.get("year")) in unchanged:
            yield row
