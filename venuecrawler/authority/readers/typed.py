"""A list that someone typed, a venue to a line. Its commas belong to the titles."""

import re

from venuecrawler.authority.readers.records import split_name
from venuecrawler.names.acronyms import has_acronym_shape, is_acronym

_BULLET = re.compile(r"(?:[-*•–]|\d{1,4}[.)])\s+")
_SEPARATOR = re.compile(r"[,;|\t]")
_COLUMN_BREAK = re.compile(r"[\"\t|]|[,;](?! )")


def typed_names(text: str, is_named_a_table: bool) -> list[str] | None:
    """Each venue's name; None if the text is a table."""
    lines = [line.strip() for line in text.strip().split("\n")]
    if _starts_with_heading(lines):
        del lines[0]
    names = [line[m.end() :] if (m := _BULLET.match(line)) else line for line in lines if line]
    pieces = [piece.strip() for name in names for piece in _SEPARATOR.split(name)]
    if len(names) == 1 and all(is_acronym(p) and has_acronym_shape(p) for p in pieces):
        return pieces
    if any(map(_COLUMN_BREAK.search, names)):
        return None
    openings = [_SEPARATOR.split(name)[0] for name in names]
    if openings == names or 2 * sum(all(split_name(each)) for each in openings) > len(names):
        return names
    return None if is_named_a_table or all(map(is_acronym, openings)) else names


def _starts_with_heading(lines: list[str]) -> bool:
    if len(lines) < 2 or split_name(lines[0])[0]:
        return False
    return lines[0].endswith(":") or (not lines[1] and len(lines) > 3 and all(lines[2:]))
