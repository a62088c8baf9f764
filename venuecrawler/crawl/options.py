"""The crawl's arguments by name, with their help. Light enough for `--help`."""

from pathlib import Path

from icnde.errors import InputError

OPTIONS = {
    "authority": "a PVAF XML file, or a CSV, TSV, XLSX or JSON Lines list (default: a bundled one)",
    "venue": 'one venue instead of a file: "ICFP" or "ICFP: International Conference on ..."',
    "only": "ids or acronyms to take from the file, comma-separated",
    "search": "tavily, serper, the base URL of a SearXNG, or none (catalogues and links only)",
    "contact": "your e-mail or web address, for the user agent (default: $VENUECRAWLER_CONTACT)",
    "archive": "WARC or WACZ files (a file or a folder) to search and read instead of the web",
    "year": "the newest year to look for (default: next year)",
    "since": "the oldest year to look for",
    "details": "1 also reads each edition's papers and deadlines (default: coming deadlines only)",
    "strategy": "default or thesis",
    "model": "a folder that `venuecrawler train` wrote (default: the shipped weights)",
    "state_dir": "the folder that keeps progress (default: .venuecrawler)",
    "max_searches": "stop cleanly after this many searches",
    "refresh": "1 looks for news now, 0 never (default: when a venue was crawled a week ago)",
    "shard": "K/N: this process's part of the venues",
}


def feed_format(path: str) -> str:
    """Return the format that a feed's name asks for."""
    if (suffix := Path(path).suffix.lower()[1:]) not in ("jsonl", "jl", "json", "csv"):
        raise InputError(f"cannot write {path}: name a .jsonl, .json or .csv file")
    return suffix
