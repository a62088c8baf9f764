"""One crawl on several Scrapyd nodes. See docs/scaling.md."""
