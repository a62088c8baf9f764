"""MARC 21 authority records: one for a series, each former title and each edition."""

from collections.abc import Iterable, Iterator
from datetime import date

from pymarc import Field, Indicators, Record, Subfield, record_to_xml

from icnde.errors import InputError
from venuecrawler.authority.findings import catalogue_links, name_periods, with_findings
from venuecrawler.authority.names import distinct
from venuecrawler.history.fate import fate_of, series_of
from venuecrawler.history.topics import CORRECTION
from venuecrawler.items import FACTS, Edition, Venue
from venuecrawler.names.countries import place_name
from venuecrawler.names.folding import words
from venuecrawler.names.links import web_link
from venuecrawler.names.titles import same_title

_LEADER = "00000nz  a2200000o  4500"
# Positions 06-39 of field 008: an established heading, with most other codes left unstated.
_FIXED_DATA = "n| a||nnaabn          |{traced} anc     d"
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}
# The binary form has four digits for a field's length and five for a record's.
_LONGEST_FIELD, _LONGEST_RECORD = 9_999, 99_999
_CATALOGUES = {"dblp": "DBLP", "wikidata": "Wikidata"}

Subfields = tuple[str, str | None]


def to_marc(venues: Iterable[Venue], entered: date, agency: str, as_xml: bool) -> Iterator[bytes]:
    """Yield a MARCXML collection or ISO 2709 records. `agency` is a MARC organization code."""
    drafts = (draft for venue in venues for draft in _records(venue))
    records = (draft.finished(entered, agency) for draft in drafts)
    if not as_xml:
        yield from map(_binary, records)
        return
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n'
    yield b'<collection xmlns="http://www.loc.gov/MARC21/slim">\n'
    yield from (record_to_xml(record) + b"\n" for record in records)
    yield b"</collection>\n"


def _binary(record: Record) -> bytes:
    content: bytes = record.as_marc()
    longest = max(map(len, content[int(content[12:17]) :].split(b"\x1e"))) + 1
    if len(content) > _LONGEST_RECORD or longest > _LONGEST_FIELD:
        raise InputError(f"{record['001'].data} is too long for binary MARC; name a .marcxml file")
    return content


class _Draft:
    """Meetings have names in X11; periodicals have uniform titles in X30."""

    def __init__(self, number: str, is_periodical: bool = False) -> None:
        self._name_tag, self._indicators = ("30", " 0") if is_periodical else ("11", "2 ")
        self._fields = [Field("001", data=number)]

    def name(self, block: int, *subfields: Subfields) -> None:
        """Block 1 is the heading, 4 a variant of it, and 5 another record's heading."""
        self.field(f"{block}{self._name_tag}", *subfields, indicators=self._indicators)

    def field(self, tag: str, *subfields: Subfields, indicators: str = "  ") -> None:
        stated = [Subfield(code, _printable(value)) for code, value in subfields if value]
        self._fields.append(Field(tag, Indicators(*indicators), stated))

    def finished(self, entered: date, agency: str) -> Record:
        traced = "a" if any(field.tag[0] in "45" for field in self._fields) else "n"
        self.field("040", ("a", agency), ("b", "eng"), ("c", agency))
        fixed = Field("008", data=f"{entered:%y%m%d}{_FIXED_DATA.format(traced=traced)}")
        fields = sorted([Field("003", data=agency), fixed, *self._fields], key=lambda f: f.tag)
        return Record(leader=_LEADER, fields=fields, force_utf8=True)


def _printable(text: str) -> str:
    """MARC's separators are control characters."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _records(listed: Venue) -> Iterator[_Draft]:
    venue = with_findings(listed)
    heading = (*venue.titles, *venue.acronyms, venue.id)[0]
    earlier = _earlier_headings(venue, listed, heading)
    yield _series(venue, heading, earlier)
    for title in earlier:
        record = _Draft(f"{venue.id}-{'-'.join(words(title))}", venue.is_periodical)
        record.name(1, ("a", title))
        periods = [each for each in name_periods(venue) if same_title(each.title or "", title)]
        for acronym in distinct(each.acronym for each in periods if each.acronym):
            record.name(4, ("a", acronym))
        record.name(5, ("w", "b"), ("a", heading))
        _cite_names(record, [e for e in venue.editions if e.title and same_title(e.title, title)])
        yield record
    yield from (_edition(edition, heading) for edition in venue.editions if edition.year)


def _earlier_headings(venue: Venue, listed: Venue, heading: str) -> list[str]:
    """The former titles that get a record. A page's spelling of a title is only a variant."""
    headings = list(listed.former_titles)
    for title in venue.former_titles:
        if not any(same_title(title, other) for other in (heading, *headings)):
            headings.append(title)
    return headings


def _series(venue: Venue, heading: str, earlier: list[str]) -> _Draft:
    record = _Draft(venue.id, venue.is_periodical)
    record.name(1, ("a", heading))
    variants = venue.acronyms + venue.titles + venue.abbreviations + venue.former_acronyms
    for variant in distinct(variants + venue.former_titles, besides=[heading, *earlier]):
        record.name(4, ("a", variant))
    for title in earlier:
        record.name(5, ("w", "a"), ("a", title))
    for issn in venue.issns:
        record.field("022", ("a", issn))
    for catalogue, link in catalogue_links(venue).items():
        key = series_of(venue)[catalogue]
        identifier = (key, "wikidata") if catalogue == "wikidata" else (link, "uri")
        record.field("024", ("a", identifier[0]), ("2", identifier[1]), indicators="7 ")
        record.field("670", ("a", _CATALOGUES[catalogue]), ("b", f"({key})"), ("u", link))
    for name, grade in venue.grades.items():
        record.field("667", ("a", f"{name}: {grade}"))
    _cite_names(record, venue.editions)
    for period in name_periods(venue):
        record.field("678", ("a", str(period)))
    if ending := fate_of(venue):
        record.field("678", ("a", ending.sentence))
    for site in venue.sites:
        record.field("856", ("u", site), indicators="4 ")
    return record


def _cite_names(record: _Draft, editions: Iterable[Edition]) -> None:
    """Cite the first source of each form of the name, or else the list itself."""
    cited = {}
    for edition in editions:
        source = edition.sources.get("title") or edition.sources.get("acronym") or edition.url
        name = ": ".join(filter(None, (edition.acronym, edition.title)))
        if source and name not in cited:
            cited[name] = source
            _cite(record, edition, source, name)
    if not cited:
        record.field("670", ("a", "Venue list of the cataloguing agency"))


def _cite(record: _Draft, edition: Edition, source: str, found: str) -> None:
    link = web_link(source)
    host = link.split("/")[2] if link else ""
    if source == CORRECTION:
        what = "Cataloguer's correction"
    elif source == edition.url:
        what = f"{edition.year or 'Journal'} home page, {host}".strip(", ")
    else:
        what = host or "Numbering of the series"
    record.field("670", ("a", what), ("b", found and f"({found})"), ("u", link))


def _edition(edition: Edition, series: str) -> _Draft:
    record = _Draft(f"{edition.venue_id}-{edition.year}")
    place = place_name(edition.city, edition.country)
    qualifiers = _qualifiers(edition, "Online" if edition.online else place)
    record.name(1, ("a", edition.title or series), *qualifiers)
    if edition.acronym:
        record.name(4, ("a", edition.acronym), *qualifiers)
    record.name(5, ("w", "g"), ("a", series))
    if edition.start_date:
        record.field("046", ("s", edition.start_date), ("t", edition.end_date), ("2", "edtf"))
    if edition.cancelled:
        record.field("678", ("a", "This meeting was cancelled"))
    for source, found in _found_by_source(edition).items():
        _cite(record, edition, source, "; ".join(found))
    if link := web_link(edition.url):
        record.field("856", ("u", link), indicators="4 ")
    return record


def _found_by_source(edition: Edition) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {edition.url: []} if edition.url else {}
    for name in FACTS:
        if (value := getattr(edition, name)) and name != "url":
            is_counted = name == "ordinal" and name in edition.inferred
            source = "" if is_counted else edition.sources.get(name) or edition.url or CORRECTION
            shown = {"ordinal": _nth(edition.ordinal), "country": place_name(None, edition.country)}
            found.setdefault(source, []).append(
                name if value is True else shown.get(name, str(value))
            )
    return found


def _qualifiers(edition: Edition, place: str) -> list[Subfields]:
    """`(5th : 2019 : Lisbon, Portugal)`, in subfields n, d and c."""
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
