"""JSON in and out. NaN, long integers and lone surrogates, which Scrapy's feeds hold, are kept."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from icnde.errors import InputError
from icnde.files.inputs import Source
from icnde.files.limits import MAX_NESTING

Record = dict[str, Any]


def _as_text(value: object) -> object:
    if not hasattr(value, "isoformat"):
        raise InputError(f"a value of type {type(value).__name__} cannot be written as JSON")
    return value.isoformat()


_decode = json.JSONDecoder().decode
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode


def encode(value: object) -> bytes:
    """Compact JSON in UTF-8. Dates and times become ISO 8601 text."""
    return _encode(value).encode(errors="backslashreplace")


def read_lines(source: Source) -> Iterator[Record]:
    """The records of JSON Lines."""
    lines = chain.from_iterable(batch.removesuffix("\n").split("\n") for batch in source.batches())
    for number, line in enumerate(lines, 1):
        if line and not line.isspace():
            value = _parse(line, number, source.name)
            if type(value) is not dict or line.count("[") + line.count("{") > MAX_NESTING:
                _check_record(value, f"{source.name}, line {number}")
            yield value


def read_document(source: Source) -> Iterator[Record]:
    """The records of a JSON array, or the one object that the file holds."""
    document = _parse(source.whole_text(), 1, source.name)
    for number, value in enumerate(document if isinstance(document, list) else [document], 1):
        _check_record(value, f"{source.name}, record {number}")
        yield value


def is_whole_value(line: str) -> bool:
    """Whether the line is valid JSON by itself."""
    try:
        _parse(line, 1, "")
    except InputError:
        return False
    return True


def _parse(text: str, first_line: int, name: str) -> Any:
    try:
        return _decode(text)
    except json.JSONDecodeError as error:
        place = f"{name}, line {first_line + error.lineno - 1}"
        raise InputError(f"{place}: not valid JSON ({error.msg}, column {error.colno})") from None
    except RecursionError:
        raise _nested_too_deep(f"{name}, line {first_line}") from None
    except ValueError:
        raise InputError(f"{name}, line {first_line}: a number has too many digits") from None


def _check_record(value: object, place: str) -> None:
    if not isinstance(value, dict):
        raise InputError(f'{place}: expected a JSON object such as {{"name": "value"}}')
    level: list[Any] = [value]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
        if not level:
            return
    raise _nested_too_deep(place)


def _nested_too_deep(place: str) -> InputError:
    return InputError(f"{place}: nested deeper than the limit of {MAX_NESTING} levels")
