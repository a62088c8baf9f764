"""The earlier address of `venuecrawler.citations`."""
