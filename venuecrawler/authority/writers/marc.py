"""MARC 21 authority records in MARCXML: one for a series, each former title and each edition."""

from collections.abc import Iterable, Iterator
from datetime import date

from lxml import etree

from venuecrawler.authority.findings import names_in_use, with_findings
from venuecrawler.authority.names import distinct, name_key
from venuecrawler.authority.readers.pvaf import Element
from venuecrawler.items import Edition, Venue
from venuecrawler.names.folding import words

_NAMESPACE = "http://www.loc.gov/MARC21/slim"
_LEADER = "00000nz  a2200000o  4500"
# Positions 06-39 of field 008: an established heading, with most other codes left unstated.
_FIXED_DATA = "n| a||nnaabn          |{traced} anc     d"
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}

Subfields = Iterable[tuple[str, str | None]]


def to_marcxml(venues: Iterable[Venue], entered: date) -> bytes:
    collection = etree.Element(f"{{{_NAMESPACE}}}collection", nsmap={None: _NAMESPACE})  # type: ignore[dict-item]
    for venue in map(with_findings, venues):
        for record in _records(venue):
            record.add_to(collection, entered)
    return etree.tostring(collection, encoding="UTF-8", xml_declaration=True, pretty_print=True)


class _Record:
    """Meetings have names in X11; periodicals have uniform titles in X30."""

    def __init__(self, number: str, is_periodical: bool) -> None:
        self._number = number
        self._name_tag, self._indicators = ("30", " 0") if is_periodical else ("11", "2 ")
        self._fields: list[tuple[str, str, Subfields]] = [("040", "  ", [("a", "venuecrawler")])]

    def name(self, block: int, *subfields: tuple[str, str | None]) -> None:
        """Block 1 is the heading, 4 a variant of it, and 5 another record's heading."""
        self._fields.append((f"{block}{self._name_tag}", self._indicators, subfields))

    def field(self, tag: str, code: str, value: str, indicators: str = "  ") -> None:
        self._fields.append((tag, indicators, [(code, value)]))

    def add_to(self, collection: Element, entered: date) -> None:
        record = _child(collection, "record", None, type="Authority")
        traced = "a" if any(tag[0] in "45" for tag, _, _ in self._fields) else "n"
        _child(record, "leader", _LEADER)
        _child(record, "controlfield", self._number, tag="001")
        _child(
            record,
            "controlfield",
            f"{entered:%y%m%d}{_FIXED_DATA.format(traced=traced)}",
            tag="008",
        )
        for tag, marks, subfields in sorted(self._fields, key=lambda field: field[0]):
            field = _child(record, "datafield", None, tag=tag, ind1=marks[0], ind2=marks[1])
            for code, value in subfields:
                if value:
                    _child(field, "subfield", value, code=code)


def _child(parent: Element, name: str, text: str | None, /, **attributes: str) -> Element:
    element = etree.SubElement(parent, f"{{{_NAMESPACE}}}{name}", attributes)
    element.text = text
    return element


def _records(venue: Venue) -> Iterator[_Record]:
    heading = (*venue.titles, *venue.acronyms, venue.id)[0]
    yield _series(venue, heading)
    for title in venue.former_titles:
        record = _Record(f"{venue.id}-{'-'.join(words(title))}", venue.is_periodical)
        record.name(1, ("a", title))
        used = (
            n.acronym
            for n in names_in_use(venue.editions)
            if name_key(n.title or "") == name_key(title)
        )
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
