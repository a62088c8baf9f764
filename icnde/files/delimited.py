"""Rows of CSV text, whichever separator it was saved with."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, filterfalse, islice

from icnde.errors import InputError
from icnde.files.formulas import unescape_formula
from icnde.files.inputs import Source
from icnde.files.limits import MAX_LINE

NumberedRow = tuple[int, list[str]]

_SEPARATORS = ",\t;|"
_SAMPLE_ROWS = 50
_DECLARATION = re.compile(r'"?sep=([^\w"\r\n])"?\s*$', re.IGNORECASE)
_CODE_FENCE = re.compile(r"```\w*\s*$")
_NO_SEPARATOR = "\x1f"


def find_separator(sample: str) -> str | None:
    """The separator that cuts the most rows to one width; None for a single column."""
    if declared := _DECLARATION.match(sample.partition("\n")[0]):
        return declared[1]
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] > (0, 0) else None


def read_rows(source: Source, sample: str) -> Iterator[NumberedRow]:
    """Each row that holds something, with the line on which it starts."""
    csv.field_size_limit(MAX_LINE)
    separator = find_separator(sample) or _NO_SEPARATOR
    batches = source.batches(newline="")
    lines = chain.from_iterable(io.StringIO(batch, newline="") for batch in batches)
    last = deque([""], maxlen=1)
    padded = _is_padded(sample, separator)
    remembered = filterfalse(last.append, lines)
    reader = csv.reader(remembered, delimiter=separator, skipinitialspace=padded, strict=True)
    line, width = 1, 0
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells = _split_loosely(last[0], separator)
            if reader.line_num > line or not 1 < width <= len(cells) <= width + (not cells[-1]):
                cause = f"a quotation mark is unclosed or misplaced ({error})"
                raise InputError(f"{source.name}, line {line}: {cause}") from None
        joined = "".join(cells)
        if joined.strip() and not (len(cells) <= 2 and _is_markup(separator.join(cells))):
            yield line, list(map(unescape_formula, cells)) if "'" in joined else cells
            width = len(cells)
        line = reader.line_num + 1


def _split_loosely(line: str, separator: str) -> list[str]:
    """Split a line whose writer did not double its quotation marks, as Scimago's does not."""
    end = re.escape(separator)
    cell = rf'(?:^|{end})(?:"(.{{0,2000}}?)"(%?)(?={end}|$)|((?!")[^{end}]*))'
    return ["".join(parts) for parts in re.findall(cell, line.rstrip("\r\n"))] or [""]


def _is_markup(line: str) -> bool:
    return bool(_DECLARATION.match(line) or _CODE_FENCE.match(line))


def _is_padded(sample: str, separator: str) -> bool:
    """Whether a space follows each separator of the header, as people type them."""
    first = next((line for line in sample.split("\n") if separator in line), "")
    return 0 < first.count(separator) == first.count(separator + " ")


def _fit(sample: str, separator: str) -> tuple[float, int]:
    """The share of rows that have the commonest width, and that width."""
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice((row for row in reader if "".join(row).strip()), _SAMPLE_ROWS))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, 0
    width, count = max(widths.items(), key=lambda item: (item[1], item[0]))
    is_rare = widths.total() * 3 < len(rows)
    if len(rows[0]) == 1 and (is_rare or _is_punctuation(sample, separator, width)):
        return 0, 0
    return count / len(rows), width


def _is_punctuation(sample: str, separator: str, width: int) -> bool:
    """Whether a one-cell first line is the header of one column, rather than a table's title."""
    has_gap = not sample.partition("\n")[2].partition("\n")[0].strip()
    if has_gap or (width > 2 and separator != "|"):
        return False
    unquoted = re.sub(r'"[^"]*+"', "x", sample)
    spaced = unquoted.count(separator + " ") + unquoted.count(" " + separator)
    return spaced >= 0.9 * unquoted.count(separator)
