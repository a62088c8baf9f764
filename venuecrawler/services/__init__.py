"""Search services, the Wayback Machine and Wikidata."""
