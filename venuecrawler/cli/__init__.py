"""The `venuecrawler` command."""

from collections.abc import Sequence

from icnde.cli.dispatch import dispatch

COMMANDS = {
    "crawl": "Find and read each edition of the given venues.",
    "cluster": "Spread a crawl over Scrapyd nodes, and gather one feed.",
    "list": "Show how a venue list is read.",
    "inspect": "Read one saved page or URL.",
    "status": "Show a crawl's progress, and why a year has no page.",
    "train": "Fit weights to your own labelled data.",
    "enrich": "Merge editions into an authority file.",
    "match": "Resolve venue strings from citations.",
    "report": "Write a timeline page or a calendar.",
}


def main(argv: Sequence[str] | None = None) -> int:
    return dispatch("venuecrawler", "Trace the history of conferences.", COMMANDS, argv)
