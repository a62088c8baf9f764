"""From an address to a page: replies, redirects and frames."""
