"""The choices that each model makes on a labelled site, and which options are right."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain

from icnde.extractors import weights
from icnde.extractors.cells import Entity
from icnde.extractors.default.columns import Columns
from icnde.extractors.default.proposals import propose
from icnde.extractors.default.selection import covered, form_of, soundest
from icnde.extractors.default.soundness import Soundness
from icnde.extractors.examples.records import Examples, contents, locate
from icnde.extractors.examples.same_entities import RuleFinder
from icnde.extractors.examples.same_kind import evidence
from icnde.extractors.learning import COLUMNS_FOR_EXAMPLES, Options, Units, sample_units
from icnde.extractors.listing.features import Evidence
from icnde.extractors.listing.finding import LISTS, RecordList
from icnde.extractors.listing.groups import find_groups
from icnde.extractors.listing.outline import Outline
from icnde.extractors.reading import ADDRESSES
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.sampling import Sample
from scripts.fit_extractor.figures import bench, is_right
from scripts.fit_extractor.labelled import Labelled
from scripts.fit_extractor.signs import SIGNS
from scripts.fit_extractor.softmax import Choice, fit

# An option is right if its F1 is at least this, and as good as the best option's.
GOOD = 0.7
TIE = 0.02
PAGES = 3
UNNAMED = 1 / 4


def fit_models(sites: list[Labelled], only: list[str] | None = None) -> None:
    """In this order, since each model's score is a feature of later ones."""
    _columns.cache_clear()
    for name, (choices, penalty) in MODELS.items():
        if not only or name in only:
            found = list(chain.from_iterable(map(choices, sites)))
            weights.models()[name] = fit(found, SIGNS[name], penalty)


def main_list(site: Labelled) -> Iterator[Choice]:
    views = _views(site) if site.kind == "list" else []
    for page, lists in views:
        right, wrong = _split({found: _list_f1(site, page, found) for found in lists})
        # Where single elements will do, a heading over each is not part of the record.
        if not all(found.group.siblings for found in right):
            wrong += [found for found in right if found.group.siblings]
            right = [found for found in right if not found.group.siblings]
        yield Choice([f.features for f in right], [f.features for f in wrong], 1 / len(views))


def listing(site: Labelled) -> Iterator[Choice]:
    views = [lists for _, lists in _views(site) if lists]
    for lists in views:
        fresh = (RecordList(found.group, found.evidence, found.others) for found in lists)
        sides = [max(fresh, key=lambda found: found.score).page_features], [{}]
        yield Choice(*(sides if site.kind == "list" else sides[::-1]), 1 / len(views))


@cache
def soundness(site: Labelled) -> list[Choice]:
    """Each right rule against those that read some of the same texts in the same form."""
    return _rivalries(
        site, _candidates(site), lambda c: {(t, form) for form in [form_of(c)] for t in c.texts}
    )


def extent(site: Labelled) -> list[Choice]:
    """Each right rule against those that read more around its texts, or a part of them."""
    layout = _units(site).layout
    return _rivalries(site, soundest(_columns(site).rated), lambda c: set(covered(c, layout)))


def importance(site: Labelled) -> Iterator[Choice]:
    """A real site's truth names only some of its facts, so an unnamed one counts for less."""
    columns = _columns(site)
    scores = [_f1s(site, name, columns.fields) for name in _names(site)]
    for f1s in scores:
        right = _split(f1s)[0]
        shown = [column for column in right if column.is_shown or column.rules[0].read in ADDRESSES]
        for column in shown or right:
            yield Choice([columns.importance.features(column)], [{}], 1 / len(shown or right))
    for column in columns.fields:
        if all(f1s[column] < GOOD for f1s in scores):
            is_fact = column.label and column.is_shown
            yield Choice([{}], [columns.importance.features(column)], UNNAMED if is_fact else 1)


def _of_kind(kind: str) -> Callable:
    return lambda site: importance(site) if site.kind == kind else ()


def _rivalries(site: Labelled, candidates: list[Candidate], ground_of: Callable) -> list[Choice]:
    features = _judge(site).features
    right = [_split(_f1s(site, name, candidates))[0] for name in _names(site)]
    wanted = set(chain.from_iterable(right))
    grounds = {candidate: ground_of(candidate) for candidate in candidates}

    def overlap(one: set, other: set) -> bool:
        return 3 * len(one & other) >= min(len(one), len(other))

    choices = []
    for own in right:
        own = sorted(own, key=lambda candidate: not candidate.is_shown)
        # A value may stand in several places, each with rivals of its own.
        for weight in 1, 1 / 2:
            if own:
                near = [c for c in candidates if overlap(grounds[own[0]], grounds[c])]
                sides = [c for c in near if c in own], [c for c in near if c not in wanted]
                choices.append(Choice(*(list(map(features, side)) for side in sides), weight))
                own = [c for c in own if c not in near]
    return choices


def by_example(site: Labelled) -> Iterator[Choice]:
    truth = _located(site)
    pages = list(truth)
    for taught in pages[:3], pages[-1:], pages[3:5]:
        finder = RuleFinder(_columns(site), set(taught))
        examples = {n: Entity.from_record(truth[n][1]) for n in taught}
        for name in _names(site):
            wanted = {n: e.fields[name] for n, e in examples.items() if name in e.fields}
            as_list = any(name in e.lists for e in examples.values())
            finalists = finder.finalists(wanted, as_list) if wanted else []
            sides = _split(_f1s(site, name, finalists))
            features = ([finder.features(name, c, wanted, as_list) for c in side] for side in sides)
            yield Choice(*features, 1 / 3)


def same_kind(site: Labelled) -> Iterator[Choice]:
    """The right column, and without it none, given many or few values from other sites."""
    other_things = [r for records in site.truth.values() for r in records] * (site.source != "swde")
    for records in filter(None, [site.peers, site.peers[::150], other_things[-3:]]):
        if site.source == "modern":
            continue
        columns, profiles = _columns(site), Examples(records).profiles
        free = [column for column in columns.best(COLUMNS_FOR_EXAMPLES) if column.cells]
        signs = {column: evidence(profiles, column, columns) for column in free}
        for name in profiles.keys() & set(_names(site)):
            f1s = _f1s(site, name, free)
            right = [signs[column][name] for column in _split(f1s)[0]]
            wrong = [signs[column][name] for column in free if f1s[column] < GOOD]
            weight = 1 if site.peers else 1 / 10
            yield Choice(right, [*wrong, {}], weight)
            yield Choice([{}], wrong, weight / 10)


MODELS: dict[str, tuple[Callable, float]] = {
    "main list": (main_list, 0.1),
    "listing": (listing, 0.2),
    "soundness": (soundness, 0.1),
    "extent": (extent, 0.2),
    "importance on a page": (_of_kind("detail"), 0.5),
    "importance in a record": (_of_kind("list"), 0.5),
    "by example": (by_example, 0.3),
    "same kind": (same_kind, 0.1),
}


def _split(f1s: dict) -> tuple[list, list]:
    least = max(GOOD, max(f1s.values(), default=0) - TIE)
    return [o for o in f1s if f1s[o] >= least], [o for o in f1s if f1s[o] < least]


@cache
def _views(site: Labelled) -> list[tuple[str, list[RecordList]]]:
    """Some pages, each by itself and beside another of the site."""
    roots = Sample(site.site).first(PAGES)
    views = []
    for number, root in roots.items():
        outline = Outline(root)
        groups = find_groups(outline, LISTS)
        others = [other for other in roots.values() if other is not root]
        for known in ([], others) if others else ([],):
            signs = Evidence(outline, known[0] if known else None)
            views.append(
                (site.site.pages[number].name, [RecordList(g, signs, known) for g in groups])
            )
    return views


@cache
def _list_f1(site: Labelled, page: str, found: RecordList) -> float:
    """Each true record counts by the share of its values that one selected record has."""
    records = ["".join(bench.keys(contents(record))) for record in found.records()]
    truth = [Entity.from_record(record) for record in site.truth.get(page, [])]
    step = len(truth) // 150 + 1
    located = locate(truth[::step], records)
    right = sum(share for share, _ in located.values()) * len(truth) / max(1, len(truth[::step]))
    return 2 * right / max(1, len(records) + len(truth))


@cache
def _units(site: Labelled) -> Units:
    """A listing's records are found by its examples, which a fold's weights hardly affect."""
    examples = Examples(site.examples()) if site.kind == "list" else None
    return sample_units(site.site, Options(examples=examples, kind=None if examples else "details"))


@cache
def _located(site: Labelled) -> dict[int, tuple[str, dict]]:
    """By the number of its unit, each true record with its page."""
    units = _units(site)
    if site.kind == "detail":
        names = [site.site.pages[number].name for number in units.pages]
        return {
            n: (page, site.truth[page][0]) for n, page in enumerate(names) if page in site.truth
        }
    located = {}
    for number, root in units.pages.items():
        page = site.site.pages[number].name
        records = list(map(contents, units.selector.records(root)))
        entities = [Entity.from_record(record) for record in site.truth[page]]
        true = {id(entity): r for entity, r in zip(entities, site.truth[page], strict=True)}
        found = {records[n]: true[id(e)] for n, (_, e) in locate(entities, records).items()}
        for n, unit in enumerate(units.layout.roots):
            if record := found.get(contents(unit)):
                located[n] = page, record
    return located


def _names(site: Labelled) -> list[str]:
    return list(dict.fromkeys(name for _, record in _located(site).values() for name in record))


@cache
def _candidates(site: Labelled) -> list[Candidate]:
    return propose(_units(site).layout)


@cache
def _judge(site: Labelled) -> Soundness:
    return Soundness(_units(site).layout)


@cache
def _columns(site: Labelled) -> Columns:
    return Columns(_units(site).layout, _candidates(site))


def _f1s(site: Labelled, name: str, columns: list[Candidate]) -> dict[Candidate, float]:
    truth = {n: own for n, own in _located(site).items() if name in own[1]}
    known, probes = _located(site).keys(), list(truth)[:: len(truth) // 4 + 1]

    known_f1s = _known_f1s(site, name)

    def f1(column: Candidate) -> float:
        cells = column.cells
        if not any(_holds(site, name, n, cells[n]) for n in probes if n in cells):
            return 0
        right = sum(_holds(site, name, n, cells[n]) for n in truth.keys() & cells.keys())
        return 2 * right / (len(truth) + len(known & cells.keys()))

    known_f1s.update({column: f1(column) for column in columns if column not in known_f1s})
    return {column: known_f1s[column] for column in columns}


@cache
def _known_f1s(site: Labelled, name: str) -> dict[Candidate, float]:
    return {}


def _holds(site: Labelled, name: str, unit: int, cell: tuple[str, ...]) -> bool:
    """SWDE's text nodes count with their noise, which the cleaner removes later."""
    page, record = _located(site)[unit]
    wanted = record[name]
    if not site.forms:
        size = len("".join(wanted))
        if not size // 2 <= sum(map(len, cell)) <= 2 * size + 100:
            return False
        # The scorer accepts a list for a text and a text for a list, which users would not.
        if len(cell) > 1 and not isinstance(wanted, list):
            return False
        if isinstance(wanted, list) and len(wanted) > 1 and len(cell) == 1:
            return False
    return is_right(site, page, name, wanted, cell) or set(cell) == site.nodes.get((page, name))
