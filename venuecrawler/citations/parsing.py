"""Take a venue string apart: its subject words, acronyms, marks and punctuation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from venuecrawler.authority.names import name_key
from venuecrawler.citations.index import Index
from venuecrawler.citations.lexicon import (
    MEETINGS,
    NUMBERED,
    PROCEEDINGS,
    SPELLED_OUT,
    Role,
    cleaned,
    read_word,
)
from venuecrawler.citations.vocabulary import ABBREVIATED, Readings
from venuecrawler.names.acronyms import acronym_key, has_acronym_shape
from venuecrawler.names.folding import fold
from venuecrawler.names.folding import words as words_of
from venuecrawler.names.roots import english, singular
from venuecrawler.names.titles import TOKEN
from venuecrawler.names.vocabulary import PERIODICAL_KINDS, SPONSORS, is_sponsor

_CHUNK = re.compile(
    r"[^\W_]+(?:[-/&+@][^\W_]+)*(?: ?\.(?!\.))?|['’´`]\d\d\b|\.{2,}|[,:;()\[\]…–—\"]| [-/] "
)
_JOINT = re.compile(r"[-/&+@]")
_NUMBER = re.compile(r"(\d+(?:st|nd|rd|th)|\d{2,})")
_YEAR_ENDING = re.compile(r"(?<=\D)(?:\d\d){1,2}$")
# In a string that is all capitals, only brackets or a year mark an acronym out.
_SET_OFF = re.compile(r"(?<=\()[A-Z][\w/&-]{2,11}(?=(?:[ '-]*\d+)?\))")
_KINDS = MEETINGS | PERIODICAL_KINDS
_CUT_AFTER = frozenset({"of", "on", "and", "the", "for", "in"})
_CACHED_WORDS = 50_000


@dataclass(eq=False, slots=True)
class Word:
    """A word of a string. `text` is the mark of a mark, and the singular of a subject word."""

    role: Role
    text: str
    term: str = ""
    written: str = ""
    readings: Readings = field(default_factory=dict)
    #: The list's acronyms that the word spells, alone or with its neighbours.
    acronyms: tuple[str, ...] = ()
    #: The set of names that have the word in some reading, as `Index` keeps such sets.
    names: int = 0
    weight: float = 0.0
    in_capitals: bool = False
    is_topic: bool = False
    is_group: bool = False
    is_foreign: bool = False
    #: True where it may be the start of a longer word.
    is_short: bool = False

    @property
    def is_acronym(self) -> bool:
        """Within a phrase, "cloud" is a word and "CLOUD" an acronym."""
        return self.in_capitals or not self.is_topic or singular(self.acronyms[0]) != self.text


class Citation(NamedTuple):
    """The subject words of a string, and what stands around them.

    A phrase runs between commas or marks, and a clause between stronger stops. Each is numbered
    by the position of its first word.
    """

    words: tuple[Word, ...]
    phrases: tuple[int, ...]
    clauses: tuple[int, ...]
    #: The clauses that have a word for a kind of venue.
    naming_clauses: tuple[int, ...]
    #: The positions of the words that a year or number follows.
    dated: tuple[int, ...]
    #: The positions of the words that may be one of the list's acronyms.
    acronyms: tuple[int, ...]
    marks: frozenset[str]
    is_cut: bool
    #: True for a name as a list would give it: no "Proc.", number, date or abbreviation.
    is_plain: bool


_COMMA, _STOP, _ELLIPSIS = Word("comma", ","), Word("stop", ":"), Word("stop", "…")
_YEAR = Word("mark", NUMBERED)
_PUNCTUATION = {",": _COMMA, "…": _ELLIPSIS, ".": _ELLIPSIS}


class Parser:
    """Reads strings against the words and acronyms of one list."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._vocabulary = index.vocabulary
        self._words_of = lru_cache(_CACHED_WORDS)(self._read_chunk)
        self._with_acronym = lru_cache(_CACHED_WORDS)(_with_acronym)
        self._subject = lru_cache(_CACHED_WORDS)(self._read_subject)

    def parse(self, text: str) -> Citation:
        """Return the parts of a string. Those that differ only in year and filler are equal."""
        if text.isupper() and " " in text:
            set_off = set(_SET_OFF.findall(text))
            chunks = [c if c in set_off else c.lower() for c in _CHUNK.findall(cleaned(text))]
        else:
            chunks = _CHUNK.findall(cleaned(text))
        # Where words are abbreviated, the last has often lost its full stop.
        if ". " in text and chunks and chunks[-1].isalpha():
            chunks[-1] += "."
        return self._grouped(list(chain.from_iterable(map(self._words_of, chunks))), "." in text)

    def _grouped(self, found: list[Word], has_stop: bool) -> Citation:
        words: list[Word] = []
        phrases, clauses, naming, dated, marks = [], [], set(), set(), set()
        phrase = clause = 0
        is_cut, is_plain, previous = False, not has_stop, _STOP
        counts, holders = self._vocabulary.counts, self._index.holders
        for word in found:
            role = word.role
            if role == "subject":
                whole = previous.text + word.text
                if previous.role == "subject" and whole in counts:
                    word = words[-1] = self._subject(whole, False, previous.in_capitals, ())
                else:
                    whole = (previous.written or previous.text) + word.written
                    if whole in holders and (previous.role == "subject" or not word.is_group):
                        word = self._with_acronym(word, whole)
                        if previous.role == "subject":
                            words[-1] = self._with_acronym(previous, whole)
                    # As the town in "VLDB Conference Zurich".
                    if previous.text in MEETINGS and not word.is_topic and clause < len(words):
                        phrase = len(words)
                    words.append(word)
                    phrases.append(phrase)
                    clauses.append(clause)
            elif role == "comma":
                phrase = len(words)
            elif role != "filler":
                if role == "mark":
                    marks.add(word.text)
                if role != "mark" or word.text in (NUMBERED, PROCEEDINGS):
                    if previous.role == "subject" and (word is _YEAR or word.text.isdigit()):
                        dated.add(len(words) - 1)
                    if word is _ELLIPSIS and words:
                        is_cut, last = True, words[-1]
                        words[-1] = self._subject(
                            last.written, True, last.in_capitals, last.acronyms
                        )
                    is_plain = is_plain and word is _STOP
                    clause = phrase = len(words)
                    naming.discard(clause)
                else:
                    if previous.role in ("comma", "filler") and clause != len(words):
                        clause = phrase = len(words)
                    if word.text in _KINDS:
                        naming.add(clause)
            previous = word
        if not words:
            words = [self._subject(key, False, True, ()) for key in marks & holders.keys()]
            phrases = clauses = [0] * len(words)
        acronyms = [
            position
            for position, word in enumerate(words)
            if word.acronyms and (word.is_acronym or phrases.count(phrases[position]) == 1)
        ]
        return Citation(
            tuple(words),
            tuple(phrases),
            tuple(clauses),
            tuple(naming),
            tuple(dated),
            tuple(acronyms),
            _one_copy(frozenset(marks)),
            is_cut or previous.text in _CUT_AFTER,
            is_plain,
        )

    def _read_chunk(self, chunk: str) -> tuple[Word, ...]:
        """Return the words of a run of letters and digits that only hyphens or slashes divide."""
        if chunk[0] in "'’´`":
            return (_YEAR,)
        if not chunk[0].isalnum():
            return (_PUNCTUATION.get(chunk[0], _STOP),)
        pieces, whole = _JOINT.split(chunk), "".join(words_of(chunk))
        spellings = [whole, _YEAR_ENDING.sub("", whole) if whole[-1:].isdigit() else ""]
        if "&" in chunk or chunk.isupper():
            spellings += name_key(chunk), acronym_key(whole)
        if pieces[0].lower() in SPONSORS:
            spellings = []
        keys = tuple(filter(self._index.holders.__contains__, spellings))[:1]
        is_cut = chunk.endswith(".")
        found = [word for piece in pieces for word in self._read_piece(piece, is_cut, keys)]
        last = found[-1] if found else _STOP
        ends_sentence = is_cut and last.role == "subject" and not last.is_short
        return (*found, _STOP) if ends_sentence else tuple(found)

    def _read_piece(self, piece: str, is_cut: bool, keys: tuple[str, ...]) -> Iterator[Word]:
        holders = self._index.holders
        is_plain = piece.isalpha()
        in_capitals = has_acronym_shape(piece if is_plain else _NUMBER.sub("", piece))
        for token in TOKEN.findall(fold(piece)):
            runs = [token] if is_plain or token in holders else filter(None, _NUMBER.split(token))
            # "Street" does not hide the acronym REET.
            hidden = () if piece.istitle() and token not in holders else holders
            for run in runs:
                is_whole = in_capitals and piece[0].isupper() and len(run) < 12
                for word in [run] if is_whole else self._vocabulary.repaired(run, hidden):
                    role, text = read_word(word)
                    is_listed = in_capitals and word in holders and word not in SPONSORS
                    if role == "subject" or is_listed:
                        for each in SPELLED_OUT.get(word, (word,)):
                            own = (word,) if word in holders else ()
                            is_spelled = each != word
                            yield self._subject(
                                each, is_cut, in_capitals and not is_spelled, keys or own
                            )
                    else:
                        yield Word(role, text)

    def _read_subject(
        self, word: str, is_cut: bool, in_capitals: bool, keys: tuple[str, ...]
    ) -> Word:
        """`keys` are acronyms that the word is a part of, as `Par` is of `Euro-Par`."""
        vocabulary, term = self._vocabulary, read_word(word)[1]
        acronyms = keys or ((word,) if word in self._index.holders else ())
        is_itself = in_capitals or (acronyms and not is_cut and len(word) < 6)
        readings = {} if is_itself else vocabulary.readings(word, is_cut)
        is_short = ABBREVIATED in readings.values() and vocabulary.is_mostly_a_start(word)
        readings.pop(term, None)
        likeliest = min([term, *readings], key=vocabulary.weight) if is_short else term
        return Word(
            *("subject", singular(word), term, word, readings, acronyms),
            names=self._index.having_any([term, *readings]),
            weight=vocabulary.weight(likeliest),
            in_capitals=in_capitals,
            is_topic=vocabulary.is_topic(likeliest if is_short else term),
            is_group=is_sponsor(word),
            is_foreign=english(word) != singular(word),
            is_short=is_short,
        )


@lru_cache(maxsize=4096)
def _one_copy(marks: frozenset[str]) -> frozenset[str]:
    return marks


def _with_acronym(word: Word, key: str) -> Word:
    """Return the word as a part of an acronym of two words, such as `ECML PKDD`."""
    return replace(word, acronyms=(key,))
