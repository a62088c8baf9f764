"""Scrapy settings. docs/crawl.md explains those that are this project's own."""

BOT_NAME = "venuecrawler"
SPIDER_MODULES = ["venuecrawler.spiders"]
USER_AGENT = "venuecrawler/0.2 (conference history crawler)"
ROBOTSTXT_USER_AGENT = "venuecrawler"
ROBOTSTXT_OBEY = True

ADDONS = {
    "venuecrawler.addons.Pacing": 0,
    "venuecrawler.addons.QuietCertificates": 0,
}
ITEM_PIPELINES = {
    "venuecrawler.pipelines.preprocess.Preprocess": 10,
    "venuecrawler.pipelines.classify.Classify": 20,
    "venuecrawler.pipelines.extract.Extract": 30,
    "venuecrawler.pipelines.store.Store": 40,
}
DOWNLOADER_MIDDLEWARES = {
    "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "venuecrawler.middlewares.robots.Robots": 100,
    "scrapy.downloadermiddlewares.retry.RetryMiddleware": None,
    "venuecrawler.middlewares.backoff.Backoff": 550,
    "venuecrawler.middlewares.guard.AddressGuard": 760,
}
DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS = True

# Safety
ALLOWED_PRIVATE_HOSTS: list[str] = []
COOKIES_ENABLED = False
DOWNLOAD_HANDLERS = {"file": None, "data": None, "ftp": None, "s3": None}
DOWNLOAD_MAXSIZE = 10 * 2**20
DOWNLOAD_TIMEOUT = 30
DOWNLOAD_VERIFY_CERTIFICATES = True
METAREFRESH_ENABLED = False  # the crawl follows them itself, so that a capture stays in its archive
REDIRECT_MAX_TIMES = 5
REMOTE_CONTROL_ENABLED = False
TELNETCONSOLE_ENABLED = False

# Pace
PACING_ENABLED = True
OPEN_VENUES = 32
CONCURRENT_REQUESTS = 64
CONCURRENT_REQUESTS_PER_DOMAIN = 1
CONCURRENT_CONNECTIONS_PER_HANDLER = 256
DOWNLOAD_DELAY = 1.0
DOWNLOAD_SLOTS = {"service": {"concurrency": 64, "delay": 0}}  # each service has its own pace
RESPONSE_MAX_ACTIVE_SIZE = 0  # a response is parsed and dropped at once
RETRY_DELAY = 2.0
RETRY_GIVE_UP_LOG_LEVEL = "DEBUG"

# Services
TAVILY_URL = "https://api.tavily.com/search"
SERPER_URL = "https://google.serper.dev/search"
WAYBACK_URL = "https://web.archive.org"
WIKIDATA_URL = "https://query.wikidata.org/sparql"
SEARCHES_PER_MINUTE = 0  # 0 is the service's own rate
SEARCH_MAX_WAIT = 300

# Output
FEED_EXPORTERS = {"csv": "venuecrawler.feeds.EditionCsvExporter"}
FEED_EXPORT_ENCODING = "utf-8"
FEED_MODE = "append"
FEED_STORAGES = dict.fromkeys(["", "file"], "venuecrawler.feeds.EditionFileStorage")
LOG_LEVEL = "WARNING"
