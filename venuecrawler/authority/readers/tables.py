"""Find the list of venues in a sheet, below any title and with or without a header."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from icnde.files.headers import whole_header
from venuecrawler.authority.readers import columns

Rows = Sequence[Sequence[str]]

_HEADER_DEPTH = 20
_FOOTNOTE = re.compile(
    r"(?:totals?|sum|notes?|source|fonte|generated|exported|copyright|by exporting)\b|[#*]", re.I
)


@dataclass(frozen=True, slots=True)
class Table:
    headings: list[str]
    rows: Rows
    is_guessed: bool

    def records(self) -> Iterator[dict[str, str]]:
        return (dict(zip(self.headings, row, strict=True)) for row in self.rows)


def find_table(rows: Rows, fields: Mapping[str, str]) -> Table | None:
    """None if the sheet holds no list of venues."""
    width = max(map(len, rows), default=0)
    rows = [[*row, *[""] * (width - len(row))] for row in rows]
    for position, row in enumerate(rows[:_HEADER_DEPTH] if fields else ()):
        if (renamed := [columns.mapped(cell, fields) for cell in row]) != row:
            rows = [*rows[:position], renamed, *rows[position + 1 :]]
            break
    start = _header_position(rows)
    if start is None:
        table = _guess_table(rows)
        return table and replace(
            table, headings=[columns.mapped(h, fields) for h in table.headings]
        )
    joined, below = whole_header(rows, start)
    # "Qualis 2016" needs both rows, but "Identification Acronym" only the lower.
    header = [
        whole if columns.roles((whole,)) else part or whole
        for whole, part in zip(joined, rows[below - 1], strict=True)
    ]
    body = [row for row in rows[below:] if row != rows[start]]
    return Table(_unique(header), body, is_guessed=False)


def is_footnote(record: dict[str, str]) -> bool:
    """A line such as `Total: 1703` or `Source: CAPES` under the table."""
    filled = [cell for cell in record.values() if any(map(str.isalpha, cell))]
    return len(filled) == 1 and bool(_FOOTNOTE.match(filled[0]))


def _header_position(rows: Rows) -> int | None:
    top = rows[:_HEADER_DEPTH]
    known = {
        position: len(columns.roles(tuple(row)))
        for position, row in enumerate(top)
        if columns.names_venues(row)
    }
    best = max(known, key=known.__getitem__, default=None)
    # Row after row with the one word "Conference" is a column of types.
    return None if best is not None and known[best] == 1 and len(known) > 2 else best


def _guess_table(rows: Rows) -> Table | None:
    if all(_filled(row) == 1 for row in rows):
        return Table(["venue"], [["".join(row)] for row in rows], is_guessed=True)
    body = list(dropwhile(lambda row: _filled(row) == 1, rows))
    headings = columns.guess_headings(body)
    if "title" not in headings or {"acronym", "issn"}.isdisjoint(headings):
        return None
    is_unknown_header = " " not in body[0][headings.index("title")]
    return None if is_unknown_header else Table(headings, body, is_guessed=True)


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _unique(header: Sequence[str]) -> list[str]:
    """A repeated heading gains a space, so that it keeps both its meaning and its cells."""
    headings: dict[str, None] = {}
    for heading in header:
        while heading in headings:
            heading += " "
        headings[heading] = None
    return list(headings)
