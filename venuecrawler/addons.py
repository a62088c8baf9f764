"""Scrapy add-ons, which act before the crawl's components are built."""

import logging
import warnings

from scrapy.settings import Settings
from twisted.logger import globalLogBeginner

UNPACED = {"DOWNLOAD_DELAY": 0, "CONCURRENT_REQUESTS_PER_DOMAIN": 16, "RETRY_DELAY": 0.02}


class Pacing:
    """`PACING_ENABLED=0` removes every politeness delay."""

    def update_settings(self, settings: Settings) -> None:
        if not settings.getbool("PACING_ENABLED"):
            settings.setdict(UNPACED, priority="project")


class QuietCertificates:
    """Old sites often have a certificate for another host, and Twisted logs two tracebacks."""

    def update_settings(self, settings: Settings) -> None:
        logging.getLogger("twisted").addFilter(_is_news)
        with warnings.catch_warnings():  # Twisted would take over the warnings too
            globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)


def _is_news(record: logging.LogRecord) -> bool:
    return not str(record.msg).startswith("while verifying certificate")
