"""Bad certificates, which old conference sites often have."""

import logging
import warnings

from scrapy.settings import Settings
from twisted.logger import globalLogBeginner


def is_bad_certificate(error: Exception) -> bool:
    return "certificate" in str(error).lower() or "VerificationError" in str(error)


class QuietCertificates:
    """An add-on. Twisted logs two tracebacks for a certificate that names no host."""

    def update_settings(self, settings: Settings) -> None:
        logging.getLogger("twisted").addFilter(_is_news)
        with warnings.catch_warnings():  # Twisted would take over the warnings too
            globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)


def _is_news(record: logging.LogRecord) -> bool:
    return not str(record.msg).startswith("while verifying certificate")
