"""Plain text for a terminal. Crawled text must not reach it as escape codes."""

import re
import sys
from collections.abc import Sequence
from itertools import zip_longest

CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
WIDEST_PADDING = 44


def printable(text: str) -> str:
    return CONTROL.sub(" ", text)


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    columns = zip_longest(header, *rows, fillvalue="")
    widths = [min(max(map(len, column)), WIDEST_PADDING) for column in columns]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (header, *rows))
    return printable("\n".join(lines))


def counted(number: int, noun: str) -> str:
    ending = "" if number == 1 else "es" if noun.endswith("ch") else "s"
    return f"{number:,} {noun}{ending}"


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)
