"""A small web on loopback, reached as a proxy or directly: sites, a search engine and Wayback."""

import json
import sqlite3
import ssl
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from venuecrawler.page import parse_page
from venuecrawler.web.archive.index import SearchIndex
from venuecrawler.web.reply import Hit
from venuecrawler.web.search import CONTROL_QUERY

SEARCH = "http://search.example"
WAYBACK = "https://web.archive.org"


@dataclass
class Answer:
    """`body` is text, bytes, or an iterator of chunks that is sent with no length."""

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Asked:
    url: str
    headers: dict
    body: bytes
    at: float = field(default_factory=time.monotonic)


def redirect(location, status=302):
    return Answer(status=status, headers={"Location": location})


def as_json(value, status=200, **headers):
    headers = {name.replace("_", "-"): text for name, text in headers.items()}
    return Answer(json.dumps(value), status, {"Content-Type": "application/json", **headers})


def in_turn(*answers):
    """Each answer once, and the last for ever."""
    left = list(answers)

    def answer(asked):
        current = left.pop(0) if len(left) > 1 else left[0]
        return current(asked) if callable(current) else current

    return answer


def make_certificate(folder):
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    subprocess.run(
        [*command.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


class Web:
    """`pages` maps an address without its query to HTML, an Answer, or a function of Asked."""

    def __init__(self, tls):
        self.pages = {f"{SEARCH}/search": self._searxng}
        self.captures = {}
        self.asked = []
        self.broken_tls = set()
        self.tls = tls
        self.certificates = {}
        self.tunnels = []
        self._index = SearchIndex(sqlite3.connect(":memory:", check_same_thread=False))
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.web = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def publish(self, url, html, served_as=None):
        """A page that search knows as `html`."""
        self.pages[url] = served_as or html
        page = parse_page(html, url)
        with self._lock:
            self._index.add(url, page.title, page.text)

    def search(self, query):
        if query == CONTROL_QUERY:
            return [Hit("http://encyclopedia.example/conference")]
        with self._lock:
            return self._index.search(query)

    def requests(self, part=""):
        return [
            asked.url for asked in self.asked if part in asked.url and "robots" not in asked.url
        ]

    def queries(self):
        asked = (parse_qs(urlsplit(url).query)["q"][0] for url in self.requests(SEARCH))
        return [query for query in asked if query != CONTROL_QUERY]

    def answer(self, asked):
        self.asked.append(asked)
        page = self.pages.get(asked.url.partition("?")[0])
        if page is None and asked.url.startswith(f"{WAYBACK}/"):
            page = self._wayback
        if callable(page):
            page = page(asked)
        if page is None:
            return Answer("Not found", 404)
        return page if isinstance(page, Answer) else Answer(page)

    def _searxng(self, asked):
        hits = self.search(parse_qs(urlsplit(asked.url).query)["q"][0])
        results = [{"url": hit.url, "title": hit.title, "content": hit.snippet} for hit in hits]
        return as_json({"results": results, "unresponsive_engines": []})

    def _wayback(self, asked):
        """`captures` maps an address to its copies by timestamp."""
        if "/cdx/" in asked.url:
            query = {name: value for name, (value,) in parse_qs(urlsplit(asked.url).query).items()}
            rows = [
                [stamp]
                for stamp, copy in sorted(self.captures.get(query["url"], {}).items())
                if query["from"] <= stamp[:4] <= query["to"] and getattr(copy, "status", 200) == 200
            ]
            return as_json([["timestamp"], *rows] if rows else [])
        wanted, _, url = asked.url.removeprefix(f"{WAYBACK}/web/").partition("id_/")
        if not (copies := self.captures.get(url)):
            return None
        stamp = min(copies, key=lambda each: abs(_day(each) - _day(wanted)))
        if stamp != wanted:
            return redirect(f"{WAYBACK}/web/{stamp}id_/{url}")
        copy = copies[stamp] if isinstance(copies[stamp], Answer) else Answer(copies[stamp])
        return Answer(copy.body, copy.status, {"Memento-Datetime": stamp, **copy.headers})


def _day(stamp):
    return int(stamp[:4]) * 365 + int(stamp[4:6]) * 30 + int(stamp[6:8])


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """Crawls are killed on purpose."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    origin = None

    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        host = self.path.removesuffix(":443")
        self.close_connection = host in self.server.web.broken_tls
        if not self.close_connection:
            self.origin = f"https://{host}"
            self.server.web.tunnels.append(host)
            tls = self.server.web.certificates.get(host, self.server.web.tls)
            self.request = tls.wrap_socket(self.connection, server_side=True)
            self.setup()

    def do_GET(self):
        web = self.server.web
        url = (self.origin or web.url) + self.path if self.path.startswith("/") else self.path
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = web.answer(Asked(url, {k.lower(): v for k, v in self.headers.items()}, body))
        content = answer.body.encode() if isinstance(answer.body, str) else answer.body
        is_whole = isinstance(content, bytes)
        self.close_connection = not is_whole
        length = {"Content-Length": len(content)} if is_whole else {"Connection": "close"}
        with suppress(OSError):
            self.send_response(answer.status)
            for name, value in (
                {"Content-Type": "text/html; charset=utf-8"} | length | answer.headers
            ).items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in [content] if is_whole else content:
                self.wfile.write(chunk)

    do_POST = do_GET

    def log_message(self, *_):
        pass
