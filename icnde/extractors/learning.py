"""Learn a site's wrapper, by any of the three methods."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from statistics import median
from typing import NamedTuple

from icnde.errors import InputError
from icnde.extractors.default.columns import choose_columns
from icnde.extractors.default.proposals import propose
from icnde.extractors.default.selection import complete, numbers_only, rate
from icnde.extractors.examples.naming import name_by_example
from icnde.extractors.examples.records import Examples
from icnde.extractors.pages import Site
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.layout import Layout
from icnde.extractors.template.names import name_columns
from icnde.extractors.template.sampling import Sample, take_sample
from icnde.extractors.trinity.expression import Expression
from icnde.extractors.trinity.tree import columns_of, learn_expression
from icnde.extractors.weir.generation import find_rules
from icnde.extractors.wrappers.wrapper import Field, Wrapper
from icnde.garbage import collection_paused

COLUMNS_FOR_EXAMPLES = 150


class Learned(NamedTuple):
    wrapper: Wrapper
    columns: dict[str, Candidate]


class _Induction(NamedTuple):
    """Every rule that a method considered. Trinity's refer to its expression."""

    rules: list[Candidate]
    expression: Expression | None = None


def learn_site(site: Site, method: str = "default", examples: Examples | None = None) -> Learned:
    with collection_paused():
        sample = take_sample(site, include=examples.on_pages_of(site) if examples else ())
        rules, expression = _induce(method, sample.layout)
        if examples:
            columns = _by_example(site, sample, examples, rules, method)
        else:
            chosen = choose_columns(rules, sample.layout) if method == "default" else rules
            columns = _in_page_order(name_columns(chosen), sample.layout)
    fields = {name: Field(column.rules) for name, column in columns.items()}
    wrapper = _with_fills(Wrapper(site.name, fields, expression), sample)
    if not any(examples or not columns[name].is_constant for name in wrapper.fields):
        cause = "no field differs between the pages; if scripts fill them in, save them rendered"
        raise InputError(f"{site.name}: {cause}")
    return Learned(wrapper, {name: columns[name] for name in wrapper.fields})


def _induce(method: str, layout: Layout) -> _Induction:
    if method == "default":
        return _Induction(rate(propose(layout), layout))
    if method == "weir":
        return _Induction(find_rules(layout))
    if method == "trinity":
        expression = learn_expression(layout)
        return _Induction(columns_of(expression, layout), expression)
    raise InputError(f"the method is default, weir or trinity, not {method!r}")


def _by_example(
    site: Site, sample: Sample, examples: Examples, rules: list[Candidate], method: str
) -> dict[str, Candidate]:
    if method != "default":
        return name_by_example(site, sample, examples, rules, lambda: rules)
    columns = partial(choose_columns, rules, sample.layout, COLUMNS_FOR_EXAMPLES)
    named = name_by_example(site, sample, examples, rules, columns)
    return {name: numbers_only(complete(c, rules, sample.layout)) for name, c in named.items()}


def _with_fills(wrapper: Wrapper, sample: Sample) -> Wrapper:
    """Run the rules for real, and keep the fields that they find."""
    found = Counter(name for root in sample.layout.roots for name in wrapper.read(root))
    fields = {
        name: field._replace(fill=round(found[name] / len(sample.layout.roots), 2))
        for name, field in wrapper.fields.items()
        if found[name]
    }
    return replace(wrapper, fields=fields)


def _in_page_order(columns: Mapping[str, Candidate], layout: Layout) -> dict[str, Candidate]:
    def position(name: str) -> float:
        return median(t.number - layout.pages[t.page].start for t in columns[name].firsts)

    return {name: columns[name] for name in sorted(columns, key=position)}
