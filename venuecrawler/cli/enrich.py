"""`venuecrawler enrich`: merge editions into an authority file."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from icnde.errors import InputError
from icnde.garbage import collection_paused
from icnde.terminal import say

if TYPE_CHECKING:
    from venuecrawler.authority.corrections import Correction
    from venuecrawler.authority.enrichment import Enrichment
    from venuecrawler.authority.readers.source import AuthorityFile

_FORMATS = ["xml", "csv", "jsonl", "marc", "mrc"]


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("authority", metavar="AUTHORITY", help="PVAF XML, CSV, TSV, XLSX or JSON Lines")
    add("editions", metavar="EDITIONS", help="the file that the crawl wrote")
    formats = ".xlsx, .csv, .jsonl, .xml, .marcxml or .mrc"
    add("-o", "--output", metavar="FILE", help=f"{formats}; may be AUTHORITY")
    add("--format", choices=_FORMATS, help="where no suffix names it (marc is MARCXML)")
    add("--corrections", metavar="FILE", help="default: corrections.csv beside EDITIONS, if any")
    add("--review", metavar="FILE", help="write the doubtful editions here, as corrections")
    add("--changed-only", action="store_true", help="MARC: only the venues that this run changed")
    agency = "MARC: your organization code, for fields 003 and 040"
    add("--agency", metavar="CODE", default="venuecrawler", help=agency)


@collection_paused()
def run(args: Namespace) -> None:
    from icnde.files import write_records
    from icnde.files.outputs import refuse_overwriting
    from venuecrawler.authority.account import account
    from venuecrawler.authority.corrections import corrections_beside, read_corrections, review_row
    from venuecrawler.authority.enrichment import enrich
    from venuecrawler.authority.readers.editions import read_editions
    from venuecrawler.authority.readers.source import read_authority
    from venuecrawler.authority.writers.choice import output_kind

    corrections = args.corrections or corrections_beside(args.editions)
    refuse_overwriting(args.output, args.editions, corrections)
    refuse_overwriting(args.review, args.authority, args.editions, corrections, args.output)
    file = read_authority(args.authority)
    kind = output_kind(file, args.authority, args.output, args.format)
    _check(args, kind)
    editions = read_editions(args.editions)
    decided = read_corrections(args.authority) if file.is_our_workbook else []
    result = enrich(file.venues, editions, [*decided, *read_corrections(corrections)])
    if editions and len(result.strays) == len(editions):
        example = editions[0].venue or editions[0].venue_id
        raise InputError(f"no venue of {args.editions}, such as {example}, is in {args.authority}")
    if args.review:
        write_records(map(review_row, result.doubtful), args.review)
    _write(args, kind, file, result, decided)
    say("\n".join(account(result)))
    if named := " and ".join(map(str, filter(None, (decided and args.authority, corrections)))):
        say("\n".join(result.corrections.account(named)))


def _check(args: Namespace, kind: str) -> None:
    from icnde.files import read_sheets
    from icnde.files.outputs import is_same_file
    from venuecrawler.authority.corrections import has_edits
    from venuecrawler.authority.readers import workbook
    from venuecrawler.authority.readers.workbook import REVIEW

    if args.changed_only and kind not in ("marc", "mrc"):
        raise InputError("--changed-only is for MARC; every other output keeps your whole list")
    if not (args.agency.isascii() and args.agency.isprintable() and args.agency.strip()):
        raise InputError(f"--agency is {args.agency!r}, not a MARC organization code such as DLC")
    review = args.review
    if review and Path(review).is_file() and has_edits(workbook.records_in(review, REVIEW)):
        advice = f"apply them with --corrections {review}, and give --review a new name"
        raise InputError(f"{review} holds your edits; {advice}")
    if (
        kind == "xlsx"
        and Path(args.output).is_file()
        and not is_same_file(args.authority, args.output)
    ):
        sheets = read_sheets(args.output)
        decisions = workbook.decisions(sheets, args.output)
        if workbook.is_enriched(sheets) and (
            has_edits(decisions) or workbook.has_additions(sheets)
        ):
            advice = "give it as AUTHORITY to apply its decisions, or name another output"
            raise InputError(f"{args.output} holds someone's edits; {advice}")


def _write(
    args: Namespace, kind: str, file: AuthorityFile, result: Enrichment, decided: list[Correction]
) -> None:
    from icnde.files.outputs import write_bytes

    venues = {venue.id: venue for venue in result.venues}
    if kind == "xml":
        from venuecrawler.authority.writers.pvaf_xml import to_xml

        write_bytes([to_xml(file, venues)], args.output)
    elif kind in ("marc", "mrc"):
        from venuecrawler.authority.writers.marc import to_marc

        # The input's date, not today's, so that a second run writes the same bytes.
        source = Path(args.authority)
        entered = date.fromtimestamp(source.stat().st_mtime) if source.exists() else date.today()
        chosen = [venues[key] for key in (result.changes if args.changed_only else venues)]
        write_bytes(to_marc(chosen, entered, args.agency, kind == "marc"), args.output)
    elif kind == "xlsx":
        from venuecrawler.authority.corrections import review_row
        from venuecrawler.authority.writers.workbook import to_workbook

        review = [*(each.cells for each in decided), *map(review_row, result.doubtful)]
        to_workbook(file, venues, review, args.output)
    else:
        from venuecrawler.authority.writers.listing import write_list

        write_list(file, venues, kind, args.output)
