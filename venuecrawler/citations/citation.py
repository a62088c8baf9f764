"""Take a venue string apart: its subject words, acronyms, sponsors and kind of venue."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from venuecrawler.authority.names import name_key
from venuecrawler.citations.index import Index
from venuecrawler.citations.lexicon import (
    BOILERPLATE,
    MEETINGS,
    PERIODICALS,
    Role,
    read_word,
)
from venuecrawler.citations.marks import NUMBERED
from venuecrawler.citations.vocabulary import SAME_ROOT, Readings
from venuecrawler.extract.ordinals import find_ordinals
from venuecrawler.names.folding import words
from venuecrawler.names.vocabulary import SPONSORS

_SPACED_ENTITY = re.compile(r"& ?(#?\w+) ?;")
# The apostrophe of "int'l" is often spaced out or garbled, and "inter" is no subject here.
_INTL = re.compile(
    r"(?=[in])\b(int|nat)(?:(?:ern)?â?[^a-z0-9]{1,5}l\b|er\.?(?= conf| symp| work))", re.I
)
_GARBLED = re.compile(r"[âã](?= ?[?€©])", re.I)
_BOILERPLATE = re.compile(rf"\b(?:{'|'.join(BOILERPLATE)})", re.I)
# "Conference on X and Workshops" is the conference, where "X Workshops" is not.
_WITH_WORKSHOPS = re.compile(r" (?<!conferences )(?:&|and) (?:its )?workshops\b(?! on)", re.I)
# Volumes that, like its workshops, do not have the conference's grade.
_SIDE_TRACK = re.compile(r"^(?:findings|extended abstracts) of (?=the )", re.I)
_ACRONYM = r"[A-Z][a-z-]*[A-Z][\w/&-]{0,15}"
_ACRONYM_FIRST = re.compile(rf"({_ACRONYM})(?::| [-–—]) ")
_ACRONYM_LAST = re.compile(rf" (?:[-–—] ({_ACRONYM})|\(({_ACRONYM})\))$")
_CHUNK = re.compile(
    r"[^\W_]+(?:[-/&+][^\W_]+)*(?: ?\.(?!\.))?|['’]\d\d\b|\.{2,}|[,:;()\[\]…–—\"]| [-/] "
)
_NUMBER = re.compile(r"(\d+(?:st|nd|rd|th)|\d{2,})")
_YEAR_ENDING = re.compile(r"(?:\d\d){1,2}$")
_CACHED_WORDS = 50_000
_JOINTS = ("comma", "link", "filler")
_KINDS = MEETINGS | PERIODICALS


@dataclass(eq=False, slots=True)
class Word:
    """`acronyms` are the file's acronyms that the word spells, alone or with its neighbours."""

    role: Role
    text: str
    readings: Readings
    acronyms: tuple[str, ...] = ()
    is_capitalised: bool = False
    is_topic: bool = False
    weight: float = 0.0


class Citation(NamedTuple):
    """The subject words of a string, and what stands around them.

    `clauses` and `phrases` number each word's stretch between stops, and between commas.
    `naming_clauses` hold a word such as "workshop". `is_reference` tells an entry of a
    bibliography, where places, dates and paper titles stray in, from a plain name.
    """

    words: tuple[Word, ...]
    clauses: tuple[int, ...]
    phrases: tuple[int, ...]
    naming_clauses: tuple[int, ...]
    marks: frozenset[str]
    acronyms: tuple[str, ...]
    is_cut_short: bool
    is_reference: bool


_COMMA, _STOP, _ELLIPSIS = Word("comma", ",", {}), Word("stop", ":", {}), Word("stop", "…", {})
_ORDINAL = Word("opener", NUMBERED, {})
_PUNCTUATION = {",": _COMMA, "…": _ELLIPSIS, ".": _ELLIPSIS}


class CitationReader:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._vocabulary = index.vocabulary
        self._words_of = lru_cache(_CACHED_WORDS)(self._read_chunk)
        self._subject = lru_cache(_CACHED_WORDS)(self._read_subject)

    def read(self, text: str) -> Citation:
        # In a string that is all capitals, they say nothing.
        chunks = _CHUNK.findall(_cleaned(text.lower() if text.isupper() else text))
        found = list(chain.from_iterable(map(self._words_of, chunks)))
        subjects, clauses, phrases, naming = self._grouped(found)
        last = next((w for w in reversed(found) if w is not _COMMA and w is not _STOP), _STOP)
        return Citation(
            tuple(subjects),
            tuple(clauses),
            tuple(phrases),
            tuple(naming),
            marks=frozenset([word.text for word in found if word.role in ("mark", "opener")]),
            acronyms=tuple([key for word in subjects for key in word.acronyms]),
            is_cut_short=last is _ELLIPSIS or last.role == "link",
            is_reference="." in text
            or any(w.role in ("opener", "detail") or w is _ELLIPSIS for w in found),
        )

    def _grouped(self, found: list[Word]) -> tuple[list[Word], list[int], list[int], set[int]]:
        """A clause or phrase is numbered by the position of its first subject word."""
        subjects: list[Word] = []
        clauses, phrases, naming = [], [], set()
        clause = phrase = 0
        previous = "stop"
        for word in found:
            role = word.role
            if role == "subject":
                if previous == "subject" and (whole := self._joined(subjects[-1], word)):
                    subjects[-1] = whole
                else:
                    subjects.append(word)
                    clauses.append(clause)
                    phrases.append(phrase)
            elif role == "comma":
                phrase = len(subjects)
            elif role in ("stop", "opener", "detail") or (role == "mark" and previous in _JOINTS):
                clause = phrase = len(subjects)
                naming.discard(clause)
            if role == "mark" and word.text in _KINDS:
                naming.add(clause)
            previous = role
        return subjects, clauses, phrases, naming

    def _joined(self, first: Word, second: Word) -> Word | None:
        """One word for two, as `data bases` and `ECML PKDD` may be."""
        whole = first.text + second.text
        if whole in self._vocabulary.venue_counts or whole in self._index.holders:
            return self._subject(whole, False, first.is_capitalised, "")
        return None

    def _read_chunk(self, chunk: str) -> tuple[Word, ...]:
        """The words of a run of letters and digits that only hyphens or slashes divide."""
        if chunk[0] in "'’":
            return (_ORDINAL,)
        typed = words(chunk)
        parts = [word for part in typed for word in self._separated(part, chunk.istitle())]
        if not parts:
            return (_PUNCTUATION.get(chunk[0], _STOP),)
        is_capitalised = sum(map(str.isupper, chunk)) > len(typed)
        key = name_key(chunk) if len(typed) > 1 else typed[0]
        if key not in self._index.holders:
            key = _YEAR_ENDING.sub("", key)
        is_cut = chunk.endswith(".")
        found = [w for part in parts for w in self._read_word(part, is_cut, is_capitalised, key)]
        ends_sentence = is_cut and self._is_whole(parts[-1], found[-1])
        return (*found, _STOP) if ends_sentence else tuple(found)

    def _is_whole(self, typed: str, word: Word) -> bool:
        """Whether a subject word is likelier to be itself than the start of a longer one."""
        is_commonest_reading = word.weight >= self._vocabulary.weight(word.text)
        return word.role == "subject" and (
            is_commonest_reading or len(typed) > 7 or typed[-1] == "s"
        )

    def _separated(self, word: str, is_titled: bool) -> list[str]:
        holders = self._index.holders
        if word in self._vocabulary.venue_counts and word.isalpha():
            return [word]
        runs = [word] if word in holders else filter(None, _NUMBER.split(word))
        # "Street" does not hide the acronym REET.
        hidden = () if is_titled and word not in holders else holders
        return [part for run in runs for part in self._vocabulary.repaired(run, hidden)]

    def _read_word(self, word: str, is_cut: bool, is_capitalised: bool, key: str) -> Iterator[Word]:
        role, text = read_word(word)
        is_acronym = is_capitalised and word in self._index.holders and word not in SPONSORS
        if not is_acronym and not self._vocabulary.is_topic(text) and _is_ordinal(word):
            yield _ORDINAL if len(word) > 2 or not word.isalpha() else Word("filler", word, {})
        elif role == "subject" or is_acronym:
            for term in self._vocabulary.phrases.get(word, (word,)):
                yield self._subject(term, is_cut, is_capitalised, key)
        else:
            yield Word(role, text, {})

    def _read_subject(self, word: str, is_cut: bool, is_capitalised: bool, key: str) -> Word:
        """`key` is that of the whole chunk, which may be an acronym such as `Euro-Par`."""
        vocabulary, text = self._vocabulary, read_word(word)[1]
        acronyms = tuple(filter(self._index.holders.__contains__, sorted({word, key})))
        is_topic = vocabulary.is_topic(text)
        is_itself = (acronyms or is_capitalised) and not is_cut and not is_topic
        readings = {text: 1.0} if is_itself else vocabulary.readings(word, is_cut)
        weight = min(vocabulary.weight(t) for t, sure in readings.items() if sure > SAME_ROOT)
        if is_cut and not is_capitalised and weight < vocabulary.weight(text):
            acronyms = ()
        return Word("subject", text, readings, acronyms, is_capitalised, is_topic, weight)


def acronym_first(text: str) -> str:
    """`ACR: Title`, `Title - ACR` and `Title (ACR)` are one name, `ACR Title`, and not two."""
    if found := _ACRONYM_FIRST.match(text):
        return f"{found[1]} {text[found.end() :]}"
    if found := _ACRONYM_LAST.search(text):
        return f"{found[1] or found[2]} {text[: found.start()]}"
    return text


def _is_ordinal(word: str) -> bool:
    # Roman numerals are recognised in capitals.
    return bool(find_ordinals(word.upper(), 0, len(word)))


def _cleaned(text: str) -> str:
    if "&" in text:
        text = html.unescape(_SPACED_ENTITY.sub(r"&\1;", text))
    if not text.isascii():
        text = _GARBLED.sub("", text)
    if "orkshops" in text:
        text = _WITH_WORKSHOPS.sub("", text)
    text = _SIDE_TRACK.sub("Workshops ", text)
    text = _BOILERPLATE.sub(":", _INTL.sub(lambda found: found[1] + "l", text))
    # Where words are abbreviated, the last has often lost its full stop.
    return text + "." if ". " in text and text[-1].isalpha() else text
