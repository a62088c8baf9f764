"""Score a site in this process, by the rules of the scorers in ../shared/bench."""

import importlib.util
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

from icnde.errors import InputError
from icnde.extractors import extract_sites
from scripts.fit_extractor.labelled import SHARED, SWDE_LISTS, Labelled

_spec = importlib.util.spec_from_file_location("bench", SHARED / "bench" / "extract.py")
bench = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(bench)


def is_right(site: Labelled, page: str, name: str, wanted: object, got: tuple[str, ...]) -> bool:
    if forms := site.forms.get((page, name)):
        is_whole = name not in SWDE_LISTS or all(not own.isdisjoint(got) for own in forms)
        return bool(got) and set(got) <= set().union(*forms) and is_whole
    return bench.agreement(bench.keys(wanted), bench.keys(list(got))) == 1


def figures(site: Labelled, modes: tuple[str, ...] = ("no examples", "examples", "peers")) -> dict:
    """By group of sites and kind of examples, the scorer's result."""
    given = {"no examples": None, "examples": site.examples(), "peers": site.peers}
    results = {}
    for mode in (mode for mode in modes if mode != "peers" or site.peers):
        output = _extract(site, given[mode])
        if site.source == "swde":
            result = _score_swde(site, output, mode)
        else:
            bench.extract = lambda *_, output=output: output
            result = bench.score_site({"kind": site.kind}, site.truth, Path(), given[mode], Path())
        results[f"{site.source} {site.kind}, {mode}"] = result | {"site": site.site.name}
    return results


def report(scores: list[dict]) -> None:
    groups = defaultdict(list)
    for results in scores:
        for group, result in results.items():
            groups[group].append(result)
            for name, (f1, column) in result["fields"].items():
                if f1 < 0.95:
                    print(f"{group}: {result['site']} {name} {f1:.2f} from {column!r}")
    for group, results in sorted(groups.items()):
        rows = f"rows {fmean(r['rows'] for r in results):.3f}" if "list" in group else ""
        f1, columns = fmean(r["f1"] for r in results), median(r["columns"] for r in results)
        print(f"{group:32} {len(results):2} sites  F1 {f1:.3f}  columns {columns:<4} {rows}")


def _extract(site: Labelled, examples: list[dict] | None) -> dict[str, list[dict]]:
    output = defaultdict(list)
    try:
        records = extract_sites([site.site], examples=examples, jobs=1).records
    except InputError:
        return output
    for record in records:
        del record["site"]
        output[record.pop("page")].append(record)
    return output


def _score_swde(site: Labelled, output: dict[str, list[dict]], mode: str) -> dict:
    taught = {example["page"] for example in site.examples()} if mode == "examples" else set()
    cells = defaultdict(dict)
    for page in output.keys() - taught:
        for column, value in output[page][0].items():
            cells[column][page] = tuple(value) if isinstance(value, list) else (value,)

    def f1(name: str, column: str) -> float:
        true = [page for page, own in site.forms if own == name and page not in taught]
        found = cells.get(column, {})
        right = sum(is_right(site, page, name, None, found.get(page, ())) for page in true)
        return 2 * right / (len(true) + len(found))

    fields = {
        name: max(
            (f1(name, c), c) for c in (list(cells) or [""] if mode == "no examples" else [name])
        )
        for name in dict.fromkeys(name for page, name in site.forms if page not in taught)
    }
    return {"fields": fields, "f1": fmean(f for f, _ in fields.values()), "columns": len(cells)}
