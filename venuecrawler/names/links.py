"""Which addresses may become links."""

import re

_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.I)


def web_link(url: str | None) -> str | None:
    """Return the address if it is one of the web; crawled pages also give `javascript:` ones."""
    url = url and url.replace(" ", "%20")
    return url if url and _WEB_ADDRESS.fullmatch(url) else None
