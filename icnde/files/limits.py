"""Sizes past which input is refused. docs/files.md states them for users."""

from icnde.errors import InputError

MEGABYTE = 1024 * 1024
MAX_LINE = 64 * MEGABYTE
MAX_WHOLE_FILE = 512 * MEGABYTE
MAX_NESTING = 100
MAX_SHEET_CELLS = 50_000_000


def too_large(what: str, limit: int, advice: str) -> InputError:
    return InputError(f"{what} is larger than the limit of {limit // MEGABYTE} MB; {advice}")
