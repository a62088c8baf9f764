"""The cleaner that the library, the command and the pipeline share."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from icnde.clean import judge, model, sample
from icnde.clean.annotations import Annotations
from icnde.clean.markup import strip_markup
from icnde.clean.model import SiteRules
from icnde.clean.records import Item, as_mapping, is_among, map_text, site_of, with_fields
from icnde.clean.report import Report
from icnde.clean.rules import Edit, compile_rules
from icnde.errors import InputError

METHODS = ("default", "thesis")
THETA = 0.4
PHI = 0.2

_MAX_PREPARED_SITES = 10_000


class Cleaner:
    """Learns what each site's template adds to each field, and removes it.

    Records are dicts, Scrapy items, dataclasses, attrs or Pydantic objects. They group by the
    field `by`, else by `site`, else by the host of `url`. `fields` and `exclude` name the fields
    to clean or to leave, nested ones as `offer.price`. `annotations` maps names to regular
    expressions for values that must stay whole. `theta` and `phi` are the thesis's thresholds.
    """

    def __init__(
        self,
        method: str = "default",
        *,
        theta: float = THETA,
        phi: float = PHI,
        fields: Iterable[str] | None = None,
        exclude: Iterable[str] = (),
        by: str | None = None,
        annotations: Mapping[str, str] | None = None,
    ) -> None:
        if method not in METHODS:
            raise InputError(f"the method is {' or '.join(METHODS)}, not {method!r}")
        for name, share in (("theta", theta), ("phi", phi)):
            if not 0 < share <= 1:
                raise InputError(
                    f"{name} is a share of the pages, above 0 and up to 1, not {share}"
                )
        self.method, self.theta, self.phi, self.by = method, theta, phi, by
        self.fields = None if fields is None else _names(fields)
        self.exclude = _names(exclude)
        self.report = Report()
        self._annotations = Annotations(annotations)
        self._quoting: list[str] = []
        self._adopt({})

    def fit(self, records: Iterable[Any]) -> Self:
        """Learn from the records, forgetting what was learned before."""
        self._quoting = []
        self._adopt(self._learn(sample.draw(records, self.by)))
        self.report = Report()
        return self

    def transform(self, records: Iterable[Item]) -> list[Item]:
        return list(map(self.clean, records))

    def fit_transform(self, records: Iterable[Item]) -> list[Item]:
        records = list(records)
        return self.fit(records).transform(records)

    def clean(self, record: Item) -> Item:
        """A cleaned copy of one record, or the record itself if nothing changes."""
        fields: Any = record if type(record) is dict else as_mapping(record)
        site = site_of(fields, self.by)
        edits, change = self._prepared.get(site) or self._prepare(site)
        self.report.records += 1
        changes = {}
        for field, old in fields.items():
            if type(old) is not str:
                new = map_text(old, field, change)
            elif field in edits or "<" in old or "&" in old or old.strip() is not old:
                new = change(field, old)
            else:
                continue
            if new is not old:
                changes[field] = new
        if not changes:
            return record
        return (
            fields | changes
            if fields is record and type(record) is dict
            else with_fields(record, changes)
        )  # type: ignore[no-any-return]

    def save(self, path: str | Path) -> None:
        exclude = self.exclude + self._quoting
        own = self._annotations.own
        model.save(model.Model(self.method, self.by, self.fields, exclude, own, self.rules), path)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        saved = model.load(path)
        cleaner = cls(
            saved.method,
            fields=saved.fields,
            exclude=saved.exclude,
            by=saved.by,
            annotations=saved.annotations,
        )
        cleaner._adopt(saved.sites)
        return cleaner

    def _learn(self, samples: Mapping[str, sample.SiteSample]) -> SiteRules:
        quoting = sample.quoting_fields(samples.values())
        self._quoting += [f for f in quoting if f not in self._quoting + (self.fields or [])]
        cells = {
            site: {f: c for f, c in sample.text_cells(drawn.records).items() if self._covers(f)}
            for site, drawn in samples.items()
        }
        if self.method == "default":
            return judge.learn(cells, self._annotations)
        from icnde.clean import thesis

        if 0 < len(samples) * self.phi < 1:
            warnings.warn(
                f"with {len(samples)} site(s), phi {self.phi:g} lets no label through, as one site "
                f"holds more than that share of the pages; raise it with --phi (phi= in Python)",
                stacklevel=3,
            )
        return thesis.learn(cells, samples, self._annotations, self.theta, self.phi)

    def _covers(self, path: str) -> bool:
        if is_among(path, [*self.exclude, *self._quoting, self.by or "site"]):
            return False
        return self.fields is None or is_among(path, self.fields)

    def _adopt(self, rules: SiteRules) -> None:
        self.rules = rules
        self._prepared: dict[str, tuple[dict[str, Edit], Callable[[str, str], str]]] = {}

    def _prepare(self, site: str) -> tuple[dict[str, Edit], Callable[[str, str], str]]:
        if self.method == "thesis":
            from icnde.clean import thesis

            noise = (r.text for s in self.rules.values() for rs in s.values() for r in rs)
            tokenizer = thesis.Tokenizer(self._annotations, noise)
            edits = {
                f: thesis.compile_removal(r, tokenizer) for f, r in self.rules.get(site, {}).items()
            }
        else:
            edits = {
                f: compile_rules(r, self._annotations) for f, r in self.rules.get(site, {}).items()
            }
        covered: dict[str, bool] = {}

        def change(path: str, old: str) -> str:
            if path not in covered:
                covered[path] = self._covers(path)
            if not covered[path]:
                return old
            new = strip_markup(old)
            causes: list[object] = (
                [] if new == old else ["padding" if new == old.strip() else "markup"]
            )
            if path in edits:
                new, used = edits[path](new)
                causes += used
            if new == old:
                return old
            self.report.add(site, path, causes, old, new)
            return new

        self._prepared[site] = edits, change
        return edits, change


def _names(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
