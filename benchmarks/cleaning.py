"""Measure the cleaner: python benchmarks/cleaning.py [quality] [speed] [scale] [pipeline].

Times are CPU seconds of whole processes, the least of several runs. The first two parts read
SWDE from ../shared; the others invent their input.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from icnde.clean import Cleaner
from icnde.files import read_records, write_records

SHARED = Path(__file__).resolve().parents[2] / "shared"
VALUES = SHARED / "swde/values"
CLEAN = [sys.executable, "-m", "icnde", "clean", "--quiet"]
COPY = [sys.executable, SHARED / "bench/yardsticks/cleaner.py", "copy"]
RUNS = 3
# Linux counts the parent's memory in a child's peak, so a small process does the measuring.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""
SPIDER = """
import scrapy

class Shop(scrapy.Spider):
    name = "shop"

    async def start(self):
        for page in range(int(self.pages)):
            yield scrapy.Request(f"{self.base}/{page}")

    def parse(self, response):
        for row in response.css("li")[: int(self.per_page)]:
            name, price, maker = row.css("span::text").getall()
            yield {"url": response.url, "name": name, "price": price, "maker": maker}
"""


def measure(*commands):
    """Each command's CPU seconds and peak megabytes, run in turns so that noise hits all alike."""

    def once(command):
        output = subprocess.check_output([sys.executable, "-c", MEASURE, *command])
        return tuple(map(float, output.split()))

    rounds = [list(map(once, commands)) for _ in range(RUNS)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def verticals():
    paths = sorted(VALUES.glob("*.jsonl.gz"))
    return {path.name.split(".")[0]: path for path in paths if "truth" not in path.name}


def quality(scratch):
    for label, method, together in [
        ("all 7 sites of a vertical", "default", 7),
        ("3 sites at a time", "default", 3),
        ("each site alone", "default", 1),
        ("thesis method, 7 sites", "thesis", 7),
    ]:
        for vertical, path in verticals().items():
            sites = defaultdict(list)
            for record in read_records(path):
                sites[record["site"]].append(record)
            groups, cleaned = list(sites.values()), []
            for first in range(0, len(groups), together):
                records = (r for site in groups[first : first + together] for r in site)
                cleaned += Cleaner(method).fit_transform(records)
            write_records(cleaned, scratch / f"{vertical}.jsonl")
        scorer = [sys.executable, SHARED / "bench/score_values.py", VALUES, scratch, "--json"]
        score = json.loads(subprocess.check_output(scorer))
        print(f"{label:28} removed {score['errors_removed']:.4f}  damaged {score['damaged']:.3%}")


def speed(scratch):
    output, copying, cleaning = scratch / "out.jsonl", 0, 0
    for path in verticals().values():
        floor, ours = measure([*COPY, path, output], [*CLEAN, path, "-o", output])
        copying, cleaning = copying + floor[0], cleaning + ours[0]
    print(f"SWDE: {cleaning:.2f} s, {cleaning / copying:.2f}x reading and rewriting it")


def invented_product(rng):
    def word():
        return "".join(rng.choices("aeioulmnrst", k=rng.randint(4, 8))).title()

    return f"{word()} {word()} | Shop", f"Price: ${rng.randint(5, 900)}.99", f"{word()} & Sons"


def scale(scratch):
    rng = random.Random(1)
    products = [invented_product(rng) for _ in range(5000)]
    for count in (10, 100_000, 1_000_000):
        rows = ((f"s{n % 5}" if count > 10 else "s", *rng.choice(products)) for n in range(count))
        fields = ("site", "name", "price", "maker")
        write_records((dict(zip(fields, row, strict=True)) for row in rows), scratch / "in.jsonl")
        [(seconds, megabytes)] = measure([*CLEAN, scratch / "in.jsonl"])
        print(f"{count:>9,} records: {seconds:.2f} s, {megabytes:.0f} MB")


class Listing(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def do_GET(self):
        rng = random.Random(self.path)
        rows = ("</span><span>".join(invented_product(rng)) for _ in range(20))
        body = "".join(f"<li><span>{row}</span></li>" for row in rows).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def pipeline(scratch):
    (scratch / "shop.py").write_text(SPIDER)
    os.environ["no_proxy"] = "127.0.0.1"
    with ThreadingHTTPServer(("127.0.0.1", 0), Listing) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for pages, per_page in ((2000, 1), (1000, 20)):
            bare = [sys.executable, "-m", "scrapy", "runspider", scratch / "shop.py", "-LERROR"]
            bare += ["-sTELNETCONSOLE_ENABLED=0", "-sREMOTE_CONTROL_ENABLED=0"]
            bare += [f"-abase=http://127.0.0.1:{server.server_port}", f"-apages={pages}"]
            bare += [f"-aper_page={per_page}", "-O", scratch / "items.jsonl"]
            floor, ours = measure(bare, [*bare, "-sITEM_PROCESSOR=icnde.pipeline.CleaningPipeline"])
            print(
                f"{pages} pages of {per_page} items: {ours[0] / floor[0] - 1:+.1%} on a bare crawl"
            )
        server.shutdown()


def main():
    parts = {part.__name__: part for part in (quality, speed, scale, pipeline)}
    for name in sys.argv[1:] or parts:
        if name not in parts:
            sys.exit(__doc__)
        if name in ("quality", "speed") and not VALUES.is_dir():
            print(f"{name}: skipped, as ../shared is absent")
            continue
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
