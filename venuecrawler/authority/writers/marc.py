"""MARC 21 authority records: one for a series, each former title and each edition."""

from collections.abc import Iterable, Iterator
from datetime import date

from pymarc import Field, Indicators, Record, Subfield, record_to_xml

from venuecrawler.authority.findings import with_findings
from venuecrawler.authority.names import distinct
from venuecrawler.history.renames import names_in_use
from venuecrawler.items import Edition, Venue
from venuecrawler.names.folding import words
from venuecrawler.names.titles import same_title

_LEADER = "00000nz  a2200000o  4500"
# Positions 06-39 of field 008: an established heading, with most other codes left unstated.
_FIXED_DATA = "n| a||nnaabn          |{traced} anc     d"
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def to_marcxml(venues: Iterable[Venue], entered: date) -> Iterator[bytes]:
    """Yield a MARCXML collection, one record to a line."""
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n'
    yield b'<collection xmlns="http://www.loc.gov/MARC21/slim">\n'
    for venue in map(with_findings, venues):
        yield from (record_to_xml(each.finished(entered)) + b"\n" for each in _records(venue))
    yield b"</collection>\n"


class _Record:
    """Meetings have names in X11; periodicals have uniform titles in X30."""

    def __init__(self, number: str, is_periodical: bool) -> None:
        self._name_tag, self._indicators = ("30", " 0") if is_periodical else ("11", "2 ")
        self._fields = [Field("001", data=number)]
        self.field("040", "a", "venuecrawler")

    def name(self, block: int, *subfields: tuple[str, str]) -> None:
        """Block 1 is the heading, 4 a variant of it, and 5 another record's heading."""
        parts = [Subfield(*part) for part in subfields]
        self._fields.append(Field(f"{block}{self._name_tag}", Indicators(*self._indicators), parts))

    def field(self, tag: str, code: str, value: str, indicators: str = "  ") -> None:
        self._fields.append(Field(tag, Indicators(*indicators), [Subfield(code, value)]))

    def finished(self, entered: date) -> Record:
        traced = "a" if any(field.tag[0] in "45" for field in self._fields) else "n"
        fixed = Field("008", data=f"{entered:%y%m%d}{_FIXED_DATA.format(traced=traced)}")
        return Record(leader=_LEADER, fields=sorted([fixed, *self._fields], key=lambda f: f.tag))


def _records(venue: Venue) -> Iterator[_Record]:
    heading = (*venue.titles, *venue.acronyms, venue.id)[0]
    yield _series(venue, heading)
    for title in venue.former_titles:
        record = _Record(f"{venue.id}-{'-'.join(words(title))}", venue.is_periodical)
        record.name(1, ("a", title))
        used = (n.acronym for n in names_in_use(venue.editions) if same_title(n.title or "", title))
        for acronym in distinct(filter(None, used)):
            record.name(4, ("a", acronym))
        record.name(5, ("w", "b"), ("a", heading))
        yield record
    yield from (_edition(edition, heading) for edition in venue.editions if edition.year)


def _series(venue: Venue, heading: str) -> _Record:
    record = _Record(venue.id, venue.is_periodical)
    record.name(1, ("a", heading))
    variants = venue.acronyms + venue.titles + venue.abbreviations + venue.former_acronyms
    for variant in distinct(variants, besides=[heading]):
        record.name(4, ("a", variant))
    for title in venue.former_titles:
        record.name(5, ("w", "a"), ("a", title))
    for issn in venue.issns:
        record.field("022", "a", issn)
    for name, grade in venue.grades.items():
        record.field("667", "a", f"{name}: {grade}")
    for use in names_in_use(venue.editions):
        name = ": ".join(filter(None, (use.acronym, use.title)))
        record.field("678", "a", f"{name} ({use.first} to {use.last})")
    for site in venue.sites:
        record.field("856", "u", site, "4 ")
    return record


def _edition(edition: Edition, series: str) -> _Record:
    record = _Record(f"{edition.venue_id}-{edition.year}", is_periodical=False)
    qualifiers = _qualifiers(edition)
    record.name(1, ("a", edition.title or series), *qualifiers)
    if edition.acronym:
        record.name(4, ("a", edition.acronym), *qualifiers)
    record.name(5, ("w", "g"), ("a", series))
    if edition.url:
        record.field("856", "u", edition.url, "4 ")
    return record


def _qualifiers(edition: Edition) -> list[tuple[str, str]]:
    """`(5th : 2019 : Lisbon, PT)`, in subfields n, d and c."""
    place = "Online" if edition.online else ", ".join(filter(None, (edition.city, edition.country)))
    parts = {"n": _nth(edition.ordinal), "d": str(edition.year), "c": place}
    stated = [(code, text) for code, text in parts.items() if text]
    return [
        (code, f"{'(' * (n == 1)}{text}{')' if n == len(stated) else ' :'}")
        for n, (code, text) in enumerate(stated, 1)
    ]


def _nth(number: int | None) -> str:
    if not number:
        return ""
    return f"{number}{'th' if 10 < number % 100 < 14 else _ENDINGS.get(number % 10, 'th')}"
