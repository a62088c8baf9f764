"""A site's learned rules, ready to apply to any page of its template."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from icnde.clean import Cleaner
from icnde.clean.rules import Rule as CleaningRule
from icnde.errors import InputError
from icnde.extractors.pages import Element, Page, Site
from icnde.extractors.rules import Rule
from icnde.extractors.trinity.expression import Expression
from icnde.extractors.wrappers.matcher import Matcher

Record = dict[str, Any]

USUAL_FILL = 0.8


class Response(Protocol):
    """A Scrapy response, whose tree is used as it is."""

    @property
    def selector(self) -> Any: ...


class WrapperMismatch(InputError):
    """The page lacks most of the fields that the wrapper found on nearly every page."""


class Field(NamedTuple):
    """The first rule that finds something gives the value; a share `fill` of the pages had one."""

    rules: tuple[Rule, ...]
    fill: float = 1.0
    cleaning: tuple[CleaningRule, ...] = ()


@dataclass(frozen=True)
class Wrapper:
    site: str
    fields: Mapping[str, Field]
    expression: Expression | None = None

    def extract(self, page: str | bytes | Response) -> Record:
        """The fields of one page, or `WrapperMismatch` if the template is not the learned one."""
        root = Page("", page).parse() if isinstance(page, str | bytes) else page.selector.root
        record = self.read(root)
        if not self.fits(record):
            missing = ", ".join([name for name in self._usual if name not in record][:5])
            raise WrapperMismatch(
                f"the wrapper of {self.site} does not match this page: it found no {missing}"
            )
        return self.clean(record)

    def read(self, root: Element) -> Record:
        """Whatever the rules find, unchecked and uncleaned. Absent fields are left out."""
        found = self.expression.match(root) if self.expression else self._matcher.texts(root)
        record: Record = {}
        for name, (rules, _, _) in self.fields.items():
            for rule in rules:
                if (texts := found.get(rule.source)) and (values := rule.values(texts)):
                    record[name] = list(values) if rules[0].item is None else values[0]
                    break
        return record

    def clean(self, record: Record) -> Record:
        if noisy := {name: record[name] for name in self._cleaner.rules[""] if name in record}:
            return record | self._cleaner.clean(noisy)
        return record

    def fits(self, record: Mapping[str, object]) -> bool:
        return sum(name in record for name in self._usual) * 2 >= len(self._usual)

    @cached_property
    def _usual(self) -> Sequence[str]:
        return [name for name, field in self.fields.items() if field.fill >= USUAL_FILL]

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(str(rule.source) for field in self.fields.values() for rule in field.rules)

    @cached_property
    def _cleaner(self) -> Cleaner:
        # No record has a field to group by, so all fall under the site with no name.
        cleaner = Cleaner(by="site")
        cleaner.rules = {"": {n: list(f.cleaning) for n, f in self.fields.items() if f.cleaning}}
        return cleaner

    def __getstate__(self) -> dict[str, object]:
        """Compiled rules cannot travel to a worker process."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}


class Table(NamedTuple):
    """A site, with the record that its wrapper read from each page."""

    site: Site
    wrapper: Wrapper
    records: list[Record]
