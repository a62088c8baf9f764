"""Find the header of a table, below any title, and turn its rows into records."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from icnde.errors import InputError
from icnde.files.delimited import NumberedRow

_SAMPLE_ROWS = 40


def split_header(rows: Iterable[NumberedRow]) -> tuple[list[str], Iterator[NumberedRow]]:
    """The column names, and the rows below them."""
    rows = iter(rows)
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        return [], rows
    reaches = sorted(_reach(cells) for _, cells in sample[len(sample) // 2 :])
    width = reaches[len(reaches) // 2]
    start = next((i for i, (_, cells) in enumerate(sample) if _names_columns(cells, width)), 0)
    header = sample[start][1]
    used = max(_reach(cells) for _, cells in sample[start:])
    return _unique_names(header[:used]), chain(sample[start + 1 :], rows)


def as_records(rows: Iterable[NumberedRow], name: str) -> Iterator[tuple[int, dict[str, str]]]:
    columns, body = split_header(rows)
    width = len(columns)
    for line, cells in body:
        if len(cells) != width:
            if _reach(cells) > width:
                raise InputError(
                    f"{name}, line {line}: {_reach(cells)} cells under a header of {width}; "
                    "name every column, and quote any value that holds the separator"
                )
            cells = (cells + [""] * width)[:width]
        yield line, dict(zip(columns, cells, strict=True))


def _reach(cells: list[str]) -> int:
    """The position of the last cell that holds something."""
    return max((position for position, cell in enumerate(cells, 1) if cell.strip()), default=0)


def _names_columns(cells: list[str], width: int) -> bool:
    """Titles, export details and group names fill half of the table's width at most."""
    filled = sum(bool(cell.strip()) for cell in cells)
    if _reach(cells) >= width:
        return filled * 2 >= width
    return filled * 2 > width and not cells[0].rstrip().endswith(":")


def _unique_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = cell.strip()
        while name in names:
            name = f"{name} ({position})".lstrip()
        names[name] = None
    return list(names)
