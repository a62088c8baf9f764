"""`venuecrawler list`: show how a venue list is read."""

from argparse import ArgumentParser, Namespace
from collections import Counter

from icnde.terminal import counted, say


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="PVAF XML, CSV, TSV, XLSX or JSON Lines")
    parser.add_argument("--only", metavar="NAMES", help="ids or acronyms, comma-separated")
    parser.add_argument("-o", "--output", metavar="FILE", help="write .jsonl, .json or .csv here")


def run(args: Namespace) -> None:
    from icnde.files import write_records
    from icnde.files.outputs import refuse_overwriting
    from venuecrawler.authority.lists import read_venues, select_venues
    from venuecrawler.authority.readers.records import record_of

    refuse_overwriting(args.output, args.file)
    venues = read_venues(args.file)
    if args.only is not None:
        venues = select_venues(venues, args.only)
    write_records(map(record_of, venues), args.output)
    types = Counter(venue.type for venue in venues).most_common()
    say(", ".join(counted(number, kind) for kind, number in types))
