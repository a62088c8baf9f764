"""The names of a list's venues, arranged so that the few near a string are found at once."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from venuecrawler.authority.names import name_key
from venuecrawler.citations.abbreviations import Abbreviations
from venuecrawler.citations.borrowing import serial_titles
from venuecrawler.citations.lexicon import MEETINGS, SPELLED_OUT, cleaned, read_word
from venuecrawler.citations.sides import side_part
from venuecrawler.citations.vocabulary import Vocabulary
from venuecrawler.items import Venue
from venuecrawler.names.acronyms import acronym_key
from venuecrawler.names.folding import fold, words
from venuecrawler.names.roots import english, singular
from venuecrawler.names.titles import TOKEN
from venuecrawler.names.vocabulary import PERIODICAL_KINDS, SPONSORS, is_sponsor

SECOND = "not its first title"
FORMER = "a former name"
WITHOUT_NOTE = "a title less its note"
SHORTENED = "a title less its subtitle"
PART_OF_ACRONYM = "one half of a joint acronym"

_SUBTITLE = re.compile(r": | [-–—] |\. (?=\w+ \w)")
_NOTE = re.compile(r" ?\([^()]*\)")
_WORKSHOPS_ENDING = re.compile(r"(?<=...)(?:w|wkshps|workshops)$")
_TOP_GRADE = re.compile(r"A(?:\*|1|\+\+|类)|Q1")
_MOST_NEAR, _MOST_ALIKE = 3, 8
# The key of the set of names that may be a periodical's.
_PERIODICAL = -1


@dataclass(eq=False, slots=True)
class Style:
    """All but the subject of a title. `kind` is "" where neither list nor title states one."""

    marks: frozenset[str]
    kind: str
    part: str | None
    fame: int


@dataclass(eq=False, slots=True)
class Name:
    """One title of the venue at position `venue` of the list."""

    venue: int
    #: The subject terms in order, each with its weight.
    terms: dict[str, float]
    #: The subject words as written.
    words: tuple[str, ...]
    style: Style
    #: The feature for a name that is not the venue's first title in full, or "".
    standing: str
    is_foreign: bool


class Index:
    """Looks names up by exact spelling, by acronym and by shared words."""

    def __init__(self, venues: Sequence[Venue], background: Mapping[str, int]) -> None:
        self.venues = venues
        self.fames = list(map(_fame, venues))
        titles = [
            (number, title, standing, _words_of(title))
            for number, venue in enumerate(venues)
            for title, standing in _titles(venue).items()
        ]
        own_words = {
            (number, singular(word)) for number, *_, (subject, _) in titles for word in subject
        }
        self.vocabulary = Vocabulary(Counter(word for _, word in own_words), background)
        self._style = cache(Style)
        self._weight = cache(self.vocabulary.weight)
        self.names_of: list[list[Name]] = [[] for _ in venues]
        #: Sponsors that may also be a venue, such as `sigplan`. For a periodical they are terms.
        self.groups_of: list[frozenset[str]] = [frozenset()] * len(venues)
        self.spelled: dict[str, list[Name]] = {}
        #: Periodicals such as the "Journal of the ACM", by their marks.
        self.without_subject: dict[frozenset[str], list[Name]] = {}
        journals = []
        for number, title, standing, (subject, marks) in titles:
            name = self._name(number, title, standing, subject, marks)
            self.names_of[number].append(name)
            self.spelled.setdefault(name_key(title), []).append(name)
            if name.style.kind in ("periodical", ""):
                journals.append((title, name))
            if not subject and len(marks) > 1 and venues[number].is_periodical:
                self.without_subject.setdefault(marks, []).append(name)
        self.abbreviations = Abbreviations(journals)
        self.acronyms_of = [
            _acronym_keys(venue, names[0].style.part)
            for venue, names in zip(venues, self.names_of, strict=True)
        ]
        self.holders: dict[str, list[int]] = {}
        for number, venue in enumerate(venues):
            for key in self.acronyms_of[number]:
                self.holders.setdefault(key, []).append(number)
            for key in map(name_key, venue.abbreviations):
                self.spelled.setdefault(key, []).append(self.names_of[number][0])
        self.spelled.pop("", None)
        # A set of names is an integer with a bit for each; the best known have the highest.
        self._all = [name for names in reversed(self.names_of) for name in names]
        self._all.sort(key=lambda name: (self.fames[name.venue], not name.standing))
        self._places: dict[str | int, list[int]] = {}
        for place, name in enumerate(self._all):
            self._places.setdefault(len(name.terms), []).append(place)
            for term in name.terms:
                self._places.setdefault(term, []).append(place)
            if name.style.kind in ("periodical", "") or name.style.marks & PERIODICAL_KINDS:
                self._places.setdefault(_PERIODICAL, []).append(place)
        self._having = cache(self._bits)

    def having_any(self, terms: Iterable[str]) -> int:
        """Return the set of names that have one of the terms."""
        names = 0
        for term in filter(self._places.__contains__, terms):
            names |= self._having(term)
        return names

    def nearest(self, sets: Collection[int], is_cut: bool, is_periodical: bool) -> list[Name]:
        """Return the few names that are in most of the sets and have the fewest other words."""
        at_least: list[int] = []
        for names in sets:
            carried = names = names & self._having(_PERIODICAL) if is_periodical else names
            for count, earlier in enumerate(at_least):
                at_least[count], carried = earlier | carried, earlier & names
            if carried:
                at_least.append(carried)
        most = len(at_least)
        found: list[Name] = []
        for fewer, missing in _TIERS_IF_CUT if is_cut else _TIERS:
            shared = most - fewer
            if shared < 1 or (missing or 0) > shared:
                continue
            names = at_least[shared - 1]
            if missing is not None:
                names &= self._having(shared + missing)
            if names and fewer:
                names &= ~at_least[shared]
            most_found = _MOST_ALIKE if fewer == 0 and not missing else _MOST_NEAR
            while names and len(found) < most_found:
                place = names.bit_length() - 1
                found.append(self._all[place])
                names ^= 1 << place
            if found and missing == 0 and not is_cut and (fewer or shared == len(sets)):
                break
        return found

    def _bits(self, key: str | int) -> int:
        bits = bytearray(len(self._all) // 8 + 1)
        for place in self._places.get(key, ()):
            bits[place >> 3] |= 1 << (place & 7)
        return int.from_bytes(bits, "little")

    def _name(
        self, number: int, title: str, standing: str, subject: list[str], marks: frozenset[str]
    ) -> Name:
        venue = self.venues[number]
        joined: list[str] = []
        for word in subject:
            if (
                joined
                and (whole := singular(joined[-1]) + singular(word)) in self.vocabulary.counts
            ):
                joined[-1] = whole
            else:
                joined.append(word)
        is_periodical = venue.is_periodical or name_key(title) in serial_titles()
        groups = frozenset(() if is_periodical else filter(is_sponsor, joined))
        if groups:
            self.groups_of[number] |= groups
        terms = [read_word(word)[1] for word in joined if word not in groups]
        if is_periodical:
            style = self._style(marks, "periodical", None, self.fames[number])
        else:
            is_stated = venue.acronyms or not MEETINGS.isdisjoint(marks)
            style = self._style(
                marks, venue.type if is_stated else "", side_part(title), self.fames[number]
            )
        weights = {term: self._weight(term) for term in terms}
        is_foreign = any(english(word) != singular(word) for word in joined)
        return Name(number, weights, tuple(joined), style, standing, is_foreign)


# The order in which names are tried: how many fewer words they share than the name that shares
# most, and how many of their own words the string lacks.
_TIERS = ((0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (3, 0), (1, 1), (4, 0), (0, 3), (0, 4))
_TIERS_IF_CUT = ((0, 0), (0, None), (1, 0), (1, None))


def _fame(venue: Venue) -> int:
    """Return 3 for a venue with a top grade, 2 for another A, 1 for any grade, and else 0."""
    grades = venue.grades.values()
    if any(map(_TOP_GRADE.fullmatch, grades)):
        return 3
    return 2 if any(grade[0] == "A" and len(grade) < 3 for grade in grades) else min(len(grades), 1)


def _titles(venue: Venue) -> dict[str, str]:
    """Return each title with its standing, and without its note or subtitle."""
    titles = dict.fromkeys(venue.titles, SECOND) | dict.fromkeys(venue.titles[:1], "")
    titles |= dict.fromkeys(venue.former_titles, FORMER)
    for title in list(titles):
        bare = _NOTE.sub("", title)
        main, *subtitle = _SUBTITLE.split(bare, maxsplit=1)
        is_main_an_acronym = subtitle and " " not in main and main.isupper()
        titles.setdefault(bare, titles[title] or WITHOUT_NOTE)
        if " " in (part := subtitle[0] if is_main_an_acronym else main):
            titles.setdefault(part, SHORTENED)
    # A short title, such as "PLoS ONE", looks like an acronym.
    return titles or {venue.label if venue.is_periodical else "": ""}


def _words_of(title: str) -> tuple[list[str], frozenset[str]]:
    """Return a title's subject words and its marks."""
    subject: list[str] = []
    marks = []
    for word in TOKEN.findall(fold(cleaned(title))):
        role, text = read_word(word)
        if role == "subject":
            subject += SPELLED_OUT.get(word, (word,))
        elif role == "mark":
            marks.append(text)
    return subject, frozenset(marks)


def _acronym_keys(venue: Venue, part: str | None) -> dict[str, str]:
    """Return each spelling of each acronym, with its standing."""
    keys: dict[str, str] = {}
    for key, standing in _spellings(venue):
        keys.setdefault(key, standing)
        # "CVPRW" is also cited as "CVPR Workshops".
        if part and (host := _WORKSHOPS_ENDING.sub("", key)) != key:
            keys.setdefault(host, PART_OF_ACRONYM)
    keys.pop("", None)
    return keys


def _spellings(venue: Venue) -> Iterator[tuple[str, str]]:
    for standing, acronyms in (("", venue.acronyms), (FORMER, venue.former_acronyms)):
        for acronym in acronyms:
            yield name_key(acronym), standing
            yield "".join(words(acronym)), standing
            # "IEEE VR" is cited as "VR", but "USENIX ATC" as "USENIX".
            if acronym.partition(" ")[0] not in venue.acronyms or " " not in acronym:
                yield acronym_key(acronym), standing
    for acronym in venue.acronyms:
        if len(halves := re.split("[/+]", acronym)) == 2:
            yield name_key(halves[1] + halves[0]), ""
            yield from (
                (name_key(half), PART_OF_ACRONYM) for half in halves if half.lower() not in SPONSORS
            )
