"""Turn a cell, an attribute or a JSON value into the type that an edition's field has."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from sys import intern
from typing import Any, get_args
from unicodedata import normalize

from venuecrawler.items import Doubt, Paper, Reading, Status
from venuecrawler.names.folding import plain_words
from venuecrawler.switches import SWITCHES

# What XML cannot hold, or a terminal would obey.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)(?:[T ].*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})(?: .*)?")
_ISSN = re.compile(r"\b(\d{4})[-–]?(\d{3}[\dX])\b", re.I)
_WITH_MONTH_NAME = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def text(value: object) -> str:
    if isinstance(value, (list, dict)):
        raise ValueError("text")
    typed = normalize("NFC", str(value))
    return " ".join((typed if typed.isprintable() else _UNPRINTABLE.sub(" ", typed)).split())


def _whole_number(value: object) -> int:
    number = re.fullmatch(r"(\d{1,4})(?:[.,]0+|st|nd|rd|th)?", text(value), re.I)
    if not number or not int(number[1]):
        raise ValueError("a whole number from 1 to 9999")
    return int(number[1])


def _year(value: object) -> int:
    if not re.fullmatch(r"(?:1[89]|2[01])\d\d(?:[.,]0+)?", typed := text(value)):
        raise ValueError("a year of four digits")
    return int(typed[:4])


def _fraction(value: object) -> float:
    with suppress(ValueError):
        typed = text(value).replace(",", ".")
        number = float(typed.rstrip("%")) / (100 if typed.endswith("%") else 1)
        if 0 <= number <= 1:
            return number
    raise ValueError("a number from 0 to 1")


def _boolean(value: object) -> bool:
    word = text(value).lower()
    if word not in SWITCHES:
        raise ValueError("true or false")
    return SWITCHES[word]


def _iso_date(value: object) -> str:
    typed = text(value)
    with suppress(ValueError):
        if parts := _YEAR_FIRST.fullmatch(typed):
            return date(*map(int, parts.groups())).isoformat()
        if parts := _YEAR_LAST.fullmatch(typed):
            day, month = int(parts[1]), int(parts[3])
            if parts[2] != "." and day <= 12:
                day, month = month, day
            # 03/04/2019 is 3 April in most countries and 4 March in the United States.
            if parts[2] == "." or day > 12 or day == month:
                return date(int(parts[4]), month, day).isoformat()
    for pattern in _WITH_MONTH_NAME:
        with suppress(ValueError):
            return datetime.strptime(re.sub(r"[-,. ]+", " ", typed), pattern).date().isoformat()
    raise ValueError("a date that can be read one way only, such as 2019-04-03")


def _country(value: object) -> str:
    typed = text(value)
    if re.fullmatch("[A-Za-z]{2}", typed):
        return typed.upper().replace("UK", "GB")
    from venuecrawler.gazetteer import COUNTRY_NAMES

    if plain_words(typed) not in COUNTRY_NAMES:
        raise ValueError("a country's name or two-letter code, such as BR")
    return COUNTRY_NAMES[plain_words(typed)]


def _status(value: object) -> str:
    if (word := text(value).lower()) not in get_args(Status):
        raise ValueError("found, archived, listed or inferred")
    return word


def decoded(value: object) -> Any:
    """A list or object, whether it stands as such or as JSON text in a cell; otherwise None."""
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
        return None
    return value


def _list(value: object) -> list[Any]:
    if not isinstance(items := decoded(value), list):
        raise ValueError("a JSON list")
    return items


def _object(value: object) -> dict[str, Any]:
    if not isinstance(items := decoded(value), dict):
        raise ValueError("a JSON object")
    return items


def _texts(value: object) -> list[str]:
    return [text(item) for item in _list(value)]


def _issns(value: object) -> list[str]:
    if isinstance(decoded(value), list):
        return _texts(value)
    if not (found := _ISSN.findall(text(value))):
        raise ValueError("one or more ISSNs, such as 1234-5679")
    return ["-".join(halves).upper() for halves in found]


def _series(value: object) -> dict[str, Any]:
    """Facts that this release does not know are kept as they are."""
    stated = ((name, each) for name, each in _object(value).items() if each is not None)
    return {name: _SERIES[name](each) if name in _SERIES else each for name, each in stated}


def _text_by_name(value: object) -> dict[str, str]:
    # One address or quote serves most fields of a record, and is held once.
    return {name: intern(str(item)) for name, item in _object(value).items()}


def _deadlines(value: object) -> dict[str, str]:
    return {kind: CONVERTERS["start_date"](day) for kind, day in _object(value).items() if day}


def _papers(value: object) -> list[Paper]:
    return [
        Paper(title=text(paper.get("title", "")), authors=_texts(paper.get("authors") or []))
        for paper in map(_object, _list(value))
    ]


def _doubts(value: object) -> list[Doubt]:
    try:
        return [
            Doubt(topic=text(d["topic"]), why=text(d["why"]), readings=_readings(d["readings"]))
            for d in map(_object, _list(value))
        ]
    except KeyError:
        raise ValueError("a list of doubts as the crawl writes them") from None


def _readings(value: object) -> list[Reading]:
    return [
        Reading(
            values=_values(each["values"]),
            source=text(each["source"]),
            origin=each["origin"] if each["origin"] in ("home", "catalogue") else "subpage",
            quote=text(each["quote"]),
            probability=_fraction(each["probability"]),
        )
        for each in map(_object, _list(value))
    ]


def _values(value: object) -> dict[str, Any]:
    return {name: CONVERTERS[name](v) for name, v in _object(value).items() if v is not None}


def _remembered(convert: Callable[[object], Any]) -> Callable[[object], Any]:
    """Years, dates and the like recur all through a feed."""
    cached = lru_cache(maxsize=20_000, typed=True)(convert)
    return lambda value: convert(value) if type(value) in (list, dict) else cached(value)


_SERIES: dict[str, Callable[[object], Any]] = {
    **dict.fromkeys(("dblp", "wikidata", "merged_into", "acronym", "title"), text),
    **dict.fromkeys(("ended", "last_year", "first", "last"), _year),
    "former_names": lambda names: list(map(_series, _list(names))),
}
# Each raises ValueError with a phrase that says what it expected.
CONVERTERS: dict[str, Callable[[object], Any]] = {
    "venue_id": _remembered(text),
    "venue": _remembered(text),
    "year": _remembered(_year),
    "status": _remembered(_status),
    "url": text,
    "ordinal": _remembered(_whole_number),
    "acronym": _remembered(text),
    "title": _remembered(text),
    "start_date": _remembered(_iso_date),
    "end_date": _remembered(_iso_date),
    "city": _remembered(text),
    "country": _remembered(_country),
    "issns": _issns,
    "online": _remembered(_boolean),
    "confidence": _remembered(_fraction),
    "inferred": _texts,
    "flags": _texts,
    "evidence": _text_by_name,
    "sources": _text_by_name,
    "cancelled": _remembered(_boolean),
    "postponed": _remembered(_boolean),
    "deadlines": _deadlines,
    "papers": _papers,
    "papers_url": text,
    "series": _series,
    "doubts": _doubts,
}
