"""`icnde extract`: turn template pages into records."""

import argparse

from icnde.errors import InputError
from icnde.terminal import counted, say


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sites", nargs="+", metavar="PAGES", help="a site's folder, a folder of sites, or a WARC")
    add("-o", "--output", metavar="FILE", help=".jsonl, .json, .csv or .tsv; else standard output")
    add("--method", choices=("default", "weir", "trinity"), help="how to learn the rules")
    add("--examples", metavar="FILE", help="a few records; only their fields come out, so named")
    add("--identifiers", metavar="FILE", help="for Weir: some entities' keys, such as ISBNs")
    add("--raw", action="store_true", help="do not clean the values")
    add("--save-wrapper", metavar="FILE", help="keep the learned rules as JSON")
    add("--wrapper", metavar="FILE", help="apply saved rules instead of learning")
    add("--jobs", type=int, metavar="N", help="the most processes to use (default: every core)")


def run(args: argparse.Namespace) -> None:
    import logging

    from icnde import extractors
    from icnde.files import read_records, read_rows, write_records

    _check(args)
    logging.basicConfig(format="icnde: %(message)s")
    sites = extractors.find_sites(args.sites)
    if args.wrapper:
        saved = extractors.load_wrappers(args.wrapper)
        records, wrappers = extractors.apply_wrappers(saved, sites, args.raw, args.jobs)
    else:
        examples = read_records(args.examples) if args.examples else None
        keys = (
            [cell for row in read_rows(args.identifiers) for cell in row]
            if args.identifiers
            else []
        )
        method = args.method or "default"
        records, wrappers = extractors.extract_sites(
            sites, method, examples, keys, args.raw, args.jobs
        )
    columns = dict.fromkeys(name for wrapper in wrappers for name in wrapper.fields)
    write_records(records, args.output, columns=["site", "page", *columns])
    if args.save_wrapper:
        extractors.save_wrappers(wrappers, args.save_wrapper)
    source = wrappers[0].site if len(wrappers) == 1 else counted(len(wrappers), "site")
    say(f"{counted(len(records), 'record')} with {counted(len(columns), 'field')} from {source}")


def _check(args: argparse.Namespace) -> None:
    from icnde.files.outputs import refuse_overwriting

    inputs = (*args.sites, args.examples, args.identifiers)
    refuse_overwriting(args.output, *inputs, args.wrapper, args.save_wrapper)
    refuse_overwriting(args.save_wrapper, *inputs)
    if args.wrapper and (args.method or args.examples or args.identifiers):
        raise InputError(
            "--wrapper applies saved rules; leave out --method, --examples and --identifiers"
        )
    if args.identifiers and (args.method != "weir" or args.examples):
        raise InputError("--identifiers goes with --method weir, and without --examples")
    if args.jobs is not None and args.jobs < 1:
        raise InputError("--jobs must be 1 or more")
