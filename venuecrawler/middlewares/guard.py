"""Keep addresses that pages and search results supply off the local network."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any, Self, cast

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import CannotResolveHostError, IgnoreRequest
from scrapy.utils.defer import maybe_deferred_to_future
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.error import DNSLookupError


class AddressGuard:
    """Sees every hop, after the proxy is chosen. `meta["service"]` marks the user's own URLs."""

    def __init__(self, allowed_hosts: Iterable[str]) -> None:
        self._allowed = {host.strip().strip("[]").lower() for host in allowed_hosts}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings.getlist("ALLOWED_PRIVATE_HOSTS"))

    async def process_request(self, request: Request) -> None:
        url = urlparse_cached(request)
        host = url.hostname or ""
        if url.scheme not in ("http", "https") or not host:
            raise IgnoreRequest("not a web address")
        if request.meta.get("service") or host in self._allowed:
            return
        if is_private(host):
            raise IgnoreRequest("private address")
        if (
            not request.meta.get("proxy")
            and not _literal(host)
            and is_private(await _resolve(host))
        ):
            raise IgnoreRequest("private address")


def is_private(host: str) -> bool:
    """Whether a host, as written, is this machine or on a private network."""
    if ip := _literal(host):
        return not ip.is_global or ip.is_multicast
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    try:
        # inet_aton also knows the spellings `127.1`, `0x7f.0.0.1` and `2130706433`.
        ip = ip_address(host if ":" in host else socket.inet_aton(host.rstrip(".")))
    except (OSError, ValueError):
        return None
    return (ip.ipv4_mapped or ip.sixtofour or ip) if isinstance(ip, IPv6Address) else ip


async def _resolve(host: str) -> str:
    """Ask Scrapy's own caching resolver, so that the address checked is the address used."""
    from twisted.internet import reactor

    try:
        return str(await maybe_deferred_to_future(cast(Any, reactor).resolve(host)))
    except DNSLookupError as error:
        if re.search(rf"Errno {socket.EAI_AGAIN}\]|timeout error", str(error)):
            raise OSError(f"the name server gave no answer for {host}") from error
        raise CannotResolveHostError(host) from error
