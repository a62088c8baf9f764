"""`venuecrawler cluster`: one crawl on several Scrapyd nodes."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

from venuecrawler.crawl.options import OPTIONS, feed_format

CRAWL_OPTIONS = {name: meaning for name, meaning in OPTIONS.items() if name != "shard"} | {
    "archive": "WARC or WACZ files, at this same path on every node, to read instead of the web",
    "max_searches": "stop cleanly after this many searches by all the nodes together",
}


def configure(parser: ArgumentParser) -> None:
    parser.allow_abbrev = False  # or the crawl's --shard would pass for --shards
    add = parser.add_argument
    add("nodes", nargs="+", metavar="NODE", help="a Scrapyd: HOST, HOST:PORT or its URL")
    add("--shards", type=_number(1, 1000), help="parts to crawl at once (default: one a node)")
    add("--retries", type=_number(0, 1000), default=3, help="for each shard (default: 3)")
    add(
        "--patience",
        type=_number(0, 10**6),
        default=120,
        metavar="SECONDS",
        help="how long a node may be silent before its shards move (default: 120)",
    )
    add("-s", "--set", action="append", default=[], metavar="NAME=VALUE", help="a Scrapy setting")
    feed = parser.add_mutually_exclusive_group().add_argument
    feed("-o", "--output", metavar="FILE", help=".jsonl, .json or .csv; other venues in it stay")
    feed("-O", "--overwrite-output", metavar="FILE", help="the same, replacing the file")
    crawl = parser.add_argument_group("the crawl")
    for name, meaning in CRAWL_OPTIONS.items():
        crawl.add_argument(*sorted({f"--{name.replace('_', '-')}", f"--{name}"}), help=meaning)


def run(args: Namespace) -> int:
    from venuecrawler.cluster.order import Order
    from venuecrawler.cluster.run import Cluster
    from venuecrawler.cluster.scrapyd_api import Scrapyd
    from venuecrawler.feeds import Feed

    addresses = (address for word in args.nodes for address in _addresses(word))
    apis = {api.url: api for api in (Scrapyd(address, os.environ) for address in addresses)}
    given = {name: value for name in CRAWL_OPTIONS if (value := getattr(args, name)) is not None}
    output = args.overwrite_output or args.output or "-"
    feed = None if output == "-" else Feed(Path(output), bool(args.overwrite_output))
    if feed:
        feed.check(feed_format(output))
    cluster = Cluster(list(apis.values()), args.shards, args.retries, args.patience)
    return cluster.crawl(Order(given, args.set), feed)


def _addresses(word: str) -> list[str]:
    """`a,b` is two nodes, unless the comma may be part of a password."""
    return [word] if "@" in word else word.strip(", ").split(",")


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not lowest <= int(text) <= highest:
            raise ArgumentTypeError(f"must be from {lowest} to {highest}")
        return int(text)

    return number
