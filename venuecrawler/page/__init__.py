"""HTML, parsed once into plain data."""

from venuecrawler.page.model import Link, Page, merge_pages
from venuecrawler.page.parse import parse_page

__all__ = ["Link", "Page", "merge_pages", "parse_page"]
