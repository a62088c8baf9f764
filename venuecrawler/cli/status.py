"""`venuecrawler status`: how far a crawl has come, and why a year has no page."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from icnde.errors import InputError
from venuecrawler.errors import Halt


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "venue", nargs="?", metavar="VENUE", help="an id or acronym: show each year"
    )
    parser.add_argument(
        "--state-dir",
        "--state_dir",
        type=Path,
        default=Path(".venuecrawler"),
        help="the crawl's state",
    )


def run(args: Namespace) -> None:
    from venuecrawler.state.status import status

    try:
        print(status(args.state_dir, args.venue))
    except Halt as halt:
        raise InputError(str(halt)) from None
