"""Exports with a tagged field on each line: RIS, Web of Science, MEDLINE, EndNote and RefWorks."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from venuecrawler.citations.entry import Entry
from venuecrawler.citations.readers.records import from_fields


class Dialect(NamedTuple):
    """`start` finds the first line of a record, and `line` splits a line into tag and value."""

    start: re.Pattern[str]
    line: re.Pattern[str]
    #: The tags of each field, the usual one first.
    tags: Mapping[str, str]


def _dialect(start: str, line: str, **tags: str) -> Dialect:
    return Dialect(re.compile(f"^(?={start})", re.M), re.compile(line), tags)


WEB_OF_SCIENCE = _dialect(
    *(r"PT [A-Z]\s*\n[A-Z][A-Z\d] ", r"([A-Z][A-Z\d])(?: (.*)|$)"),
    entry_type="PT",
    key="UT",
    title="TI",
    year="PY EY",
    series="SE",
    number="IS",
    issn="SN EI",
    venue="CT SO",
    source_title="SO",
    meeting="CT",
)
_DIALECTS = (
    _dialect(
        *(r" *TY {1,2}[-–] ", r" *([A-Z][A-Z\d]) {1,2}[-–](?: (.*)|$)"),
        entry_type="TY",
        key="ID",
        title="TI T1",
        year="PY Y1 DA",
        series="T3",
        number="IS",
        issn="SN",
        venue="T2 JF JO BT JA J2 J1 C3",
    ),
    WEB_OF_SCIENCE,
    _dialect(
        *(r"PMID- \d", r"([A-Z]{2,4}) {0,2}- (.*)"),
        entry_type="PT",
        key="PMID",
        title="TI",
        year="DP",
        number="IP",
        issn="IS",
        venue="JT TA BTI",
    ),
    _dialect(
        *(r"%0 \w", r"%(\S)(?: (.*)|$)"),
        entry_type="0",
        key="F",
        title="T",
        year="D",
        number="N",
        issn="@",
        venue="J B S",
        series="S",
    ),
    _dialect(
        *(r"RT [A-Z][a-z]+[\w ,]*\n[A-Z][A-Z\d] ", r"([A-Z][A-Z\d])(?: (.*)|$)"),
        entry_type="RT",
        key="ID",
        title="T1",
        year="YR",
        number="IS",
        issn="SN",
        venue="JF T2 JO",
        series="T3",
    ),
)


def dialect_of(text: str) -> Dialect | None:
    """Return the dialect whose first record comes first in the text, if there is one."""
    found = [(start.start(), d) for d in _DIALECTS if (start := d.start.search(text, 0, 20_000))]
    return min(found, key=lambda pair: pair[0])[1] if found else None


def read_entries(text: str, dialect: Dialect) -> Iterator[Entry]:
    """Yield the entry of each record. A line with no tag continues the one before."""
    for record in dialect.start.split(text)[1:]:
        lines: list[list[str]] = []
        for line in record.split("\n"):
            if tagged := dialect.line.match(line):
                lines.append([tagged[1], tagged[2] or ""])
            elif lines:
                lines[-1].append(line)
        yield entry_of([(tag, " ".join(" ".join(value).split())) for tag, *value in lines], dialect)


def entry_of(lines: list[tuple[str, str]], dialect: Dialect) -> Entry:
    """Return the entry of one record's tags and values."""
    first = {tag: value for tag, value in reversed(lines) if value}
    fields = {
        name: next(filter(None, map(first.get, tags.split())), "")
        for name, tags in dialect.tags.items()
    }
    issn_tags = dialect.tags["issn"].split()
    fields["issn"] = " ".join(value for tag, value in lines if value and tag in issn_tags)
    return from_fields(fields, fields["venue"], "meeting" if fields.get("meeting") else None)
