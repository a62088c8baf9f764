"""The cleaner's quality and speed on SWDE, for docs/cleaning.md. It reads ../shared."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from timing.meter import measure

from icnde.clean import Cleaner
from icnde.files import read_records, write_records

SHARED = Path(__file__).resolve().parents[2] / "shared"
VALUES = SHARED / "swde/values"
CLEAN = [sys.executable, "-m", "icnde", "clean", "--quiet"]
COPY = [sys.executable, SHARED / "bench/yardsticks/cleaner.py", "copy"]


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
        copying, cleaning = copying + floor.seconds, cleaning + ours.seconds
    print(f"SWDE: {cleaning:.2f} s, {cleaning / copying:.2f}x reading and rewriting it")


if __name__ == "__main__":
    if not VALUES.is_dir():
        print("skipped: the evaluation data (../shared) is absent")
        sys.exit()
    with tempfile.TemporaryDirectory() as scratch:
        quality(Path(scratch))
        speed(Path(scratch))
