"""JSON in and out at orjson's speed, keeping what only Python's own encoder writes.

Scrapy's feeds can hold NaN, integers past 64 bits and lone surrogates. orjson refuses or
rounds those, so the standard library takes the rare text that has them.
"""

import json
import math
from collections.abc import Iterator
from typing import Any

import orjson

from icnde.errors import InputError
from icnde.files.inputs import Source
from icnde.files.limits import MAX_NESTING

Record = dict[str, Any]

_DIGITS_AS_ZERO = bytes.maketrans(b"123456789,[-\t\n", b"000000000:::::")
_LONG_INTEGER = b":" + b"0" * 19


class _NotFinite(float):
    """NaN or infinity, in a type that orjson refuses; it would write a float as null."""


def read_lines(source: Source) -> Iterator[Record]:
    lines_read = 0
    for batch in source.batches():
        lines = batch.removesuffix("\n").split("\n")
        yield from _plain_records(batch, lines) or _checked_records(lines, lines_read, source.name)
        lines_read += len(lines)


def read_document(source: Source) -> Iterator[Record]:
    text = source.whole_text()
    document = _parse(text, 0, source.name)
    for number, value in enumerate(document if isinstance(document, list) else [document], 1):
        yield _as_record(value, f"{source.name}, record {number}")


def is_whole_value(line: str) -> bool:
    try:
        _parse(line, 0, "")
    except InputError:
        return False
    return True


def encode(value: object) -> bytes:
    try:
        return orjson.dumps(value)
    except TypeError:
        return json.dumps(value, separators=(",", ":"), default=_refuse).encode()


def encode_each(values: list[Any]) -> list[bytes]:
    try:
        return list(map(orjson.dumps, values))
    except TypeError:
        return list(map(encode, values))


def _refuse(value: object) -> None:
    raise InputError(f"a value of type {type(value).__name__} cannot be written as JSON")


def _plain_records(batch: str, lines: list[str]) -> list[Record] | None:
    """The records of a batch that needs no closer look."""
    if _has_long_integer(batch):
        return None
    try:
        records = list(map(orjson.loads, lines))
    except orjson.JSONDecodeError:
        return None
    if set(map(type, records)) != {dict}:
        return None
    if max(map(len, lines)) > 2 * MAX_NESTING and any(
        _too_deep(record)
        for line, record in zip(lines, records, strict=True)
        if len(line) > 2 * MAX_NESTING and line.count("[") + line.count("{") > MAX_NESTING
    ):
        return None
    return records


def _checked_records(lines: list[str], lines_before: int, name: str) -> Iterator[Record]:
    for offset, line in enumerate(lines, lines_before):
        if line.strip():
            yield _as_record(_parse(line, offset, name), f"{name}, line {offset + 1}")


def _has_long_integer(text: str) -> bool:
    return _LONG_INTEGER in text.encode().translate(_DIGITS_AS_ZERO, b" ")


def _parse(text: str, lines_before: int, name: str) -> object:
    try:
        return json.loads(text, parse_constant=_NotFinite, parse_float=_float)
    except json.JSONDecodeError as error:
        place = f"{name}, line {lines_before + error.lineno}"
        raise InputError(f"{place}: not valid JSON ({error.msg}, column {error.colno})") from None
    except RecursionError:
        raise _nested_too_deep(f"{name}, line {lines_before + 1}") from None
    except ValueError:
        raise InputError(f"{name}, line {lines_before + 1}: a number has too many digits") from None


def _float(digits: str) -> float:
    number = float(digits)
    return number if math.isfinite(number) else _NotFinite(number)


def _as_record(value: object, place: str) -> Record:
    if not isinstance(value, dict):
        raise InputError(f'{place}: expected a JSON object such as {{"name": "value"}}')
    if _too_deep(value):
        raise _nested_too_deep(place)
    return value


def _too_deep(record: Record) -> bool:
    level: list[Any] = [record]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
        if not level:
            return False
    return True


def _nested_too_deep(place: str) -> InputError:
    return InputError(f"{place}: nested deeper than the limit of {MAX_NESTING} levels")
