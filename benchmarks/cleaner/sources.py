"""The labelled crawls that the cleaner's weights are fitted on, by their source."""

import gzip
import json
import lzma
from collections import defaultdict
from pathlib import Path

from cleaner.examples import Crawl, steps_of

from tests.support import columns

SHARED = Path(__file__).resolve().parents[3] / "shared"
VALUES = SHARED / "swde/values"
SMALL_SIZES = (20, 5)
PIECES = 10


def tables():
    with lzma.open(SHARED / "tables/tables.jsonl.xz") as lines:
        return list(map(json.loads, lines))


def verticals():
    """Each SWDE vertical's crawl of each site."""
    found = {}
    for path in sorted(VALUES.glob("*.truth.jsonl.gz")):
        name = path.name.split(".")[0]
        truth = {(entry["site"], entry["page"]): entry["fields"] for entry in _lines(path)}
        found[name] = sites = defaultdict(lambda: Crawl([], []))
        for record in _lines(VALUES / f"{name}.jsonl.gz"):
            cells = truth.get((record["site"], record["page"]), {})
            sites[record["site"]].records.append(record)
            sites[record["site"]].truth.append({f: _forms(each) for f, each in cells.items()})
    return found


def _lines(path):
    with gzip.open(path) as lines:
        return list(map(json.loads, lines))


def _forms(cells):
    accepted = [cell["accept"] or [cell["raw"]] for cell in cells]
    return [[forms[n % len(forms)] for forms in accepted] for n in range(max(map(len, accepted)))]


def joined(crawls):
    return Crawl(*([row for crawl in crawls for row in crawl[part]] for part in range(2)))


def with_pieces(crawl):
    """The crawl, and some small ones cut from it."""
    yield crawl
    for size in SMALL_SIZES:
        step = max(size, len(crawl.records) // PIECES)
        for first in range(0, len(crawl.records), step):
            yield Crawl(*(part[first : first + size] for part in crawl))


def in_order_of_each_field(crawl):
    """Sorted values share their starts, as the titles of a series do in a listing."""
    for field in crawl.truth[0]:
        rows = sorted(zip(*crawl, strict=True), key=lambda row: str(row[0].get(field)))
        for first in range(0, len(rows), 60):
            piece = [row for row in rows[first : first + 8] if field in row[0] and field in row[1]]
            yield Crawl(
                [{field: r[field]} for r, _ in piece], [{field: t[field]} for _, t in piece]
            )


def invented(line):
    for size in (4, 20, 150):
        noisy, clean = columns.table(line, size)
        yield Crawl(noisy, [{field: [text] for field, text in row.items()} for row in clean])


def all_steps():
    """The examples of each table, under its repository, vertical or line, and its own name."""
    steps = {}
    for table in tables():
        crawls = with_pieces(Crawl(table["records"], table["truth"]))
        steps[table["repo"], table["table"]] = [step for c in crawls for step in steps_of(c)]
    for line in columns.LINES:
        own = columns.annotations_for(line)
        steps[line, ""] = [step for crawl in invented(line) for step in steps_of(crawl, own)]
    for vertical, sites in verticals().items():
        pieces = (piece for site in sites.values() for piece in in_order_of_each_field(site))
        steps[vertical, "together"] = steps_of(joined(sites.values()))
        steps[vertical, "alone"] = [step for site in sites.values() for step in steps_of(site)]
        # Eight records often cannot show what is noise, but they must come to no harm.
        steps[vertical, "pieces"] = [s._replace(right=[]) for p in pieces for s in steps_of(p)]
    return steps
