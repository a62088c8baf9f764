"""Inverse host frequency (Tan, Kan and Lee, 2006): low for hosts that search keeps returning."""

from collections import Counter
from math import log2
from urllib.parse import urlsplit


class HostFrequency:
    """Counts the hosts of search results, in the given Counter if there is one."""

    def __init__(self, counts: Counter[str] | None = None) -> None:
        self.counts: Counter[str] = Counter() if counts is None else counts
        self._highest = max(self.counts.values(), default=0)

    def add(self, url: str) -> None:
        host = _host(url)
        self.counts[host] += 1
        self._highest = max(self._highest, self.counts[host])

    def ihf(self, url: str) -> float:
        """1 for the commonest host, and one more for each halving of its frequency."""
        return log2((self._highest + 1) / (self.counts[_host(url)] + 1)) + 1


def _host(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
