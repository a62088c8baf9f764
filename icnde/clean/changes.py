"""A line for each edit, from which the edit can be checked or undone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from icnde.clean.records import as_mapping, map_text, with_fields
from icnde.errors import InputError
from icnde.files.formats import format_named_by
from icnde.files.json_text import encode


class Change(NamedTuple):
    """`record` counts from 1. `position` counts the texts of a field that holds a list, from 0."""

    record: int
    site: str
    field: str
    position: int
    before: str
    after: str
    rule: str

    def as_line(self) -> bytes:
        return encode(self._asdict()) + b"\n"


def check_name(path: str | Path | None) -> None:
    if (
        path
        and (named := format_named_by(path))
        and (named.kind != "jsonl" or str(path).endswith(".gz"))
    ):
        raise InputError(f"changes are written as JSON Lines; name a .jsonl file, not {path}")


def undo(records: Iterable[Any], lines: Iterable[Mapping[str, Any]]) -> Iterator[Any]:
    """The records as they were before these changes, which must be in the records' order."""
    changes = map(_as_change, lines)
    coming = next(changes, None)
    for number, record in enumerate(records, 1):
        own = []
        while coming and coming.record == number:
            own.append(coming)
            coming = next(changes, None)
        yield _restored(record, own) if own else record
    if coming:
        raise InputError(f"the changes name record {coming.record} out of order, or past the end")


def _as_change(line: Mapping[str, Any]) -> Change:
    try:
        change = Change(**{name: line[name] for name in Change._fields})
        return change._replace(record=int(change.record), position=int(change.position))
    except (KeyError, TypeError, ValueError):
        raise InputError(f"each change needs {', '.join(Change._fields)}") from None


def _restored(record: Any, changes: list[Change]) -> Any:
    waiting = {(change.field, change.position): change for change in changes}
    seen: Counter[str] = Counter()

    def restore(path: str, text: str) -> str:
        change = waiting.get((path, seen[path]))
        seen[path] += 1
        if change and change.after == text:
            return waiting.pop((path, change.position)).before
        return text

    fields = {field: map_text(old, field, restore) for field, old in as_mapping(record).items()}
    for change in waiting.values():
        raise InputError(
            f"record {change.record} has no {change.after!r:.60} in {change.field}; "
            "these changes were made to another file"
        )
    return with_fields(record, fields)
