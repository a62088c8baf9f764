"""A site's learned rules, ready to apply to any page of its template."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from icnde.clean import Cleaner
from icnde.clean.rules import Rule as CleaningRule
from icnde.errors import InputError
from icnde.extractors.listing.selector import RecordSelector
from icnde.extractors.matcher import Matcher
from icnde.extractors.pages import Element, Page, Response, base_address, tree_of
from icnde.extractors.reading import ADDRESSES, DATA_SOURCES, absolute, texts_at, texts_of
from icnde.extractors.rules import Rule
from icnde.extractors.trinity.expression import Expression

Record = dict[str, Any]

# A field is usual if this share of the pages or records had it when it was learned.
USUAL_FILL = 0.8

logger = logging.getLogger(__name__)


class WrapperMismatch(InputError):
    """The page lacks most of the fields that the wrapper found on nearly every page."""


class Field(NamedTuple):
    """The first rule that finds something gives the value; a share `fill` of the pages had one."""

    rules: tuple[Rule, ...]
    fill: float = 1
    cleaning: tuple[CleaningRule, ...] = ()


@dataclass(frozen=True)
class Wrapper:
    """That of a listing has `records`, and its fields' rules start at a record."""

    site: str
    fields: Mapping[str, Field]
    expression: Expression | None = None
    records: RecordSelector | None = None

    def extract(self, page: str | bytes | Response) -> Record:
        """The fields of one page, or `WrapperMismatch` if the template is not the learned one."""
        if self.records:
            raise InputError(f"the wrapper of {self.site} reads listings; call extract_all")
        return self.extract_all(page)[0]

    def extract_all(self, page: str | bytes | Response) -> list[Record]:
        """The page's records, in its order: one for a detail page, and any number for a listing."""
        root, address = tree_of(page)
        found = self.read_all(root, address)
        records = [self.clean(record) for record in found if self.fits(record)]
        if found and not records:
            missing = ", ".join([name for name in self._usual if name not in found[0]][:5])
            raise WrapperMismatch(
                f"the wrapper of {self.site} does not match this page: it found no {missing}"
            )
        if not found:
            logger.warning("%s: the wrapper finds no records on %s", self.site, address or "a page")
        return records

    def read_page(self, page: Page) -> list[Record]:
        return self.read_all(page.parse(), page.address)

    def read_all(self, root: Element, address: str = "") -> list[Record]:
        """Whatever the rules find, unchecked and uncleaned."""
        base = address and base_address(root, address)
        units = self.records.records(root) if self.records else [root]
        return [self.read(unit, base) for unit in units]

    def read(self, root: Element, base: str = "") -> Record:
        """The fields of a page or record. Addresses are resolved against `base`, if it is given."""
        groups = self.expression.match(root) if self.expression else {}
        matcher, data = self._matcher, {}
        starts = matcher.scan(root)
        record: Record = {}
        for name, rules, is_list in self._plan:
            for rule in rules:
                source, read = rule.source, rule.read
                if isinstance(source, int):
                    texts = groups.get(source, [])
                elif read in DATA_SOURCES:
                    if read not in data:
                        data[read] = DATA_SOURCES[read](root)
                    texts = texts_at(data[read], source)
                else:
                    texts = texts_of(matcher.select(source, root, starts), read)
                if texts and (values := rule.values(texts)):
                    if base and read in ADDRESSES:
                        values = [absolute(value, base) for value in values]
                    record[name] = list(values) if is_list else values[0]
                    break
        return record

    def clean(self, record: Record) -> Record:
        if noisy := {name: record[name] for name in self._cleaner.rules[""] if name in record}:
            return record | self._cleaner.clean(noisy)
        return record

    def fits(self, record: Mapping[str, object]) -> bool:
        """A page needs half of the usual fields. A listing's record, which may be a sparse row,
        needs more than a third of the usual texts: an advert has a link and an image too."""
        found = len(self._usual.keys() & record.keys())
        if self.records:
            return 3 * found > len(self._usual) or (bool(record) and not self._usual)
        return 2 * found >= len(self._usual)

    @cached_property
    def _usual(self) -> dict[str, Field]:
        usual = {name: field for name, field in self.fields.items() if field.fill >= USUAL_FILL}
        texts = {n: f for n, f in usual.items() if f.rules and f.rules[0].read not in ADDRESSES}
        return texts if self.records and texts else usual

    @cached_property
    def _plan(self) -> Sequence[tuple[str, Sequence[Rule], bool]]:
        return [(n, f.rules, f.rules[0].gives_list) for n, f in self.fields.items() if f.rules]

    @cached_property
    def _matcher(self) -> Matcher:
        rules = [rule for field in self.fields.values() for rule in field.rules]
        paths = [
            r.source for r in rules if isinstance(r.source, str) and r.read not in DATA_SOURCES
        ]
        return Matcher(paths, ".//" if self.records else "//")

    @cached_property
    def _cleaner(self) -> Cleaner:
        # No record has a field to group by, so all fall under the site with no name.
        cleaner = Cleaner(by="site")
        cleaner.rules = {"": {n: list(f.cleaning) for n, f in self.fields.items() if f.cleaning}}
        return cleaner

    def __getstate__(self) -> dict[str, object]:
        """Compiled rules cannot travel to a worker process."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}
