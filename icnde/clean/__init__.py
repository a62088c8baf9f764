"""Learn which parts of scraped values are the page's template, and remove them."""

from icnde.clean.cleaner import Cleaner

__all__ = ["Cleaner"]
