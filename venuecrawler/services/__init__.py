"""The live web: downloads, search services, the Wayback Machine and Wikidata."""
