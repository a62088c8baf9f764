"""Rows of the tables in an HTML file, which is what many sites export under the name `.xls`."""

from lxml import etree, html

from icnde.errors import InputError
from icnde.files.delimited import NumberedRow
from icnde.files.inputs import Source

# As wide as a sheet of the `.xls` that such a file stands in for.
_MOST_COLUMNS = 256


def read_tables(source: Source) -> dict[str, list[NumberedRow]]:
    """Each table that holds no other, by its number."""
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(source.whole_text().encode(), parser)
    tables = [] if root is None else [t for t in root.iter("table") if t.find(".//table") is None]
    found = {str(number): _rows(table) for number, table in enumerate(tables, 1)}
    if not any(found.values()):
        raise InputError(f"{source.name} is HTML or XML with no table; save it as XLSX or CSV")
    return found


def _rows(table: etree._Element) -> list[NumberedRow]:
    """A merged cell has its text in its first place, as in a workbook."""
    rows: list[NumberedRow] = []
    covered_to: dict[int, int] = {}
    for gap in table.iter("br", "p", "div"):
        gap.tail = " " + (gap.tail or "")
    for number, row in enumerate(table.iter("tr"), 1):
        cells: list[str] = []
        for cell in row.iterchildren("td", "th"):
            while covered_to.get(len(cells), 0) > number:
                cells.append("")
            start, width = len(cells), min(_span(cell, "colspan"), _MOST_COLUMNS)
            cells += [" ".join("".join(map(str, cell.itertext())).split()), *[""] * (width - 1)]
            covered_to |= dict.fromkeys(range(start, len(cells)), number + _span(cell, "rowspan"))
        if any(cells):
            rows.append((number, cells))
    return rows


def _span(cell: etree._Element, name: str) -> int:
    value = cell.get(name, "").strip()[:6]
    return max(int(value), 1) if value.isdecimal() else 1
