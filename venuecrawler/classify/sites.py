"""Whose site an address is on."""

from functools import lru_cache
from typing import Literal

from venuecrawler.classify.wording import LIBRARY_HOSTS, LISTING_HOSTS, SHARED_HOSTS
from venuecrawler.web.urls import address

Catalogue = Literal["library", "listing"]
CATALOGUES: dict[str, Catalogue] = dict.fromkeys(LIBRARY_HOSTS, "library")
CATALOGUES.update(dict.fromkeys(LISTING_HOSTS, "listing"))


def host_of(url: str) -> str:
    """Return an address's host, with the folders that tell one user of a platform from another."""
    parts = address(url)
    return "/".join([parts.host, *parts.segments[: SHARED_HOSTS.get(parts.host, 0)]])


def catalogue_kind(url: str) -> Catalogue | None:
    """The kind of a well-known catalogue. The ranker has to tell the others by their pages."""
    return _kind_of_host(address(url).host)


@lru_cache(maxsize=4096)
def _kind_of_host(host: str) -> Catalogue | None:
    labels = host.split(".")
    domains = (".".join(labels[start:]) for start in range(len(labels)))
    return next((CATALOGUES[domain] for domain in domains if domain in CATALOGUES), None)
