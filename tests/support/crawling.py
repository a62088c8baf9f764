"""Run the real commands in processes of their own."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass

from tests.support.web import SEARCH

SETTINGS = {"PACING_ENABLED": 0, "DOWNLOAD_VERIFY_CERTIFICATES": 0}


@dataclass
class Outcome:
    code: int
    out: str
    err: str
    records: list

    @property
    def years(self):
        return sorted(record["year"] for record in self.records)

    def of(self, year):
        (record,) = (record for record in self.records if record["year"] == year)
        return record


def environment(proxy, **extra):
    """Every request goes to the loopback proxy, and no key of the developer's is used."""
    hidden = ("_proxy", "_api_key", "searxng_url")
    inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith(hidden)}
    proxies = {"http_proxy": proxy, "https_proxy": proxy} if proxy else {}
    return inherited | proxies | {"SCRAPY_SETTINGS_MODULE": "venuecrawler.settings"} | extra


class Crawl:
    """`scrapy crawl venues` in a folder, against a web. An argument of None is left out."""

    def __init__(self, web, folder):
        self.web, self.folder = web, folder
        self.feed = folder / "editions.jsonl"

    def __call__(self, **options):
        return self.finish(self.start(**options))

    def start(self, settings=None, env=None, output=None, proxy=True, limits=None, **arguments):
        arguments = {"search": None if "archive" in arguments else SEARCH, "year": 2012} | arguments
        command = [
            sys.executable,
            "-m",
            "scrapy",
            "crawl",
            "venues",
            *(output or ["-O", self.feed]),
        ]
        command += [f"-a{name}={value}" for name, value in arguments.items() if value is not None]
        services = {} if proxy else {"WAYBACK_URL": "", "DBLP_URL": "", "WIKIDATA_URL": ""}
        command += [
            f"-s{name}={value}" for name, value in (SETTINGS | services | (settings or {})).items()
        ]
        return self._spawn(command, environment(proxy and self.web.url, **env or {}), limits)

    def finish(self, process):
        out, err = process.communicate(timeout=120)
        assert "Traceback" not in err, err
        lines = self.feed.read_text(encoding="utf-8").splitlines() if self.feed.exists() else []
        return Outcome(process.returncode, out, err, [json.loads(line) for line in lines])

    def command(self, *words):
        command = [sys.executable, "-m", "venuecrawler", *map(str, words)]
        return self.finish(self._spawn(command, environment(self.web.url)))

    def _spawn(self, command, env, limits=None):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, cwd=self.folder, env=env, preexec_fn=limits, **pipes)
