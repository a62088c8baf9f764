"""What the pipeline leaves behind: its report, warnings, stats and model."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from scrapy.crawler import Crawler

from icnde.clean import Cleaner
from icnde.errors import InputError
from icnde.pipeline.options import Options
from icnde.terminal import counted

logger = logging.getLogger("icnde")


def sum_up(options: Options, crawler: Crawler) -> None:
    report = options.cleaner.report
    verb = "would remove" if options.is_dry_run else "removed"
    logger.info("ICNDE %s:\n%s", verb, report, extra={"spider": crawler.spider})
    for warning in _warnings(options) if report.records else ():
        logger.warning("%s", warning)
    crawler.stats.set_value("icnde/items", report.records)
    crawler.stats.set_value("icnde/values_changed", report.changed_values)
    if options.save_as:
        _save(options.cleaner, options.save_as)


def _warnings(options: Options) -> Iterator[str]:
    cleaner = options.cleaner
    if options.is_learning:
        for name in cleaner.unmet_names():
            yield f"ICNDE's settings name the field {name!r}, but no item had text there"
    elif unknown := cleaner.report.unknown_sites:
        yield f"ICNDE_MODEL has no rules for {counted(len(unknown), 'site')}: {min(unknown)!r}, ..."


def _save(cleaner: Cleaner, path: Path) -> None:
    """The file keeps the sites that this crawl did not see: another spider's, or a past run's."""
    with suppress(InputError):
        earlier = Cleaner.load(path)
        if (earlier.method, earlier.by) == (cleaner.method, cleaner.by):
            cleaner.rules = earlier.rules | cleaner.rules
    cleaner.save(path)
