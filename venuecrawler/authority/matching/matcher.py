"""The earlier address of `venuecrawler.citations.matcher`."""

from venuecrawler.citations.matcher import Matcher

__all__ = ["Matcher"]
