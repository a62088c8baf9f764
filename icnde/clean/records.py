"""Reach the text in records of any type, and tell which site a record comes from."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from operator import is_
from typing import Any, TypeVar, cast

Item = TypeVar("Item")

_HOST = re.compile(r"\s*+[a-zA-Z+:]*+//(?:[^/@]*+@)?(?:[wW]{3}\.)?([^/?#\s]+)")
_NO_TEXT = (int, float, bool, bytes, type(None))


def as_mapping(record: Any) -> Mapping[Any, Any]:
    if type(record) is dict or isinstance(record, Mapping):
        return record
    from itemadapter import ItemAdapter

    return ItemAdapter(record)


def with_fields(record: Item, changes: Mapping[Any, Any]) -> Item:
    """A copy of the record, of its own type, with some fields replaced."""
    if type(record) is dict:
        return cast(Item, {**cast(Any, record), **changes})
    import copy

    from itemadapter import ItemAdapter

    # copy.copy would share the values of a scrapy.Item with the original.
    twin: Item = cast(Any, record).copy() if isinstance(record, Mapping) else copy.copy(record)
    for field, value in changes.items():
        try:
            ItemAdapter(twin)[field] = value
        except (AttributeError, ValueError):
            object.__setattr__(twin, field, value)  # a frozen class; the copy is ours
    return twin


def map_text(value: Any, path: str, change: Callable[[str, str], str]) -> Any:
    """Apply `change(path, text)` to all text in a value, copying only what it alters.

    The members of a list share its path; those of an object add `.key`.
    """
    if type(value) is str:
        return change(path, value)
    if type(value) in (list, tuple):
        members = [map_text(member, path, change) for member in value]
        return value if all(map(is_, members, value)) else type(value)(members)
    if isinstance(value, _NO_TEXT) or not is_record(value):
        return value
    changes = {
        key: new
        for key, old in as_mapping(value).items()
        if (new := map_text(old, f"{path}.{key}", change)) is not old
    }
    return with_fields(value, changes) if changes else value


def is_record(value: object) -> bool:
    if type(value) is dict:
        return True
    from itemadapter import is_item

    return is_item(value)


def site_of(record: Mapping[Any, Any], by: str | None) -> str:
    """The value of the field `by`; failing that of `site`, or the host of `url`, or ''."""
    site = record.get(by or "site")
    if type(site) is str and site:
        return site
    site_field, url_field = _grouping_fields(tuple(record), by)
    if site_field and (site := record[site_field]) not in (None, ""):
        return _first(site)
    if not url_field:
        return ""
    url = record[url_field]
    host = _HOST.match(url if type(url) is str else _first(url))
    return host[1].lower() if host else ""


def _first(value: object) -> str:
    """Item loaders put every value in a list."""
    return str(value[0] if isinstance(value, list) and value else value)


@lru_cache(maxsize=256)
def _grouping_fields(fields: tuple[Any, ...], by: str | None) -> tuple[str | None, str | None]:
    """How these records spell the site's field and the URL's."""
    spelled = {plain_name(field): field for field in fields}
    return spelled.get(plain_name(by or "site")), None if by else spelled.get("url")


def plain_name(field: object) -> str:
    return str(field).strip().casefold()


def is_among(path: str, names: Iterable[str]) -> bool:
    """Whether a field, or an object that holds it, is named."""
    path = plain_name(path) + "."
    return any(path.startswith(plain_name(name) + ".") for name in names)
