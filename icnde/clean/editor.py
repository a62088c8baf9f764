"""Apply one site's rules to records, and note each change in the report."""

from collections.abc import Callable, Mapping, Sequence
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
        edits, tidy = self._edits, self._tidy
        for field, old in record.items():
            if type(old) is not str:
                new = map_text(old, field, self._change)
            elif field in edits or tidy(old) is not old:
                new = self._change(field, old)
            else:
                continue
            if new is not old:
                changed[field] = new
        return changed

    def _change(self, path: str, old: str) -> str:
        tidied = self._tidy(old)
        new, rules = edit(tidied) if (edit := self._edits.get(path)) else (tidied, [])
        if new == old or not self._scope[path]:
            return old
        causes: Sequence[object] = rules
        if tidied != old:
            causes = ["padding" if tidied == old.strip() else "markup", *rules]
        self._report.add(self._site, path, causes, old, new)
        return new
