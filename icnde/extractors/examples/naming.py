"""Give a site's columns the names of the examples' fields."""

import logging
from collections.abc import Callable, Iterable, Mapping

from icnde.errors import InputError
from icnde.extractors.cells import Entity
from icnde.extractors.default.columns import Columns
from icnde.extractors.examples.records import Examples
from icnde.extractors.examples.same_entities import RESPELLED, RuleFinder, agreement
from icnde.extractors.examples.same_kind import assign
from icnde.extractors.pages import Site
from icnde.extractors.sources import same_site
from icnde.extractors.template.candidates import Candidate

logger = logging.getLogger(__name__)


def name_by_example(
    site: Site,
    examples: Examples,
    located: Mapping[int, Entity],
    columns: Columns,
    choices: Callable[[], list[Candidate]],
) -> dict[str, Candidate]:
    """Any rule may match an example in its place; other fields take the likest of `choices`.

    `located` has the examples by the number of their page or record in the layout.
    """
    placed = [example for on_page in examples.on_pages_of(site).values() for example in on_page]
    # One file may hold the examples of several sites, each with fields of its own.
    own = [e for e in placed if same_site(e.site, site.name)]
    names = [name for name in examples.names if not own or any(name in e.fields for e in own)]
    finder, named = RuleFinder(columns, set(located)), {}
    for name in names:
        wanted = {n: e.fields[name] for n, e in located.items() if name in e.fields}
        if wanted and (rule := finder.best(name, wanted, name in examples.lists)):
            named[name] = rule
    # Where an example names its page, a value that is not on that page is not guessed at.
    pinned = [e for e in placed if e.page and (not e.site or e in own)] if named else []
    rest = [n for n in names if n not in named and not any(n in e.fields for e in pinned)]
    if rest:
        taken = [column.cells for column in named.values()]
        free = [column for column in choices() if column.cells and column.cells not in taken]
        named |= assign({name: examples.profiles[name] for name in rest}, free, columns)
    if not named:
        raise InputError(
            f"{site.name}: nothing on the pages is like the examples of {', '.join(rest)}"
        )
    if missing := [name for name in names if name not in named]:
        logger.warning(
            "%s: nothing on the pages is like the examples of %s", site.name, ", ".join(missing)
        )
    return {name: named[name] for name in names if name in named}


def report_misses(site: Site, fields: Iterable[str], taught: list[tuple[Entity, Entity]]) -> None:
    """Name each field whose rule does not give back its examples. `taught` pairs each example
    with what was read in its place."""
    for name in fields:
        for example, read in taught:
            wanted, got = example.fields.get(name), read.fields.get(name, [])
            is_foreign = bool(example.site) and not same_site(example.site, site.name)
            if wanted and agreement(got, wanted) < (RESPELLED**3 if is_foreign else 1):
                logger.warning(
                    '%s: the rule for "%s" gives %s where an example has %s',
                    *(site.name, name, _quoted(got), _quoted(wanted)),
                )
                break


def _quoted(values: list[str]) -> str:
    text = ", ".join(f'"{value}"' for value in values) or "nothing"
    return text if len(text) <= 100 else f"{text[:60]} ... {text[-30:]}"
