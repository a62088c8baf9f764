"""The add-on behind `PACING_ENABLED=0`."""

from scrapy.settings import Settings

UNPACED = {"DOWNLOAD_DELAY": 0, "CONCURRENT_REQUESTS_PER_DOMAIN": 16, "RETRY_DELAY": 0.02}


class Pacing:
    def update_settings(self, settings: Settings) -> None:
        if not settings.getbool("PACING_ENABLED"):
            settings.setdict(UNPACED, priority="project")
