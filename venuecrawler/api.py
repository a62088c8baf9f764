"""A crawl as one call."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from venuecrawler.errors import PREFIX
from venuecrawler.items import Edition


class CrawlError(Exception):
    """The crawl did not finish. The same call goes on; `editions` holds those found so far."""

    def __init__(self, message: str, editions: list[Edition]) -> None:
        super().__init__(message)
        self.editions = editions


def find_editions(
    venue: str | None = None,
    *,
    settings: Mapping[str, object] | None = None,
    quiet: bool = False,
    **arguments: object,
) -> list[Edition]:
    """Crawl one venue, or the list named by `authority=`, and return the editions.

    The arguments are those of `scrapy crawl venues`. The crawl has a process of its own, since
    Twisted's reactor can start only once, and never inside a notebook's event loop.
    """
    given = {"venue": venue} | arguments
    command = [sys.executable, "-m", "scrapy", "crawl", "venues"]
    command += [f"-a{name}={_text(value)}" for name, value in given.items() if value is not None]
    command += [f"-s{name}={_text(value)}" for name, value in (settings or {}).items()]
    environment = os.environ | {
        "SCRAPY_SETTINGS_MODULE": "venuecrawler.settings",
        "PYTHONPATH": os.pathsep.join(sys.path),
        "PYTHONIOENCODING": "utf-8",
    }
    with TemporaryDirectory() as folder:
        (feed := Path(folder, "editions.jsonl")).touch()
        problem = _run([*command, f"-O{feed}"], environment, quiet)
        with feed.open("rb") as lines:
            editions = [_edition(json.loads(line)) for line in lines]
    if problem:
        raise CrawlError(problem, editions)
    return editions


def _run(command: list[str], environment: Mapping[str, str], quiet: bool) -> str | None:
    """Run the crawl, and return why it did not finish, if it did not."""
    problem = last = ""
    with subprocess.Popen(
        command, env=environment, stderr=subprocess.PIPE, encoding="utf-8"
    ) as job:
        try:
            for last in job.stderr or ():
                problem = last.removeprefix(PREFIX) if last.startswith(PREFIX) else problem
                if not quiet:
                    sys.stderr.write(last)
        except BaseException:
            job.terminate()
            raise
    return ((problem or last).strip() or "The crawl was killed.") if job.returncode else None


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return json.dumps(value) if isinstance(value, dict) else str(value)


def _edition(record: Mapping[str, object]) -> Edition:
    return Edition(**{name: record[name] for name in Edition.__slots__ if name in record})  # type: ignore[arg-type]
