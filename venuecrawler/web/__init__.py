"""The web as a crawl sees it: sites, search services, the Wayback Machine and saved archives."""
