"""Apply one site's rules to records, and note each change in the report."""

from collections.abc import Callable, Mapping
from typing import Any

from icnde.clean.records import map_text
from icnde.clean.report import Report
from icnde.clean.rules import Edit
from icnde.clean.scope import Scope


class Editor:
    """`tidy` is the method's filter, for every field in scope; `edits` are for those with rules."""

    def __init__(
        self,
        site: str,
        tidy: Callable[[str], str],
        edits: Mapping[str, Edit],
        scope: Scope,
        report: Report,
    ) -> None:
        self._site, self._tidy, self._edits, self._report = site, tidy, edits, report
        self._scope = scope

    def changes(self, record: Mapping[Any, Any]) -> dict[Any, Any]:
        """The fields that cleaning alters, with their new values."""
        changed = {}
        change = self._change
        for field, old in record.items():
            new = change(field, old) if type(old) is str else map_text(old, field, change)
            if new is not old:
                changed[field] = new
        return changed

    def _change(self, path: str, old: str) -> str:
        new = self._tidy(old)
        if new is old and path not in self._edits:
            return old
        causes: list[object] = []
        if new != old:
            causes.append("padding" if new == old.strip() else "markup")
        if path in self._edits:
            new, rules = self._edits[path](new)
            causes += rules
        if not causes or not self._scope[path]:
            return old
        self._report.add(self._site, path, causes, old, new)
        return new
