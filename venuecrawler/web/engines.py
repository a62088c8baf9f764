"""What each search service wants to be sent, and what its answers mean."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol
from urllib.parse import urlencode, urlsplit

from icnde.errors import InputError
from venuecrawler.web.reply import Hit

HITS = 10


class Throttled(Exception):
    """The service may answer later."""

    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


class Refused(Exception):
    """The service will not answer until the user acts. The message says how."""


@dataclass(frozen=True)
class Call:
    url: str
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    body: Mapping[str, Any] | None = None


class Engine(Protocol):
    name: str
    calls_per_minute: float

    def call(self, query: str) -> Call: ...

    def read(self, status: int, answer: Mapping[str, Any]) -> list[Hit]: ...


class Tavily:
    name = "Tavily"

    def __init__(self, url: str, key: str) -> None:
        self._url, self._key = url, key
        self.calls_per_minute: float = 80 if key else 20

    def call(self, query: str) -> Call:
        keyed = {"Authorization": f"Bearer {self._key}"}
        headers = keyed if self._key else {"X-Tavily-Access-Mode": "keyless"}
        return Call(
            self._url, headers, {"query": query, "max_results": HITS, "search_depth": "basic"}
        )

    def read(self, status: int, answer: Mapping[str, Any]) -> list[Hit]:
        cap = answer.get("error")
        if isinstance(cap, dict) and "cap" in str(cap.get("code")):
            cause = (
                f"the keyless allowance is spent ({cap['code']}). Set TAVILY_API_KEY to a free key"
            )
            if isinstance(wait := cap.get("retry_after_seconds"), int | float):
                raise Throttled(cause, wait)
            raise Refused(cause)
        if status == 401:
            raise Refused(f"the key is {'wrong' if self._key else 'missing'}. Set TAVILY_API_KEY")
        if status in (403, 432, 433):
            raise Refused(
                f"out of quota (HTTP {status}). Raise the plan's limit or wait for it to renew"
            )
        return _hits(status, answer, "results", "url", "content")


class Serper:
    name = "Serper"
    calls_per_minute: float = 300

    def __init__(self, url: str, key: str) -> None:
        if not key:
            raise InputError("search=serper needs a key in the variable SERPER_API_KEY")
        self._url, self._key = url, key

    def call(self, query: str) -> Call:
        return Call(
            self._url, {"X-API-KEY": self._key}, {"q": query, "num": HITS, "autocorrect": False}
        )

    def read(self, status: int, answer: Mapping[str, Any]) -> list[Hit]:
        if status in (401, 403):
            raise Refused("the key is wrong. Check SERPER_API_KEY")
        if status == 400 and "credits" in json.dumps(answer):
            raise Refused("out of credits. Add credits to the account")
        return _hits(status, answer, "organic", "link", "snippet")


class Searxng:
    calls_per_minute: float = 20

    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/").removesuffix("/search")
        parts = urlsplit(self._url)
        self.name = f"SearXNG at {parts.netloc.rpartition('@')[2]}{parts.path}"

    def call(self, query: str) -> Call:
        return Call(f"{self._url}/search?{urlencode({'q': query, 'format': 'json'})}")

    def read(self, status: int, answer: Mapping[str, Any]) -> list[Hit]:
        if status == 403:
            raise Refused("JSON is refused. Add `json` to `search.formats` in its settings.yml")
        if not answer.get("results") and answer.get("unresponsive_engines"):
            raise Throttled("its engines are blocked or down. Check the instance")
        return _hits(status, answer, "results", "url", "content")


def _hits(status: int, answer: Mapping[str, Any], rows: str, url: str, snippet: str) -> list[Hit]:
    if status in (408, 429) or status >= 500:
        raise Throttled(f"HTTP {status}")
    if status != 200:
        raise Refused(f"HTTP {status}. Check the `search` argument")
    if not isinstance(answer.get(rows), list):
        raise Throttled("the answer is not a list of results. Check the `search` argument")
    return [
        Hit(row[url], str(row.get("title") or ""), str(row.get(snippet) or ""))
        for row in answer[rows]
        if isinstance(row, dict) and isinstance(row.get(url), str) and row[url].isprintable()
    ][:HITS]


def choose_engine(choice: str | None, urls: Mapping[Any, Any], env: Mapping[str, str]) -> Engine:
    """The service named, else the one whose key or URL is in the environment, else Tavily."""
    tavily, serper = (_key(env, name) for name in ("TAVILY_API_KEY", "SERPER_API_KEY"))
    choice = choice or ("serper" if serper else "tavily" if tavily else env.get("SEARXNG_URL"))
    if not choice or choice.lower() == "tavily":
        return Tavily(urls["TAVILY_URL"], tavily)
    if choice.lower() == "serper":
        return Serper(urls["SERPER_URL"], serper)
    if choice.lower().startswith(("http://", "https://")):
        try:
            return Searxng(choice)
        except ValueError as error:
            raise InputError(f"search is not a valid URL: {error}") from error
    raise InputError("search must be tavily, serper, or the http(s) URL of a SearXNG")


def _key(env: Mapping[str, str], name: str) -> str:
    key = env.get(name, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{name} holds characters that no key has")
    return key
