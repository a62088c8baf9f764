"""The venue and year of each entry of a BibTeX file."""

import logging
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Block, Entry, ParsingFailedBlock, String
from pylatexenc.latex2text import LatexNodes2Text  # type: ignore[import-untyped]

from icnde.errors import InputError

_LONGEST_VALUE = 1000
# Past this, the LaTeX parser may run out of stack.
_MOST_COMMANDS = 60
_PIECE = re.compile(r'\\.|[{}"#]|[^\\{}"#]+', re.S)
_UNESCAPED = re.compile(r"(?<!\\)([&%])")
_LATEX = LatexNodes2Text()

# The parser logs each fault before it is reported here.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def read_entries(text: str, name: str) -> Iterator[dict[str, str]]:
    """Each entry's `key`, `type` and fields, with macros and `crossref` resolved."""
    macros: dict[str, str] = {}
    entries = []
    for block in parse_string(text, parse_stack=[]).blocks:
        block = _usable(block, name)
        if isinstance(block, String):
            macros[block.key.lower()] = _expanded(block.value, macros)
        elif isinstance(block, Entry):
            fields = {f.key.lower(): _expanded(f.value, macros) for f in reversed(block.fields)}
            entries.append(fields | {"key": block.key, "type": block.entry_type.lower()})
    by_key = {fields["key"].lower(): fields for fields in entries}
    for fields in entries:
        if parent := by_key.get(fields.get("crossref", "").lower()):
            fields = {"booktitle": parent.get("title", ""), **parent, "title": "", **fields}
        yield fields


@lru_cache(maxsize=10_000)
def plain(value: str) -> str:
    """The text that LaTeX would print."""
    if "\\" in value or "$" in value:
        if value.count("{") + value.count("\\") <= _MOST_COMMANDS:
            value = _LATEX.latex_to_text(_UNESCAPED.sub(r"\\\1", value))
        value = value.replace("^", "")
    return " ".join(value.replace("{", "").replace("}", "").replace("~", " ").split())


def _usable(block: Block, name: str) -> Block:
    """A repeated key or field does no harm here, but a broken entry would go ungraded."""
    if not isinstance(block, ParsingFailedBlock):
        return block
    if block.ignore_error_block is None:
        line = (block.start_line or 0) + 1
        raise InputError(f"{name}, line {line}: this entry lacks a comma, brace or quotation mark")
    return block.ignore_error_block


def _expanded(raw: str, macros: Mapping[str, str]) -> str:
    """`proc # " 11th " # stoc` as one text. A macro that is not defined stands for itself."""
    pieces, depth, is_quoted = [], 0, False
    for piece in _PIECE.findall(raw[:_LONGEST_VALUE]):
        if piece == '"' and not depth:
            is_quoted = not is_quoted
        elif depth or is_quoted or piece == "{":
            depth += {"{": 1, "}": -1}.get(piece, 0)
            pieces.append(piece)
        elif piece != "#":
            pieces.append(macros.get(piece.strip().lower(), piece.strip()))
    value = "".join(pieces)[:_LONGEST_VALUE]
    return value[1:-1] if raw.count("{") == 1 and value[:1] + value[-1:] == "{}" else value
