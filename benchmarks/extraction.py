"""Quality and speed of `icnde extract` on SWDE, for docs/extraction.md and docs/evaluation.md.

    python benchmarks/extraction.py PAGES_DIR [quality] [speed] [thesis]

PAGES_DIR is the unpacked ../shared/swde/pages.tar.xz. `speed` compares with autoscraper where it
is installed (with beautifulsoup4==4.12.3). `thesis` also redraws the plots in docs/images.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import lxml.html
from timing.meter import measure

from icnde.evaluate.truth import SiteTruth, page_key, read_truth
from icnde.extractors import extract_sites, find_sites
from icnde.extractors.pages import Page, Site
from icnde.extractors.sources import same_site
from icnde.extractors.wrappers.wrapper import Wrapper
from icnde.files import read_records, write_records

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
VALUES = SHARED / "swde" / "values"
ICNDE = [sys.executable, "-m", "icnde"]
TIMED_PAGES = 300
PEER_PAGES = 30


@cache
def truths() -> list[SiteTruth]:
    return read_truth(VALUES)


def truth_of(site: Site) -> SiteTruth:
    return next(truth for truth in truths() if same_site(truth.name, site.name))


def own_examples(site: Site) -> Iterator[dict[str, Any]]:
    for page in site.pages[:3]:
        key = page_key(page.name, 0)
        attributes = truth_of(site).attributes.items()
        fields = {name: [forms[0] for forms in pages.get(key, [])] for name, pages in attributes}
        yield {"site": site.name, "page": page.name, **fields}


def other_sites_examples(site: Site) -> Iterator[dict[str, Any]]:
    records = read_records(VALUES / f"{truth_of(site).domain}.jsonl.gz")
    return (record for record in records if not same_site(record["site"], site.name))


def quality(pages: Path, scratch: Path) -> None:
    def score(title: str, records: list[dict[str, Any]], *options: str) -> None:
        output = scratch / "scored.jsonl"
        write_records(records, output)
        scorer = [sys.executable, SHARED / "bench" / "score_pages.py", VALUES, pages, output]
        figures = json.loads(subprocess.check_output([*scorer, "--json", *options]))
        print(f"{title:28} F1 {figures['f1']:.3f}  most columns {figures['most_columns']}")

    sites = find_sites([pages])
    for method in "default", "weir", "trinity":
        score(method, extract_sites(sites, method).records)
    for examples in own_examples, other_sites_examples:
        found = [r for s in sites for r in extract_sites([s], examples=examples(s)).records]
        score(examples.__name__.replace("_", " "), found, "--named")


def pages_a_second(read: Callable[[Any], object], pages: Sequence[Any], rounds: int = 3) -> float:
    def seconds() -> float:
        start = time.process_time()
        for page in pages:
            read(page)
        return time.process_time() - start

    return len(pages) / min(seconds() for _ in range(rounds))


def autoscraper_rate(pages: list[bytes], wrapper: Wrapper) -> float:
    """It is taught the wrapper's fields on one page, and timed by the faster of its two calls."""
    from autoscraper import AutoScraper

    texts = [page.decode(errors="replace") for page in pages[:PEER_PAGES]]
    found = wrapper.read(Page("", pages[0]).parse())
    wanted = {
        name: value[:1] if isinstance(value, list) else [value] for name, value in found.items()
    }
    scraper = AutoScraper()
    scraper.build(html=texts[0], wanted_dict=wanted)
    calls = scraper.get_result_similar, scraper.get_result_exact
    return max(pages_a_second(lambda html, call=call: call(html=html), texts) for call in calls)


def speed(pages: Path, scratch: Path) -> None:
    for site in find_sites([pages]):
        if len(site.pages) < 1000:
            continue
        contents = [Path(page.content).read_bytes() for page in site.pages[-TIMED_PAGES:]]
        bare = pages_a_second(lxml.html.fromstring, contents)
        print(f"{site.name}: bare parse {bare:.0f} pages/s")
        for examples in list(own_examples(site)), None:
            [wrapper] = extract_sites([site], examples=examples).wrappers
            rate = pages_a_second(wrapper.extract, contents)
            line = f"{len(wrapper.fields)} fields: {rate:.0f} pages/s, {bare / rate:.2f}x the parse"
            if find_spec("autoscraper"):
                peer = autoscraper_rate(contents, wrapper)
                line += f", {rate / peer:.1f}x autoscraper's {peer:.0f}"
            print(f"  apply, {line}")
        whole_command(site, scratch)


def whole_command(site: Site, scratch: Path) -> None:
    parse = len(site.pages) / pages_a_second(lambda p: lxml.html.fromstring(p.raw()), site.pages, 2)
    folder = Path(site.pages[0].content).parent
    [used] = measure([*ICNDE, "extract", folder, "--jobs=1", "-o", scratch / "timed.jsonl"])
    print(f"  learn and extract: {used.seconds / parse:.1f}x one parse, {used.megabytes:.0f} MB")


def thesis(pages: Path, scratch: Path) -> None:
    """Table 5.1 and Figures 5.1 and 5.2, by the commands of docs/evaluation.md."""
    outputs = [scratch / "weir.jsonl", scratch / "trinity.jsonl"]
    for output in outputs:
        options = ["--method", output.stem, "--raw", "-o", output]
        subprocess.run([*ICNDE, "extract", pages, *options], check=True)
    options = ["--output-pages-only", "--lists", "author,director,genre,cuisine"]
    options += ["--clean", "--sweep", "--plots", scratch]
    tables = subprocess.check_output([*ICNDE, "evaluate", *outputs, VALUES, *options], text=True)
    print(*tables.split("\n\n")[-3:], sep="\n\n")
    (ROOT / "docs" / "images").mkdir(exist_ok=True)
    for plot in scratch.glob("sweep-*.svg"):
        shutil.copy(plot, ROOT / "docs" / "images")


def main() -> None:
    parts = {part.__name__: part for part in (quality, speed, thesis)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pages", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"no part is called {min(unknown)}")
    if not VALUES.is_dir():
        parser.exit(0, "skipped: the evaluation data (../shared) is absent\n")
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.parts or parts:
            parts[name](args.pages, Path(scratch))


if __name__ == "__main__":
    main()
