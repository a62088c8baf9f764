"""`venuecrawler report`: write a timeline page or a calendar."""

from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path

from icnde.errors import InputError
from icnde.terminal import say

_FORMATS = {".html": "html", ".htm": "html", ".ics": "ics"}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("editions", metavar="EDITIONS", help="the file that the crawl wrote")
    add("-o", "--output", metavar="FILE", help="a timeline page (.html) or a calendar (.ics)")
    add("--format", choices=["html", "ics"], help="where no suffix names it")
    add("--corrections", metavar="FILE", help="default: corrections.csv beside EDITIONS, if any")
    add("--since", metavar="YEAR", type=int, help="leave out earlier editions")


def run(args: Namespace) -> None:
    from icnde.files.outputs import refuse_overwriting, write_bytes
    from venuecrawler.authority.corrections import corrections_beside, read_corrections
    from venuecrawler.authority.readers.editions import read_editions
    from venuecrawler.report.series import gather

    kind = args.format or _format_named_by(args.output)
    corrections = args.corrections or corrections_beside(args.editions)
    refuse_overwriting(args.output, args.editions, corrections)
    editions = read_editions(args.editions)
    venues, assigned = gather(editions, read_corrections(corrections), args.since)
    if kind == "ics":
        from venuecrawler.report.calendar import calendar

        content, events = calendar(venues, _written_at(Path(args.editions)))
        if not events:
            raise InputError(f"{args.editions} has no trusted edition with dates for a calendar")
        account = f"Events: {events:,}."
    else:
        from venuecrawler.report.page import page

        content, account = page(venues), f"Venues: {len(venues):,}."
    write_bytes([content], args.output)
    if corrections:
        say("\n".join(assigned.account(corrections)))
    doubtful = sum(bool(edition.flags) for venue in venues for edition in venue.editions)
    say(f"{account} Records that need a look: {doubtful:,}.")


def _format_named_by(output: str | None) -> str:
    if output is None or output == "-":
        return "html"
    if (suffix := Path(output).suffix.lower()) not in _FORMATS:
        raise InputError(f"cannot write {output}: name a .html or .ics file")
    return _FORMATS[suffix]


def _written_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC) if path.exists() else datetime.now(UTC)
