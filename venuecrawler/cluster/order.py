"""What the nodes are asked to crawl: checked here first, and free of secrets."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

from scrapy.settings import Settings

from icnde.errors import InputError
from venuecrawler.crawl.arguments import Arguments

SPIDER = "venues"
EXTENSION = "venuecrawler.cluster.extension.ShardJob"
SECRET_NAME = re.compile(r"(?:^|_)(?:(?:API)?KEY|PASSWORD|SECRET|TOKEN)(?:_|$)", re.IGNORECASE)
LOGIN_IN_URL = re.compile(r"://[^/\s@]{1,500}@")


class Order:
    def __init__(self, given: Mapping[str, str], settings: Sequence[str]) -> None:
        self._settings = _job_settings(settings)
        _refuse_secrets({**given, **self._settings})
        self.files: dict[str, bytes] = {}
        self._carried: dict[str, str] = {}
        if authority := given.get("authority", "").strip():
            self._carry_list(Path(authority).expanduser())
        args = Arguments.parse(given, date.today())
        if args.model:
            self._carry_model(args.model)
        self.venues = len(args.venues)
        self.state_dir, self.max_searches = args.state_dir, args.max_searches
        local = ("state_dir", "max_searches", *self._carried)
        self._arguments = {name: value for name, value in given.items() if name not in local}
        self._arguments["year"] = str(args.newest)  # a node's clock may be in another year
        if args.archive:
            self._arguments["archive"] = str(args.archive.absolute())

    @property
    def digest(self) -> str:
        """The same for two commands that ask for the same records."""
        files = {name: hashlib.sha256(content).hexdigest() for name, content in self.files.items()}
        asked = json.dumps([self._arguments, self._settings, files], sort_keys=True)
        return hashlib.sha256(asked.encode()).hexdigest()

    def fields(self, project: str, shard: str, searches: int | None) -> dict[str, str | list[str]]:
        """A job as Scrapyd takes it. Paths are relative to the folder that Scrapyd runs in."""
        inputs = f"{project}/inputs"
        settings = self._settings | {"CLUSTER_INPUTS": inputs}
        return {
            **self._arguments,
            **{argument: f"{inputs}/{name}" for argument, name in self._carried.items()},
            **({} if searches is None else {"max_searches": str(searches)}),
            "spider": SPIDER,
            "state_dir": project,
            "shard": shard,
            "setting": [f"{name}={value}" for name, value in settings.items()],
        }

    def _carry_list(self, path: Path) -> None:
        if not path.is_file():
            cause = "it is not a plain file" if path.exists() else "there is no such file"
            raise InputError(f"cannot send {path} to the nodes: {cause}")
        self._carried["authority"] = name = f"list-{path.name}"
        self.files[name] = path.read_bytes()

    def _carry_model(self, folder: Path) -> None:
        self._carried["model"] = ""
        self.files |= {file.name: file.read_bytes() for file in folder.glob("*.json")}


def _job_settings(texts: Sequence[str]) -> dict[str, str]:
    if not all("=" in text for text in texts):
        raise InputError("a setting is written NAME=VALUE")
    given = dict(text.split("=", 1) for text in texts)
    settings = Settings()
    settings.setmodule("venuecrawler.settings")
    try:
        settings.setdict(given)
    except ValueError as error:
        raise InputError(f"a setting that takes JSON has something else: {error}") from None
    return given | {"EXTENSIONS": json.dumps(settings.getdict("EXTENSIONS") | {EXTENSION: 0})}


def _refuse_secrets(values: Mapping[str, str]) -> None:
    for name, value in values.items():
        if SECRET_NAME.search(name) or LOGIN_IN_URL.search(value):
            raise InputError(
                f"{name} holds a secret, and Scrapyd logs and shows all that a job is given."
                " Put it in each node's environment: TAVILY_API_KEY, SERPER_API_KEY or SEARXNG_URL"
            )
