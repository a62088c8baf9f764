"""One self-contained page with an evaluation's tables, figures and cases."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import islice

import jinja2

from icnde.evaluate import tables
from icnde.evaluate.experiments import Evaluation

CASES_OF_A_KIND = 3
MAX_CASES = 1000


def render(evaluations: Sequence[Evaluation], figures: Mapping[str, str]) -> str:
    found = tables.sections(evaluations)
    sections = {title: found[name] for name, title in tables.TITLES.items() if name in found}
    if examples := list(islice(_some_cases(evaluations), MAX_CASES)):
        sections["Some of the cases"] = examples
    source = files(__package__).joinpath("report.html").read_text("utf-8")
    template: jinja2.Template = jinja2.Template(source, autoescape=True)
    return template.render(
        names=[evaluation.name for evaluation in evaluations],
        sections=sections,
        figures={name: b64encode(svg.encode()).decode() for name, svg in figures.items()},
        headings=tables.headings,
        shown=tables.shown,
    )


def _some_cases(evaluations: Sequence[Evaluation]) -> Iterator[tables.Row]:
    seen: Counter[tuple[str, ...]] = Counter()
    for case in tables.cases(evaluations):
        kind = tuple(case[key] for key in ("output", "stage", "site", "attribute", "error"))
        seen[kind] += 1
        if seen[kind] <= CASES_OF_A_KIND:
            yield case
