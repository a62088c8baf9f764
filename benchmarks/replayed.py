"""Crawls of the replayed web in ../shared/bench, for the benchmarks that need more than one."""

import json
import os
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
BENCH, CORPUS, WIDE = SHARED / "bench", SHARED / "venues", SHARED / "venues-wide"
if not BENCH.is_dir():
    sys.exit("The evaluation data (../shared) is absent.")
sys.path.append(str(BENCH))

from score_editions import read, score  # noqa: E402


@contextmanager
def serving(*command):
    """The address that a proxy prints when it is ready."""
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def replayed_web(kind="hard", latency=0):
    return serving(
        BENCH / "replay_web.py", CORPUS, "--port=0", f"--web={kind}", f"--latency={latency}"
    )


def start_crawl(proxy, folder, output="editions.jsonl", settings=(), **arguments):
    defaults = {"authority": CORPUS / "authority.xml", "search": "http://search.test", "year": 2027}
    command = [sys.executable, "-m", "venuecrawler", "crawl", "-O", Path(folder, output)]
    given = defaults | {"state_dir": folder} | arguments
    command += [f"--{name}={value}" for name, value in given.items() if value is not None]
    command += [
        f"-s{each}" for each in ("PACING_ENABLED=0", "DOWNLOAD_VERIFY_CERTIFICATES=0", *settings)
    ]
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    proxies = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1"}
    return subprocess.Popen(command, env=env | proxies, stderr=subprocess.DEVNULL)


def crawl(proxy, folder, **arguments):
    if start_crawl(proxy, folder, **arguments).wait():
        sys.exit("A crawl failed.")
    return read(Path(folder, "editions.jsonl"))


def figures(records, kind="hard", errors=None):
    return score(CORPUS, records, kind == "hard", [] if errors is None else errors)


def requests_so_far(proxy):
    return sum(request_counts(proxy).values())


def request_counts(proxy):
    request = urllib.request.Request("http://stats.test/")
    request.set_proxy(proxy.removeprefix("http://"), "http")
    with urllib.request.urlopen(request) as answer:
        return json.load(answer)
