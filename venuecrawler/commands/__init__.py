"""Scrapy commands, as this project runs them."""
