"""The entries of a RIS file, under the names that BibTeX gives their fields."""

import re
from collections.abc import Iterator

_ENTRY = re.compile(r"^TY {1,2}- ", re.M)
_LINE = re.compile(r"^([A-Z][A-Z\d]) {1,2}- (.+)", re.M)
# Each field's tags, the usual one first.
_TAGS = {
    "type": "TY",
    "key": "ID",
    "title": "TI T1",
    "year": "PY Y1 DA",
    "venue": "T2 JF JO BT C3 JA J2",
    "series": "T3",
}


def is_ris(text: str) -> bool:
    return bool(_ENTRY.search(text))


def read_entries(text: str) -> Iterator[dict[str, str]]:
    for entry in _ENTRY.split(text)[1:]:
        tagged = {tag: value.strip() for tag, value in reversed(_LINE.findall(f"TY  - {entry}"))}
        yield {
            name: next(filter(None, map(tagged.get, tags.split())), "")
            for name, tags in _TAGS.items()
        }
