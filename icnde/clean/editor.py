"""Apply one site's rules to records, and note each change in the report."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from icnde.clean.changes import Change
from icnde.clean.records import map_text
from icnde.clean.report import Report
from icnde.clean.rules import Edit
from icnde.clean.scope import Scope
from icnde.clean.tidy import what_was_tidied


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
        self._causes: Sequence[object] = ()

    def new_fields(self, record: Mapping[Any, Any]) -> dict[Any, Any]:
        """The fields that cleaning alters, with their new values."""
        changed = {}
        edits, tidy = self._edits, self._tidy
        for field, old in record.items():
            if type(old) is not str:
                new = map_text(old, field, self._edit)
            elif field in edits or tidy(old) is not old:
                new = self._edit(field, old)
            else:
                continue
            if new is not old:
                changed[field] = new
        return changed

    def new_fields_noting(
        self, record: Mapping[Any, Any], note: Callable[[Change], object]
    ) -> dict[Any, Any]:
        """The same, telling `note` of each edit."""
        seen: Counter[str] = Counter()

        def edit(path: str, old: str) -> str:
            if (new := self._edit(path, old)) is not old:
                rule = ", ".join(map(str, dict.fromkeys(self._causes)))
                note(Change(self._report.records, self._site, path, seen[path], old, new, rule))
            seen[path] += 1
            return new

        edited = ((field, map_text(old, field, edit)) for field, old in record.items())
        return {field: new for field, new in edited if new is not record[field]}

    def _edit(self, path: str, old: str) -> str:
        tidied, edit = self._tidy(old), self._edits.get(path)
        if tidied is old and not edit:
            return old
        cut, rules = edit(tidied.strip()) if edit else (tidied, [])
        new = cut if rules else tidied
        if new == old or not self._scope[path]:
            return old
        self._causes = rules if tidied == old else [what_was_tidied(old, tidied), *rules]
        self._report.add(self._site, path, self._causes, old, new)
        return new
