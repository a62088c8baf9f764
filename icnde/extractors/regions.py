"""The parts of a page that are not about its subject."""

import re
from functools import lru_cache

from icnde.extractors.pages import Element

_BY_TAG = {
    **dict.fromkeys(("nav", "footer", "select", "button", "dialog"), "furniture"),
    **dict.fromkeys(("noscript", "template", "svg"), "hidden"),
    "aside": "aside",
}
_BY_ROLE = dict.fromkeys(("navigation", "menu", "banner", "contentinfo", "dialog"), "furniture")
_BY_NAME = {
    "furniture": re.compile(
        "nav|menu|footer|cookie|consent|modal|dropdown|pagina|pager|share|social|facet|filter"
    ),
    "aside": re.compile(
        "sidebar|related|similar|recommend|comment|review|sponsor|advert|nearby|trending|popular"
    ),
}
_HIDING = re.compile(r"display:\s*none")


def region_of(element: Element, by_name: bool) -> str:
    """`furniture` for menus and controls, `aside` for other things, `hidden`, or nothing.

    With `by_name`, the element's class and id count too.
    """
    get = element.get
    if region := _BY_TAG.get(element.tag) or _BY_ROLE.get(get("role", "")):
        return region
    if not by_name:
        return ""
    if get("hidden") is not None or _HIDING.search(get("style", "")):
        return "hidden"
    return _named(get("class", "")) or _named(get("id", ""))


@lru_cache(maxsize=1 << 12)
def _named(name: str) -> str:
    lower = name.lower().replace("preview", "").replace("unavail", "")
    return next((region for region, words in _BY_NAME.items() if words.search(lower)), "")
