"""The cleaner's quality and speed, for docs/cleaning.md. It reads ../shared.

--fit writes the default method's weights. Without it, each table is scored with weights that were
fitted without its repository, and each SWDE vertical with weights fitted without that vertical.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))

from cleaner import sources
from cleaner.examples import judged_by
from cleaner.fitting import fit
from timing.meter import measure

from icnde.clean import Cleaner
from icnde.clean.default.judge import WEIGHTS_FILE, Judge
from icnde.files import write_records

BENCH = sources.SHARED / "bench"
CLEAN = [sys.executable, "-m", "icnde", "clean", "--quiet"]
COPY = [sys.executable, BENCH / "yardsticks/cleaner.py", "copy"]
FOLDS = 10


def judge_without(steps, is_left_out):
    return Judge(
        fit({source: each for source, each in steps.items() if not is_left_out(source[0])})
    )


def tables_quality(steps):
    sys.path.append(str(BENCH))
    from clean import SMALL, score

    def fold(repository):
        return zlib.crc32(repository.encode()) // 4 % FOLDS

    def judged(tables):
        for table in tables:
            with judged_by(judges[fold(table["repo"])]):
                yield table

    tables = sources.tables()
    folds = [{table["repo"] for table in tables if fold(table["repo"]) == n} for n in range(FOLDS)]
    judges = [judge_without(steps, repositories.__contains__) for repositories in folds]
    for label, size in (("whole tables", 10**9), (f"crawls of {SMALL} records", SMALL)):
        print(f"{label:28}", score(judged(tables), size, {}))


def swde_quality(steps, scratch):
    verticals = sources.verticals()
    judges = {vertical: judge_without(steps, vertical.__eq__) for vertical in verticals}
    for label, method, together in [
        ("all 7 sites of a vertical", "default", 7),
        ("each site alone", "default", 1),
        ("thesis method, 7 sites", "thesis", 7),
    ]:
        for vertical, sites in verticals.items():
            crawls, cleaned = list(sites.values()), []
            for first in range(0, len(crawls), together):
                records = sources.joined(crawls[first : first + together]).records
                with judged_by(judges[vertical]):
                    cleaned += Cleaner(method).fit_transform(records)
            write_records(cleaned, scratch / f"{vertical}.jsonl")
        scorer = [sys.executable, BENCH / "score_values.py", sources.VALUES, scratch, "--json"]
        print(f"{label:28}", subprocess.check_output(scorer, text=True), end="")


def speed(scratch):
    output, copying, cleaning = scratch / "out.jsonl", 0, 0
    for path in sources.VALUES.glob("*.jsonl.gz"):
        if "truth" not in path.name:
            floor, ours = measure([*COPY, path, output], [*CLEAN, path, "-o", output])
            copying, cleaning = copying + floor.seconds, cleaning + ours.seconds
    print(f"SWDE: {cleaning:.2f} s, {cleaning / copying:.2f}x reading and rewriting it")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="write the weights, and score nothing")
    parser.add_argument("--speed", action="store_true", help="only time the command")
    args = parser.parse_args()
    if not sources.VALUES.is_dir():
        print("skipped: the evaluation data (../shared) is absent")
    elif args.fit:
        WEIGHTS_FILE.write_text(json.dumps(fit(sources.all_steps()), indent=2) + "\n")
    else:
        with tempfile.TemporaryDirectory() as scratch:
            if not args.speed:
                tables_quality(steps := sources.all_steps())
                swde_quality(steps, Path(scratch))
            speed(Path(scratch))


if __name__ == "__main__":
    main()
