"""Which fields a cleaner may change."""

import re
from collections.abc import Iterable

from icnde.clean.records import is_among

_REMEMBERED_PATHS = 10_000
# `body_html`, `rawPrice`: someone chose to keep the text as it stood.
_KEPT_AS_FOUND = re.compile(r"(?:(?<![A-Za-z])|(?=[A-Z][a-z]|HTML))(?i:x?html|xml|raw)(?![a-z])")


class Scope(dict[str, bool]):
    """`scope[path]` is true of the fields to clean: those `wanted`, or all, but none `spared`."""

    def __init__(self, wanted: list[str] | None, spared: Iterable[str]) -> None:
        self._wanted, self._spared = wanted, list(spared)
        self._unmet = {*(wanted or ()), *self._spared}

    def spare(self, names: list[str]) -> None:
        self._spared += names
        self.clear()

    def has_met(self, name: str) -> bool:
        """Whether any path so far was under this name, one of those first wanted or spared."""
        return name not in self._unmet

    def __missing__(self, path: str) -> bool:
        if len(self) >= _REMEMBERED_PATHS:
            self.clear()
        self._unmet = {name for name in self._unmet if not is_among(path, [name])}
        if self._wanted is None:
            is_wanted = not _KEPT_AS_FOUND.search(str(path))
        else:
            is_wanted = is_among(path, self._wanted)
        self[path] = is_wanted and not is_among(path, self._spared)
        return self[path]
