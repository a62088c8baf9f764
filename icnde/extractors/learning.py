"""Learn a site's wrapper, by any of the three methods."""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

from icnde.errors import InputError
from icnde.extractors.candidates import Candidate
from icnde.extractors.default.columns import choose_columns
from icnde.extractors.default.proposals import propose
from icnde.extractors.default.selection import complete, numbers_only, rate
from icnde.extractors.examples.naming import name_by_example
from icnde.extractors.examples.records import Examples
from icnde.extractors.layout import Layout
from icnde.extractors.names import name_columns
from icnde.extractors.pages import Site
from icnde.extractors.sampling import take_sample
from icnde.extractors.trinity.expression import Expression
from icnde.extractors.trinity.tree import columns_of, learn_expression
from icnde.extractors.weir.generation import find_rules
from icnde.extractors.wrapper import Field, Wrapper

COLUMNS_FOR_EXAMPLES = 150


class Learned(NamedTuple):
    wrapper: Wrapper
    columns: dict[str, Candidate]


class _Induction(NamedTuple):
    """Every rule that a method considered, and a way to get at most so many of them as columns."""

    rules: list[Candidate]
    columns: Callable[..., list[Candidate]]
    finish: Callable[[Candidate], Candidate] = lambda column: column
    expression: Expression | None = None


def learn_site(site: Site, method: str = "default", examples: Examples | None = None) -> Learned:
    if method not in _METHODS:
        raise InputError(f"unknown method {method!r}; choose from {', '.join(_METHODS)}")
    with _no_collection():
        placed = examples.on_pages_of(site) if examples else {}
        sample = take_sample(site, include=placed)
        layout = sample.layout
        found = _METHODS[method](layout)
        if examples:
            wide = lambda: found.columns(COLUMNS_FOR_EXAMPLES)  # noqa: E731
            named = name_by_example(site.name, sample, examples, placed, found.rules, wide)
            columns = {name: found.finish(column) for name, column in named.items()}
        else:
            columns = _in_page_order(name_columns(found.columns()), layout)
    fields = {name: Field(column.rules) for name, column in columns.items()}
    records = list(map(Wrapper(site.name, fields, found.expression).read, sample.roots))
    fills = {name: sum(name in record for record in records) / len(records) for name in fields}
    fields = {n: f._replace(fill=round(fills[n], 2)) for n, f in fields.items() if fills[n]}
    if all(columns[name].is_constant for name in fields) and not (examples and fields):
        cause = "no field differs between the pages; if scripts fill them in, save them rendered"
        raise InputError(f"{site.name}: {cause}")
    return Learned(Wrapper(site.name, fields, found.expression), {n: columns[n] for n in fields})


def _default(layout: Layout) -> _Induction:
    rated = rate(propose(layout), layout)
    return _Induction(
        rated,
        lambda *most: choose_columns(rated, layout, *most),
        lambda column: numbers_only(complete(column, rated, layout)),
    )


def _weir(layout: Layout) -> _Induction:
    rules = find_rules(layout)
    return _Induction(rules, lambda *_: rules)


def _trinity(layout: Layout) -> _Induction:
    expression = learn_expression(layout)
    groups = columns_of(expression, layout)
    return _Induction(groups, lambda *_: groups, expression=expression)


_METHODS = {"default": _default, "weir": _weir, "trinity": _trinity}


def _in_page_order(columns: Mapping[str, Candidate], layout: Layout) -> dict[str, Candidate]:
    def position(name: str) -> float:
        return median(t.number - layout.pages[t.page].start for t in columns[name].firsts)

    return {name: columns[name] for name in sorted(columns, key=position)}


@contextmanager
def _no_collection() -> Iterator[None]:
    """Learning makes many small linked objects and frees none, so collecting only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
