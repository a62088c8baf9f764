"""The headings above a listing's columns."""

from itertools import chain, islice

from icnde.extractors.pages import Element
from icnde.extractors.reading import whole_text

MAX_HEADING = 60
MAX_SPAN = 100


def column_headings(rows: list[Element]) -> list[str]:
    """The heading above each cell of these rows, if they have headings."""
    if not rows:
        return []
    first, selected = rows[0], set(rows)
    cells = _children(first)
    table = next(first.iterancestors("table"), None) if first.tag == "tr" else None
    above = islice(first.itersiblings("*", preceding=True), 3)
    heads = [] if table is None else table.findall("thead/tr")[::-1]
    for row in chain(heads, above):
        names = [
            whole_text(cell) or cell.get("title", "")
            for cell in _children(row)
            for _ in range(_span(cell))
        ]
        is_row = row.tag == first.tag and row not in selected and len(names) == len(cells) > 1
        if is_row and len(set(names)) > 1 and _are_names(names, row):
            return [name if len(name) <= MAX_HEADING else "" for name in names]
    return []


def _are_names(names: list[str], row: Element) -> bool:
    """Outside a table, a row of short words, which an advert or a featured record is not."""
    plain = (len(name) <= MAX_HEADING and not any(map(str.isdigit, name)) for name in names)
    return row.tag == "tr" or all(plain)


def _children(element: Element) -> list[Element]:
    return [child for child in element.iterchildren("*") if child.tag not in ("script", "input")]


def _span(cell: Element) -> int:
    span = cell.get("colspan", "")
    return min(int(span[:4]), MAX_SPAN) or 1 if span.isdecimal() else 1
