"""The place and the values of a record that someone wrote as an example or as the truth."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from icnde.errors import InputError


class Entity(NamedTuple):
    """`site` and `page` are empty where the record does not give them.

    `lists` names the fields that were written as lists, even of one item.
    """

    site: str
    page: str
    fields: dict[str, list[str]]
    lists: frozenset[str]

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Entity":
        place = {"site": "", "page": ""}
        fields = {}
        for name, cell in record.items():
            if cell is not None and name and (values := _values(name, cell)):
                if name.casefold() in place and not place[name.casefold()]:
                    place[name.casefold()] = values[0]
                else:
                    fields[name] = values
        lists = frozenset(name for name in fields if _is_list(record[name]))
        return cls(place["site"], place["page"], fields, lists)


def _is_list(cell: object) -> bool:
    return isinstance(cell, list) or (isinstance(cell, str) and cell.startswith('["'))


def _values(name: str, cell: object) -> list[str]:
    if isinstance(cell, str):
        if not cell.startswith(('["', "[]")):
            return [text] if (text := " ".join(cell.split())) else []
        # This is how a table holds a list.
        with suppress(ValueError, RecursionError):
            cell = json.loads(cell)
    items = cell if isinstance(cell, list) else [cell]
    if any(isinstance(item, dict | list) for item in items):
        raise InputError(f'the value of "{name}" is nested; give a text or a list of texts')
    return [text for item in items if item is not None and (text := " ".join(str(item).split()))]
