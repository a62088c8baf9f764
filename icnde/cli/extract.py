"""`icnde extract`: turn template pages into records."""

from __future__ import annotations

import argparse
import sys
from itertools import count
from typing import TYPE_CHECKING

from icnde.errors import InputError
from icnde.terminal import counted, say

if TYPE_CHECKING:
    from icnde.extractors.learning import Learned


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sites", nargs="+", metavar="PAGES", help="a page, a site's folder, several, or a WARC")
    add("-o", "--output", metavar="FILE", help=".jsonl, .json, .csv or .tsv; else standard output")
    add("--method", choices=("default", "weir", "trinity"), help="how to learn the rules")
    add("--examples", metavar="FILE", help="a few records; only their fields come out, so named")
    add("--kind", choices=("listing", "details"), help="what the pages are (default: decide)")
    add("--records", metavar="XPATH", help="the elements that are a listing's records")
    add("--columns", type=_count, metavar="N|all", help="how many (default: the best, up to 25)")
    add("--identifiers", metavar="FILE", help="for Weir: some entities' keys, such as ISBNs")
    add("--raw", action="store_true", help="do not clean the values")
    add("--save-wrapper", metavar="FILE", help="keep the learned rules as JSON")
    add("--wrapper", metavar="FILE", help="apply saved rules instead of learning")
    add("--jobs", type=int, metavar="N", help="the most processes to use (default: every core)")


def run(args: argparse.Namespace) -> None:
    import logging

    from icnde.extractors import save_wrappers
    from icnde.extractors.extraction import stream_records
    from icnde.files import write_records

    _check(args)
    logging.basicConfig(format="icnde: %(message)s")
    sites = _wrapped_sites(args)
    columns = dict.fromkeys(name for each in sites for name in each.wrapper.fields)
    numbers = count()
    records = (record for record, _ in zip(stream_records(sites, args.raw, args.jobs), numbers))  # noqa: B905
    write_records(records, args.output, columns=["site", "page", *columns])
    if args.save_wrapper:
        save_wrappers([each.wrapper for each in sites], args.save_wrapper)
    pages = {"listing page": 0, "detail page": 0}
    for each in sites:
        pages["listing page" if each.wrapper.records else "detail page"] += len(each.site.pages)
    kinds = " and ".join(counted(number, kind) for kind, number in pages.items() if number)
    source = sites[0].site.name if len(sites) == 1 else counted(len(sites), "site")
    found = f"{counted(next(numbers), 'record')} with {counted(len(columns), 'field')}"
    say(f"{found} from {source}, read as {kinds}")


def _wrapped_sites(args: argparse.Namespace) -> list[Learned]:
    from icnde.extractors import find_sites, load_wrappers
    from icnde.extractors.examples.records import Examples
    from icnde.extractors.extraction import learn_sites, pair_wrappers
    from icnde.extractors.learning import Options
    from icnde.files import read_records, read_rows

    sites = find_sites(args.sites)
    if args.wrapper:
        return pair_wrappers(load_wrappers(args.wrapper), sites)
    examples = Examples(read_records(args.examples)) if args.examples else None
    keys = [cell for row in read_rows(args.identifiers) for cell in row] if args.identifiers else []
    options = Options(args.method or "default", examples, args.kind, args.records, args.columns)
    return learn_sites(sites, options, keys, args.raw, args.jobs)


def _count(text: str) -> int:
    if text.lower() != "all" and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"give a number or all, not {text!r}")
    return sys.maxsize if text.lower() == "all" else int(text)


def _check(args: argparse.Namespace) -> None:
    from icnde.files.outputs import refuse_overwriting

    inputs = (*args.sites, args.examples, args.identifiers)
    refuse_overwriting(args.output, *inputs, args.wrapper, args.save_wrapper)
    refuse_overwriting(args.save_wrapper, *inputs)
    for option in "method", "examples", "kind", "records", "columns", "identifiers":
        if args.wrapper and getattr(args, option):
            raise InputError(f"--wrapper applies saved rules; leave out --{option}")
    if args.columns and args.examples:
        raise InputError("--examples names the columns; leave out --columns")
    if args.identifiers and (args.method != "weir" or args.examples):
        raise InputError("--identifiers goes with --method weir, and without --examples")
    if args.jobs is not None and args.jobs < 1:
        raise InputError("--jobs must be 1 or more")
