"""What a crawl of days must survive. Name some of the checks to run only those."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from replayed import crawl, figures, read, replayed_web, requests_so_far, serving, start_crawl
from webs import generated_venue

WEBS = Path(__file__).with_name("webs.py")
KILLS = 20


def in_order(records):
    return sorted(records, key=lambda record: (record["venue_id"], record["year"]))


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def kills(folder):
    with replayed_web() as proxy:
        unbroken, seconds = timed(lambda: crawl(proxy, folder / "unbroken"))
        cost, dice, killed = requests_so_far(proxy), random.Random(0), 0
        while killed < KILLS:
            process = start_crawl(proxy, folder / "killed")
            try:
                process.wait(dice.uniform(0.5, 0.5 + seconds / 5))
                break
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
                killed += 1
        resumed = crawl(proxy, folder / "killed")
        extra = requests_so_far(proxy) / cost - 2
    verdict = "the same" if in_order(resumed) == in_order(unbroken) else "DIFFERENT"
    return f"{killed} kills, {verdict} {len(resumed)} records, {extra:.0%} more requests"


def failures(folder):
    with replayed_web() as sound, serving(WEBS, "flaky") as flaky:
        recalls = [figures(crawl(web, folder / web[-5:]))["recall"] for web in (sound, flaky)]
    return "recall {:.3f}, and {:.3f} with a fifth of the addresses failing once".format(*recalls)


def refresh(folder):
    with replayed_web() as proxy:
        first = crawl(proxy, folder)
        cost = requests_so_far(proxy)
        again = crawl(proxy, folder, refresh=1)
        share = requests_so_far(proxy) / cost - 1
    return f"{share:.1%} of the first {cost} requests; {len(first)} records, then {len(again)}"


def latency(folder):
    seconds = []
    for delay in (0, 0.2):
        with replayed_web(latency=delay) as proxy:
            seconds.append(timed(lambda: crawl(proxy, folder / str(delay)))[1])  # noqa: B023
    return f"{seconds[0]:.1f} s, and {seconds[1] - seconds[0]:.1f} s more with 200 ms of latency"


def shards(folder):
    """Few venues are open at a time, so that waiting for replies is what takes the time."""

    def run(proxy, count):
        processes = [
            start_crawl(
                proxy, folder / str(count), f"{k}.jsonl", ["OPEN_VENUES=4"], shard=f"{k}/{count}"
            )
            for k in range(1, count + 1)
        ]
        assert not any(process.wait() for process in processes)

    with replayed_web(latency=0.2) as proxy:
        one, two = (timed(lambda n=count: run(proxy, n))[1] for count in (1, 2))
    return f"one process {one:.0f} s, two shards {two:.0f} s: {one / two:.2f}x"


def scale(folder, sizes=(500, 5000), **arguments):
    lines, paces = [], []
    with serving(WEBS, "generated") as proxy:
        for size in sizes:
            venues = folder / f"{size}.csv"
            rows = (",".join(generated_venue(number)) for number in range(size))
            venues.write_text("\n".join(["acronym,title", *rows]))
            started = time.perf_counter()
            process = start_crawl(proxy, folder / str(size), authority=venues, **arguments)
            _, _, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            editions = len(read(folder / str(size) / "editions.jsonl"))
            paces.append(seconds / editions)
            lines.append(
                f"{editions} editions, {1000 * paces[-1]:.1f} ms each, {usage.ru_maxrss // 1024} MB"
            )
    return f"{'; '.join(lines)}: {paces[1] / paces[0]:.2f}x the time for each"


def details(folder):
    return scale(folder, details=1)


if __name__ == "__main__":
    checks = {
        each.__name__: each for each in (kills, failures, refresh, latency, shards, scale, details)
    }
    for name in sys.argv[1:] or checks:
        with TemporaryDirectory() as scratch:
            print(f"{name}: {checks[name](Path(scratch))}", flush=True)
