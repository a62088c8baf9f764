"""Acronyms and titles as lists write them, with their notes: `Title (was Old Title, OT)`."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import replace
from unicodedata import normalize

from icnde.errors import InputError
from venuecrawler.items import Venue, VenueType
from venuecrawler.names.acronyms import abbreviates, has_acronym_shape, is_acronym
from venuecrawler.names.folding import words
from venuecrawler.names.titles import title_parts
from venuecrawler.names.vocabulary import PERIODICAL_KINDS

MAX_NAME_LENGTH = 1000

_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_BRACKETED = re.compile(r" ?\(((?:[^()]|\([^()]*\))*)\)")
_FORMERLY = re.compile(
    r"(?:\band )?\b(?:(?:was|previously|formerly|antig[oa]|anteriormente)"
    r"(?:\b|(?=(?-i:[A-Z][a-z])))[ .:]*)+(?:(?:known as|called|named|the) )*",
    re.I,
)
_WHEN = re.compile(
    r",? ?\b(?:(?:changed|renamed)(?: in)?|until|pre|prior to|before|in)[ -]\d{4}\b.*"
    r"|;.*|, that .*",
    re.I,
)
_NAME_UNTIL = re.compile(r"\b(?:until|prior to|before) \d{4}$", re.I)
_REMARK = re.compile(
    r"^(?:now|part of|no longer|includ)|\b(?:merge[dr]|joined|combined|discontinued|\d{4})\b", re.I
)
_NOT_A_NAME = re.compile(r"^(?:joint|part|merged|listed|an?) |\.\.\.", re.I)
_MEETING = re.compile(r"confer[eê]nc|s[iy]mp[oó]si|congres|meeting|workshop|colloqui", re.I)


def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case, accents and punctuation."""
    name = name.replace("&", " and ")
    if name.isascii():
        return name.encode().translate(None, _MARKS).lower().decode()
    return "".join(words(name))


def distinct(names: Iterable[str], besides: Iterable[str] = ()) -> tuple[str, ...]:
    """The first spelling of each name, leaving out those in `besides`."""
    seen = {"", *map(name_key, besides)}
    kept = []
    for name in names:
        if (key := name_key(name)) not in seen:
            seen.add(key)
            kept.append(name)
    return tuple(kept)


def tidied(venue: Venue) -> Venue:
    """The venue with notes turned into former names, no name twice, and an id if it had none."""
    acronyms, titles, former = [], [], []
    remarks = list(venue.remarks)
    for name in venue.acronyms:
        bare, was, _ = _without_notes(name, remarks)
        acronyms.append(bare)
        former += was
    for name in venue.titles:
        bare, was, bracketed = _without_notes(name, remarks, venue.acronyms)
        titles.append(bare)
        former += was
        acronyms += bracketed
    former_acronyms = [*venue.former_acronyms, *filter(is_acronym, former)]
    former_titles = [*venue.former_titles, *(name for name in former if not is_acronym(name))]
    own_acronyms, own_titles = distinct(acronyms), distinct(titles)
    return replace(
        venue,
        id=venue.id or _id_from_names(own_acronyms, own_titles),
        acronyms=own_acronyms,
        titles=own_titles,
        former_acronyms=distinct(former_acronyms, besides=acronyms),
        former_titles=distinct(former_titles, besides=titles),
        remarks=distinct(remarks),
    )


def guess_type(titles: Iterable[str], only_issn: bool = False) -> VenueType:
    """The type of a venue whose list states none. `only_issn`: it has an ISSN and no acronym."""
    title = _BRACKETED.sub("", next(iter(titles), "")[:MAX_NAME_LENGTH])
    # Not every event word: many a journal is called a forum or a seminar.
    if meeting := _MEETING.search(title):
        return "workshop" if meeting[0].lower() == "workshop" else "conference"
    kinds = title_parts(title).kinds
    if "magazine" in kinds:
        return "magazine"
    return "journal" if only_issn or kinds & PERIODICAL_KINDS else "conference"


def _without_notes(
    name: str, remarks: list[str], acronyms: Iterable[str] = ()
) -> tuple[str, list[str], list[str]]:
    """The name itself, the former names in its notes, and its acronym if that is in brackets.

    The notes that are cut out are added to `remarks`.
    """
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"the name {name[:40]!r}... is over {MAX_NAME_LENGTH} characters long")
    name = normalize("NFC", " ".join(name.split()))
    if "(" not in name:
        return name, [], []
    former: list[str] = []
    bracketed: list[str] = []

    def take(note: re.Match[str]) -> str:
        text = note[1].strip()
        if _FORMERLY.search(text) or _NAME_UNTIL.search(text):
            former.extend(_former_names(text))
        elif _is_own_acronym(text, acronyms, is_last=note.end() == len(name)):
            bracketed.append(text)
            return ""
        elif not _REMARK.search(text):
            return note[0]
        remarks.append(text)
        return ""

    return _BRACKETED.sub(take, name).strip() or name, former, bracketed


def _is_own_acronym(text: str, acronyms: Iterable[str], is_last: bool) -> bool:
    return is_last and name_key(text) in map(name_key, acronyms)


def _former_names(note: str) -> list[str]:
    clauses = _FORMERLY.split(note)
    names = []
    for clause in clauses[1:] or clauses:
        if not _NOT_A_NAME.search(clause):
            names += _split_acronyms(_WHEN.sub("", clause).strip(" ,.'\"‘’“”"))
    return [name for name in names if title_parts(name).subject]


def _split_acronyms(clause: str) -> list[str]:
    """`IPPS and SPDP`, `Formal Methods Europe FME` and `ICSM, Conference on ...` hold two names."""
    parts = re.split(r",? and |, ", clause, flags=re.I)
    if all(is_acronym(part) and has_acronym_shape(part) for part in parts):
        return parts
    first, _, rest = clause.partition(" ")
    if first.endswith((",", ":")) and _abbreviates(first[:-1], rest):
        return [first[:-1], rest]
    rest, _, last = clause.rpartition(" ")
    if _abbreviates(last.strip("()"), rest):
        return [last.strip("()"), rest.rstrip(",:")]
    return [clause]


def _abbreviates(acronym: str, title: str) -> bool:
    # In a list typed in capitals, only the initials tell an acronym from a last word.
    is_marked_out = not title.isupper() or abbreviates(acronym, title)
    return " " in title and has_acronym_shape(acronym) and is_marked_out


def _id_from_names(acronyms: tuple[str, ...], titles: tuple[str, ...]) -> str:
    """An id that does not depend on the row's place in the list or on the other rows."""
    stem = "-".join(words((acronyms + titles + ("",))[0])[:4])
    if not titles:
        return stem
    return f"{stem}-{hashlib.sha256(name_key(titles[0]).encode()).hexdigest()[:6]}"
