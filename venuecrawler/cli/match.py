"""`venuecrawler match`: resolve venue strings against an authority file."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from typing import TYPE_CHECKING, Any

from icnde.terminal import say

if TYPE_CHECKING:
    from venuecrawler.citations.candidates import Match
    from venuecrawler.citations.readers.entries import Cited

_MOST_GRADES_SHOWN = 12


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("authority", metavar="AUTHORITY", help="a venue list or an enriched authority file")
    add("strings", metavar="STRINGS", help="text, BibTeX, RIS, CSV, XLSX or JSON Lines, or -")
    add("-o", "--output", metavar="FILE", help="write .jsonl, .json or .csv here")
    add("--column", metavar="NAME", help="the field with the strings, if it has an unusual name")
    add("--model", metavar="DIR", help="a folder of weights from `venuecrawler train`")


def run(args: Namespace) -> None:
    from icnde.files import write_records
    from icnde.files.formats import JSON_LINES, format_named_by
    from icnde.files.outputs import refuse_overwriting
    from venuecrawler.authority.lists import read_venues
    from venuecrawler.citations.entries import EntryMatcher
    from venuecrawler.citations.matcher import Matcher
    from venuecrawler.citations.readers.entries import read_citations
    from venuecrawler.citations.review import MODEL

    refuse_overwriting(args.output, args.authority, args.strings)
    citations = read_citations(args.strings, args.column)
    venues = read_venues(args.authority)
    matcher = EntryMatcher(Matcher(venues, weights=MODEL.load(args.model).weights))
    is_table = (format_named_by(args.output or "") or JSON_LINES).kind == "csv"
    grade_names = list(dict.fromkeys(name for venue in venues for name in venue.grades))
    tally: Counter[tuple[str, str]] = Counter()

    def result(cited: Cited) -> dict[str, Any]:
        found = matcher.match(cited)
        tally.update([("", _outcome(found)), *found.grades.items()])
        record = _record(cited, found)
        return _flattened(record, grade_names) if is_table else record

    write_records(map(result, citations), args.output)
    say(_summary(tally))


def _record(cited: Cited, found: Match) -> dict[str, Any]:
    return {
        **cited.others,
        "text": cited.text,
        "venue_id": found.venue and found.venue.id,
        "venue_name": found.venue and found.venue.label,
        "score": round(found.score, 3),
        "grades": found.grades,
        "alternatives": [{"venue_id": v.id, "venue_name": v.label} for v in found.alternatives],
    }


def _flattened(record: dict[str, Any], grade_names: list[str]) -> dict[str, Any]:
    grades, alternatives = record.pop("grades"), record.pop("alternatives")
    record |= {name: grades.get(name) for name in grade_names}
    return record | {"alternatives": " | ".join(other["venue_name"] for other in alternatives)}


def _outcome(found: Match) -> str:
    if found.venue:
        return "matched"
    return "ambiguous" if len(found.alternatives) > 1 else "not found"


def _summary(tally: Counter[tuple[str, str]]) -> str:
    counts: dict[str, list[str]] = {}
    for (name, value), count in sorted(tally.items()):
        if not value[0].isdigit():
            counts.setdefault(name, []).append(f"{count:,} {value}")
    lines = (
        f"{name or 'strings'}: {', '.join(values)}"
        for name, values in counts.items()
        if len(values) <= _MOST_GRADES_SHOWN
    )
    return "\n".join(lines) or "no strings to match"
