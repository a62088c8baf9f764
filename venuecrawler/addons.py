"""The Scrapy add-on that prepares certificate checks, before any connection is made."""

import logging
import os
import ssl
import warnings
from pathlib import Path

import certifi
from scrapy.settings import Settings
from twisted.logger import globalLogBeginner


class Certificates:
    def update_settings(self, settings: Settings) -> None:
        # Scrapy's OpenSSL finds no trust roots on Windows and most Macs, and takes none but these.
        roots = ssl.get_default_verify_paths().cafile
        has_roots = roots and Path(roots).stat().st_size
        os.environ["SSL_CERT_FILE"] = roots if roots and has_roots else certifi.where()
        # Old sites often have a certificate for another host, and Twisted logs two tracebacks.
        logging.getLogger("twisted").addFilter(_is_news)
        with warnings.catch_warnings():  # Twisted would take over the warnings too
            globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)


def _is_news(record: logging.LogRecord) -> bool:
    return not str(record.msg).startswith("while verifying certificate")
