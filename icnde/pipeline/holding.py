"""Each site's first items, kept back until there are enough to learn from."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from icnde.clean.records import as_mapping, site_of, snapshot


@dataclass(slots=True)
class HeldItem:
    item: Any
    number: int
    since: float
    response: Any = None


@dataclass(slots=True)
class _Lessons:
    """How many items of a site were learned from, and the fields that this has settled."""

    items: int = 0
    settled_fields: set[Any] = field(default_factory=set)


class Holding:
    def __init__(self, by: str | None, per_site: int, in_all: int) -> None:
        self._by, self._per_site, self._in_all = by, per_site, in_all
        self._held: dict[str, list[HeldItem]] = {}
        self._lessons: dict[str, _Lessons] = defaultdict(_Lessons)
        self._full_sites: set[str] = set()
        self._arrivals = self._size = 0

    def hold(self, item: Any) -> HeldItem | None:
        """Keep a copy of the item, unless its site and all its fields have been learned."""
        fields = as_mapping(item)
        site = site_of(fields, self._by)
        if self._lessons[site].settled_fields.issuperset(fields):
            return None
        self._arrivals += 1
        self._size += 1
        # Some spiders fill in and yield one object again and again.
        held = HeldItem(snapshot(item), self._arrivals, time.monotonic())
        self._held.setdefault(site, []).append(held)
        if len(self._held[site]) >= self._per_site:
            self._full_sites.add(site)
        return held

    def take_due(self) -> list[HeldItem]:
        """The sites that have enough items; when too many are held, those that have most."""
        if self._size >= self._in_all:
            return self._take(self._fullest_half())
        return self._take(self._full_sites) if self._full_sites else []

    def take_older_than(self, seconds: float) -> list[HeldItem]:
        limit = time.monotonic() - seconds
        return self._take(site for site, held in self._held.items() if held[0].since <= limit)

    def _fullest_half(self) -> Iterator[str]:
        """The others have too few items to learn from yet, and may get more."""
        freed = 0
        for site in sorted(self._held, key=lambda site: -len(self._held[site])):
            if 2 * freed < self._size:
                freed += len(self._held[site])
                yield site

    def _take(self, sites: Iterable[str]) -> list[HeldItem]:
        taken: list[HeldItem] = []
        for site in list(sites):
            batch = self._held.pop(site)
            self._full_sites.discard(site)
            lessons = self._lessons[site]
            lessons.items += len(batch)
            if lessons.items >= self._per_site:
                lessons.settled_fields.update(*(as_mapping(held.item) for held in batch))
                lessons.items = 0
            taken += batch
        self._size -= len(taken)
        return sorted(taken, key=lambda held: held.number)
