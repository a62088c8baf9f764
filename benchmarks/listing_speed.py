"""Speed of `icnde extract` on real listing pages, and its memory on a WARC, for docs/extraction.md.

    python benchmarks/listing_speed.py PAGES_DIR [speed] [warc]

PAGES_DIR is the unpacked ../shared/sites/pages.tar.xz. Scrapling and autoscraper are timed where
they are installed (the latter with beautifulsoup4==4.12.3).
"""

import argparse
import io
import logging
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import lxml.html
from timing.meter import measure
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from icnde import learn, read_records

SITES = Path(__file__).resolve().parents[2] / "shared" / "sites"
WARC_PAGES = 20_000
AUTOSCRAPER_PAGE = 120_000
RATIOS = [
    ("learn", "scrapling"),
    ("learn by example", "scrapling"),
    ("learn", "parse"),
    ("autoscraper", "apply by example"),
    ("apply by example", "parse"),
    ("apply", "parse"),
]


def seconds(job: Callable[[], object], rounds: int = 3) -> float:
    def once() -> float:
        start = time.process_time()
        job()
        return time.process_time() - start

    return min(once() for _ in range(rounds))


def with_scrapling(html: str, example: dict[str, str]) -> list[list[str]]:
    """Each of the example's texts is looked up, and the elements like it are read."""
    from scrapling import Selector

    page = Selector(html)
    found = (page.find_by_text(value, first_match=True) for value in example.values())
    return [[str(like.text) for like in [one, *one.find_similar()]] for one in found if one]


def time_page(html: str, records: list[dict]) -> dict[str, float]:
    examples = [{"page": 0, **record} for record in records[:3]]
    first = {name: v[0] if isinstance(v, list) else v for name, v in records[0].items()}
    own, taught = learn([html]), learn([html], examples=examples)
    jobs = {
        "parse": lambda: lxml.html.fromstring(html.encode()),
        "learn": lambda: learn([html]).extract_all(html),
        "learn by example": lambda: learn([html], examples=examples).extract_all(html),
        "apply": lambda: own.extract_all(html),
        "apply by example": lambda: taught.extract_all(html),
    }
    times = {name: seconds(job, 1 if "learn" in name else 3) for name, job in jobs.items()}
    if find_spec("scrapling"):
        times["scrapling"] = seconds(lambda: with_scrapling(html, first), 2)
    # Its learning takes minutes on the largest pages.
    if find_spec("autoscraper") and len(html) < AUTOSCRAPER_PAGE:
        from autoscraper import AutoScraper

        scraper = AutoScraper()
        scraper.build(html=html, wanted_dict={name: [value] for name, value in first.items()})
        times["autoscraper"] = seconds(lambda: scraper.get_result_similar(html=html), 1)
    return times


def speed(pages: Path) -> None:
    truth: dict[str, dict[str, list[dict]]] = defaultdict(lambda: defaultdict(list))
    for record in read_records(SITES / "truth.jsonl"):
        truth[record["site"]][record["page"]].append(record["fields"])
    timed = []
    for site in (s["site"] for s in read_records(SITES / "sites.jsonl") if s["kind"] == "list"):
        page, records = next(iter(truth[site].items()))
        timed.append(time_page((pages / site / f"{page}.html").read_text("utf-8"), records))
    print(f"learn: {1000 * median(times['learn'] for times in timed):.0f} ms on the median page")
    for one, other in RATIOS:
        if both := [times for times in timed if one in times and other in times]:
            each = median(times[one] / times[other] for times in both)
            total = sum(times[one] for times in both) / sum(times[other] for times in both)
            print(f"{one} / {other}: median {each:.2f}, in all {total:.2f} ({len(both)} pages)")


def warc(pages: Path) -> None:
    """The first listing of at most 30 kB, saved under 20,000 addresses."""
    kinds = {site["site"]: site["kind"] for site in read_records(SITES / "sites.jsonl")}
    files = (f for f in sorted(pages.glob("*/*.html")) if kinds[f.parent.name] == "list")
    body = next(file for file in files if 20_000 < file.stat().st_size < 30_000).read_bytes()
    headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "crawl.warc")
        with path.open("wb") as file:
            writer = WARCWriter(file, gzip=False)
            for number in range(WARC_PAGES):
                url, payload = f"http://shop.example/?page={number}", io.BytesIO(body)
                record = writer.create_warc_record(
                    url, "response", payload, len(body), http_headers=headers
                )
                writer.write_record(record)
        output = Path(scratch, "out.jsonl")
        [used] = measure([sys.executable, "-m", "icnde", "extract", path, "--jobs=1", "-o", output])
        size = path.stat().st_size >> 20
    print(f"{WARC_PAGES} pages, {size} MB: {used.seconds:.0f} s, {used.megabytes:.0f} MB of memory")


def main() -> None:
    parts = {"speed": speed, "warc": warc}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pages", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; both by default")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"no part is called {min(unknown)}")
    if not SITES.is_dir():
        parser.exit(0, "skipped: the evaluation data (../shared) is absent\n")
    logging.disable()
    for name in args.parts or parts:
        parts[name](args.pages)


if __name__ == "__main__":
    main()
