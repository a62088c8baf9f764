"""The lists in a page's embedded data, for pages whose records are drawn by scripts."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from icnde.embedded import all_items
from icnde.extractors.listing.outline import LONG_TEXT
from icnde.extractors.listing.selector import RecordSelector
from icnde.extractors.pages import Element
from icnde.extractors.reading import DATA_SOURCES, paths_in

MIN_RECORDS = 3


class DataList(NamedTuple):
    """`size` is the amount of text in its records, and `share` their part of all the data's."""

    size: int
    share: float
    selector: RecordSelector


def data_lists(root: Element) -> list[DataList]:
    """The lists of objects with like keys and sizes, the one with the most text first."""
    found = []
    for read, data_of in DATA_SOURCES.items():
        data = data_of(root)
        items: dict[str, list[Any]] = defaultdict(list)
        for path, value in paths_in(data):
            if isinstance(value, dict):
                items[path].append(value)
        total = _size(data)
        for path, members in items.items():
            if len(members) >= MIN_RECORDS and _are_records(members):
                size = _size(members)
                found.append(DataList(size, size / max(1, total), RecordSelector(path, read=read)))
    return sorted(found, key=lambda each: -each.size)


def _are_records(members: list[dict[str, Any]]) -> bool:
    keys = Counter(key for member in members for key in member)
    sizes = list(map(_size, members))
    usual = sum(count for count in keys.values() if 2 * count > len(members))
    return 2 * usual > keys.total() and 3 * max(sizes) < 2 * sum(sizes)


def _size(data: Any) -> int:
    """Distinct texts only, since a record's own facts differ from the next one's."""
    texts = {v for item in all_items(data) for v in item.values() if isinstance(v, str)}
    return sum(min(len(text), LONG_TEXT) for text in texts)
