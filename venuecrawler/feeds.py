"""Feeds that are written whole or not at all, and that `-o` can add to without repeats."""

import logging
import os
import re
from collections.abc import Callable, Iterable, Mapping
from io import BytesIO
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, Self
from urllib.parse import urlparse

import orjson
from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exporters import CsvItemExporter
from scrapy.extensions.feedexport import FileFeedStorage
from scrapy.settings import BaseSettings

from icnde.errors import InputError
from icnde.files import atomic_output, escape_formula, read_records, write_records
from icnde.files.formats import format_named_by

logger = logging.getLogger(__name__)

UNKNOWN_PLACEHOLDER = re.compile(r"%\((?!(?:name|time|batch_time|batch_id)\))\w*\)")


class EditionCsvExporter(CsvItemExporter):
    def serialize_field(self, field: Any, name: str, value: Any) -> str:
        if value is None:
            return ""
        return escape_formula(value) if isinstance(value, str) else orjson.dumps(value).decode()


class EditionFileStorage(FileFeedStorage):
    def __init__(self, uri: str, crawler: Crawler, feed_options: dict[str, Any]) -> None:
        super().__init__(uri, feed_options=feed_options)
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler, uri: str, *, feed_options: dict[str, Any]) -> Self:
        return cls(uri, crawler, feed_options)

    def open(self, spider: Spider) -> IO[bytes]:
        return BytesIO()

    def store(self, file: IO[bytes]) -> None:
        stats, path = self._crawler.stats, Path(self.path)
        is_complete = getattr(self._crawler.spider, "is_complete", True)
        if not (is_complete or stats.get_value("item_scraped_count")) and self._must_stay(path):
            return
        file.seek(0)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if self.write_mode == "ab" and _has_content(path):
                with TemporaryDirectory() as folder:
                    (new := Path(folder, path.name)).write_bytes(file.read())
                    add_records(lambda: read_records(new), path)
            else:
                with atomic_output(path) as output:
                    output.write(file.read())
        except (InputError, OSError) as error:
            logger.error(
                "The feed %s was not written: %s. The state still has it all.", path, error
            )
            stats.inc_value("feedexport/failed_count/file")

    def _must_stay(self, path: Path) -> bool:
        """A run that stopped with nothing replaces nothing, and one never begun writes nothing."""
        return path.exists() or not hasattr(self._crawler.spider, "run")


def check_feeds(settings: BaseSettings) -> None:
    """Refuse before the crawl a feed that could only fail after it."""
    for uri, options in settings.getdict("FEEDS").items():
        has_own_params = options.get("uri_params") or settings["FEED_URI_PARAMS"]
        if not has_own_params and (unknown := UNKNOWN_PLACEHOLDER.search(str(uri))):
            raise InputError(f"cannot write the feed {uri}: nothing fills {unknown[0]}")
        if urlparse(str(uri)).scheme not in ("", "file") or "%(" in str(uri):
            continue
        path = Path(FileFeedStorage(str(uri)).path)
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        is_device = path.exists() and not path.is_file()
        if path.is_dir() or not (is_device or (folder.is_dir() and os.access(folder, os.W_OK))):
            raise InputError(f"cannot write the feed {path}")
        if (options.get("mode") or settings["FEED_MODE"]) != "overwrite" and _has_content(path):
            _check_can_add(path, options["format"])


def _check_can_add(path: Path, feed_format: str) -> None:
    named = format_named_by(path)
    is_readable = named and named == format_named_by(f"feed.{feed_format}")
    if not is_readable or not all(map(_is_edition, read_records(path))):
        raise InputError(f"cannot add editions to {path}; name another file, or replace it with -O")


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _is_edition(record: Mapping[str, Any]) -> bool:
    return {"venue_id", "year"} <= record.keys()


def add_records(new: Callable[[], Iterable[Mapping[str, Any]]], path: Path) -> None:
    """Write the new records after those in the file that they have no newer word on."""
    renewed = set(map(_identity, new()))
    old = read_records(path) if _has_content(path) else ()
    write_records(chain((each for each in old if _identity(each) not in renewed), new()), path)


def _identity(record: Mapping[str, Any]) -> tuple[str, ...]:
    return tuple(str(record.get(name) or "") for name in ("venue_id", "venue", "year"))
