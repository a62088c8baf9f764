"""Make a venue of one row or JSON object of a list."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from icnde.errors import InputError
from venuecrawler.authority.names import MAX_NAME_LENGTH, guess_type, name_key, tidied
from venuecrawler.authority.readers import columns, fields
from venuecrawler.authority.readers.editions import stored_editions
from venuecrawler.items import Venue, VenueType
from venuecrawler.names.acronyms import is_acronym
from venuecrawler.switches import SWITCHES

_TYPE_WORDS: dict[VenueType, str] = {
    "conference": "c conference conferencia symposium congress event evento "
    "conferenceandproceedings 会议 推荐国际学术会议",
    "workshop": "w workshop",
    "journal": "j journal periodico revista bookseries tradejournal 期刊 推荐国际学术刊物",
    "magazine": "m magazine",
}
_TYPES = {word: kind for kind, words in _TYPE_WORDS.items() for word in words.split()}
_ISSN = re.compile(r"\b(\d{4})[-–]?(\d{3}[\dX])\b", re.I)
_DBLP_PAGE = re.compile(r"(?:^|dblp[\w.-]+/(?:db|streams)/)((?:conf|journals)/[\w-]+)")
_ACRONYM_FIRST = re.compile(r"(.{1,20}?)(?::| [-–—]) (.+)")
_ACRONYM_LAST = re.compile(r"(.+) \(([A-Z][^\s()]*[A-Z][^\s()]*)\)")
_WHOLE_NUMBER_WITH_POINT = re.compile(r"^(\d+)\.0$")
_PLACEHOLDERS = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "null", "none"}


def venue_from(record: Mapping[str, Any], where: str) -> Venue | None:
    """None for a record that names no venue."""
    if "confidence" in record and record.keys() >= {"venue_id", "year", "status"}:
        raise InputError(f"{where} is an edition from a crawl, where a list of venues is expected")
    roles = columns.roles(tuple(record))

    def values(role: str) -> tuple[str, ...]:
        if role not in roles:
            return ()
        return tuple([text for heading in roles[role] for text in _texts(record[heading])])

    acronyms, titles, issns = values("acronyms"), values("titles"), issns_in(values("issns"))
    if not acronyms and not titles:
        return None
    if "acronyms" not in roles and not issns:
        acronyms, first_title = split_name(titles[0])
        titles = first_title + titles[1:]
    venue = Venue(
        id=_WHOLE_NUMBER_WITH_POINT.sub(r"\1", next(iter(values("id")), "")),
        acronyms=acronyms,
        titles=titles,
        former_acronyms=values("former_acronyms"),
        former_titles=values("former_titles"),
        type=type_named(values("type")) or guess_type(titles, bool(issns) and not acronyms),
        sites=tuple(site for site in values("sites") if not _DBLP_PAGE.search(site)),
        dblp=_dblp_keys(values("dblp"), values("sites")),
        issns=issns,
        abbreviations=values("abbreviations"),
        grades=_grades(record, roles),
        remarks=values("remarks"),
    )
    try:
        venue = tidied(venue)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    if version := record.get("history_version"):
        stored = fields.decoded(record.get("editions"))
        return replace(venue, editions=stored_editions(stored, version, venue.id, where))
    return venue


def record_of(venue: Venue) -> dict[str, Any]:
    """What `venue_from` reads back as the same venue, editions aside."""
    return {
        "id": venue.id,
        "acronyms": venue.acronyms,
        "titles": venue.titles,
        "former_acronyms": venue.former_acronyms,
        "former_titles": venue.former_titles,
        "type": venue.type,
        "sites": venue.sites,
        "issns": venue.issns,
        "abbreviations": venue.abbreviations,
        "grades": venue.grades,
        "dblp": venue.dblp,
        "name_remarks": venue.remarks,
    }


def split_name(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The acronym and the title of `ICFP: Title` or `Title (ICFP)`; either may be absent."""
    if len(text) > MAX_NAME_LENGTH:
        return (), (text,)
    if (parts := _ACRONYM_FIRST.fullmatch(text)) and is_acronym(parts[1]):
        return (parts[1].strip(),), (parts[2],)
    if parts := _ACRONYM_LAST.fullmatch(text):
        return (parts[2],), (parts[1],)
    return ((text.rstrip(":"),), ()) if is_acronym(text) else ((), (text,))


def type_named(names: Iterable[str]) -> VenueType | None:
    return next(filter(None, (_TYPES.get(name_key(name)) for name in names)), None)


def issns_in(texts: Iterable[str]) -> tuple[str, ...]:
    halves = (found for text in texts for found in _ISSN.findall(text))
    return tuple(dict.fromkeys("-".join(pair).upper() for pair in halves))


def _dblp_keys(keys: Iterable[str], sites: Iterable[str]) -> tuple[str, ...]:
    """Return the series of DBLP's addresses and keys. A bare key is a conference's."""
    whole = [key if "/" in key else f"conf/{key}" for key in keys if key.lower() not in SWITCHES]
    return tuple(found[1] for found in map(_DBLP_PAGE.search, [*whole, *sites]) if found)


def _texts(value: object) -> list[str]:
    """The values in a JSON list, or in a cell that separates them with `|`."""
    if isinstance(value, str) and value.startswith("["):
        value = items if isinstance(items := fields.decoded(value), list) else value
    parts = value if isinstance(value, list | tuple) else str(value).split("|")
    return [text for part in parts if (text := fields.text(str(part))).lower() not in _PLACEHOLDERS]


def _grades(record: Mapping[str, Any], roles: Mapping[str, list[str]]) -> dict[str, str]:
    stated = {heading: record[heading] for heading in roles.get("grade", ())}
    for heading in roles.get("grades", ()):
        if isinstance(grades := fields.decoded(record[heading]), dict):
            stated |= grades
    texts = {columns.grade_name(name): "|".join(_texts(value)) for name, value in stated.items()}
    return {name: text for name, text in sorted(texts.items()) if text}
