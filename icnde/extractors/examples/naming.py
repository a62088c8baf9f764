"""Give a site's columns the names of the examples' fields."""

import logging
from collections.abc import Callable

from icnde.errors import InputError
from icnde.extractors.examples.records import Examples
from icnde.extractors.examples.same_entities import best_rule
from icnde.extractors.examples.same_kind import assign
from icnde.extractors.pages import Site
from icnde.extractors.sources import same_site
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.prominence import Prominence
from icnde.extractors.template.sampling import Sample

RULES_FOR_THE_HEADING = 300

logger = logging.getLogger(__name__)


def name_by_example(
    site: Site,
    sample: Sample,
    examples: Examples,
    rules: list[Candidate],
    columns: Callable[[], list[Candidate]],
) -> dict[str, Candidate]:
    """Any of `rules` may match an example on its page; the rest go to the likest of `columns`."""
    placed = examples.on_pages_of(site)
    prominence = Prominence(sample.layout, rules[:RULES_FOR_THE_HEADING])
    on_page = {n: placed[page.name] for n, page in enumerate(sample.pages) if page.name in placed}
    # One file may hold the examples of several sites, each with fields of its own.
    own = [e for e in placed.values() if same_site(e.site, site.name)]
    names = [name for name in examples.names if not own or any(name in e.fields for e in own)]
    named = {}
    for name in names:
        wanted = {n: e.fields[name] for n, e in on_page.items() if name in e.fields}
        if wanted and (rule := best_rule(name, wanted, rules, sample.layout, prominence)):
            named[name] = rule
    # Where an example names its page, a value that is not on that page is not guessed at.
    pinned = [e for e in placed.values() if e.page and (not e.site or e in own)] if named else []
    rest = [n for n in names if n not in named and not any(n in e.fields for e in pinned)]
    if rest:
        taken = [column.cells for column in named.values()]
        free = [column for column in columns() if column.cells not in taken]
        named |= assign({name: examples.profiles[name] for name in rest}, free, prominence)
    if not named:
        raise InputError(
            f"{site.name}: nothing on the pages is like the examples of {', '.join(rest)}"
        )
    if missing := [name for name in names if name not in named]:
        logger.warning(
            "%s: nothing on the pages is like the examples of %s", site.name, ", ".join(missing)
        )
    return {name: named[name] for name in names if name in named}
