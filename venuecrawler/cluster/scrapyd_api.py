"""Scrapyd's HTTP interface. It uses no proxy and follows no redirect, which guards the password."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import unquote, urlencode, urlsplit

from icnde.errors import InputError

DEFAULT_PORT = 6800
TIMEOUT = 15
UPLOAD_TIMEOUT = 120  # Scrapyd starts Python to list the egg's spiders before it answers
LONGEST_MESSAGE = 300


class NodeError(Exception):
    """A node gave no answer, or one that may be different later."""


class Refusal(NodeError):
    """A node will not do as asked until the user acts."""


class Scrapyd:
    def __init__(self, address: str, environment: Mapping[str, str]) -> None:
        has_scheme = "://" in address
        try:
            parts = urlsplit(address.strip() if has_scheme else f"http://{address.strip()}")
            port = parts.port or (None if has_scheme else DEFAULT_PORT)
            host, path = parts.hostname or "", parts.path.rstrip("/")
            host.encode("idna")
            is_whole = host and "@" not in path and not (parts.query or parts.fragment)
            if parts.scheme not in ("http", "https") or not is_whole or not path.isascii():
                raise ValueError
        except ValueError:
            # The address is not repeated, since any part of a garbled one may be a password.
            raise InputError(
                "a node is HOST, HOST:PORT or http(s)://HOST:PORT;"
                " a password is best put in SCRAPYD_PASSWORD"
            ) from None
        self._connection = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        self._host = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
        self._path = path
        self.url = f"{parts.scheme}://{self._host}{path}"
        user = unquote(parts.username or "") or environment.get("SCRAPYD_USERNAME", "")
        password = unquote(parts.password or "") or environment.get("SCRAPYD_PASSWORD", "")
        login = b64encode(f"{user}:{password}".encode()).decode()
        self._headers = {"Authorization": f"Basic {login}"} if user else {}

    def has_project(self, project: str) -> bool:
        return project in self._call("listprojects.json")["projects"]

    def active_jobs(self, project: str) -> set[str]:
        jobs = self._call("listjobs.json")
        return {job["id"] for job in jobs["pending"] + jobs["running"] if job["project"] == project}

    def upload(self, project: str, egg: bytes) -> None:
        self._call("addversion.json", {"project": project, "version": "1", "egg": egg})

    def schedule(self, project: str, job: str, fields: Mapping[str, str | Sequence[str]]) -> None:
        self._call("schedule.json", {"project": project, "jobid": job, **fields})

    def cancel(self, project: str, job: str, by_force: bool) -> None:
        force = {"signal": "KILL"} if by_force else {}
        self._call("cancel.json", {"project": project, "job": job, **force})

    def read_log(self, path: str, start: int = 0) -> bytes:
        """A file under the node's `logs_dir`, from `start` on; empty while there is none."""
        status, body = self._send(f"logs/{path}", {"Range": f"bytes={start}-"})
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
            return b""
        if status not in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
            raise NodeError(f"HTTP {status} for its logs")
        return body[start:] if status == HTTPStatus.OK else body

    def _call(self, service: str, form: Mapping[str, Any] | None = None) -> dict[str, Any]:
        headers = {"Content-Type": "application/x-www-form-urlencoded"} if form else {}
        timeout = UPLOAD_TIMEOUT if form and "egg" in form else TIMEOUT
        status, body = self._send(service, headers, form and urlencode(form, doseq=True), timeout)
        try:
            answer = json.loads(body)
        except ValueError:
            answer = None
        match answer:
            case {"status": "ok", "node_name": _}:
                return dict(answer)
            case {"status": "error", "message": str(message)}:
                raise Refusal(last_line(message))
        raise Refusal(f"its answer (HTTP {status}) is not Scrapyd's; check the address")

    def _send(
        self, path: str, headers: Mapping[str, str], body: Any = None, timeout: float = TIMEOUT
    ) -> tuple[int, bytes]:
        try:
            with closing(self._connection(self._host, timeout=timeout)) as connection:
                method = "POST" if body else "GET"
                connection.request(
                    method, f"{self._path}/{path}", body, {**self._headers, **headers}
                )
                response = connection.getresponse()
                status, content = response.status, response.read()
        except (OSError, HTTPException) as error:
            raise NodeError(last_line(getattr(error, "strerror", None) or str(error))) from None
        if status == HTTPStatus.UNAUTHORIZED:
            raise Refusal("it wants another login; set SCRAPYD_USERNAME and SCRAPYD_PASSWORD")
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise NodeError(f"HTTP {status}")
        return status, content


def last_line(text: str) -> str:
    """Of a log or a traceback, the line that names the cause."""
    return text.strip().rpartition("\n")[2][:LONGEST_MESSAGE]
