"""Keep text from running as a formula when a spreadsheet opens a file that we wrote."""

import re

FORMULA_STARTS = frozenset("'=+-@\t\r")
# Text that already looks escaped is escaped again, so that reading gives it back whole.
_FORMULA = re.compile(r"'*+[=+\-@\t\r]")
_SIGNED_NUMBER = re.compile(r"[+-]\d++(?:[.,]\d++)?(?:[eE][+-]?\d++)?")


def escape_formula(text: str) -> str:
    """Put an apostrophe before `=`, `+`, `-` or `@`, unless the text is a plain number."""
    if len(text) > 1 and _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text):
        return "'" + text
    return text


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
