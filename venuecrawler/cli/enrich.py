"""`venuecrawler enrich`: merge editions into an authority file."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from icnde.errors import InputError
from icnde.terminal import say

if TYPE_CHECKING:
    from venuecrawler.authority.enrichment import Enrichment
    from venuecrawler.items import Venue


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("authority", metavar="AUTHORITY", help="PVAF XML, CSV, TSV, XLSX or JSON Lines")
    add("editions", metavar="EDITIONS", help="the file that the crawl wrote")
    add("-o", "--output", metavar="FILE", help=".xml, .csv, .jsonl or .marcxml; may be AUTHORITY")
    add("--format", choices=["xml", "csv", "jsonl", "marc"], help="where no suffix names it")
    add("--corrections", metavar="FILE", help="default: corrections.csv beside EDITIONS, if any")
    add("--review", metavar="FILE", help="write the doubtful editions here, as corrections")


def run(args: Namespace) -> None:
    from icnde.files import write_records
    from icnde.files.outputs import refuse_overwriting
    from venuecrawler.authority.corrections import (
        corrections_beside,
        has_edits,
        read_corrections,
        review_row,
    )
    from venuecrawler.authority.enrichment import enrich
    from venuecrawler.authority.readers.editions import read_editions
    from venuecrawler.authority.readers.source import read_authority
    from venuecrawler.authority.writers.choice import output_kind, write_enriched

    corrections = args.corrections or corrections_beside(args.editions)
    refuse_overwriting(args.output, args.editions, corrections)
    refuse_overwriting(args.review, args.authority, args.editions, corrections, args.output)
    if args.review and Path(args.review).is_file() and has_edits(args.review):
        advice = f"apply them with --corrections {args.review}, and give --review a new name"
        raise InputError(f"{args.review} holds your edits; {advice}")
    file = read_authority(args.authority)
    kind = output_kind(file, args.authority, args.output, args.format)
    editions = read_editions(args.editions)
    result = enrich(file.venues, editions, read_corrections(corrections))
    if editions and len(result.strays) == len(editions):
        example = editions[0].venue or editions[0].venue_id
        raise InputError(f"no venue of {args.editions}, such as {example}, is in {args.authority}")
    if args.review:
        write_records(map(review_row, result.doubtful), args.review)
    write_enriched(file, result.venues, kind, args.authority, args.output)
    if corrections:
        say("\n".join(result.corrections.account(corrections)))
    say("\n".join(_account(file.venues, result)))


def _account(before: Sequence[Venue], result: Enrichment) -> Iterator[str]:
    from venuecrawler.authority.enrichment import changes

    changed = 0
    for old, new in zip(before, result.venues, strict=True):
        if lines := list(changes(old, new)):
            changed += 1
            yield from (old.label, *(f"  {line}" for line in lines))
    if result.doubtful:
        yield "Held back for review (keep, fix or drop each in corrections.csv):"
    for edition in result.doubtful:
        name = f"{edition.venue.partition(': ')[0]} {edition.year or ''}".strip()
        yield f"  {name}: {' '.join(edition.flags)} {edition.url or ''}".rstrip()
    if strays := dict.fromkeys(edition.venue or edition.venue_id for edition in result.strays):
        yield from (
            "No venue of this file has the same names, so left out:",
            *(f"  {name}" for name in strays),
        )
    yield f"Venues changed: {changed:,} of {len(before):,}. Held back: {len(result.doubtful):,}."
