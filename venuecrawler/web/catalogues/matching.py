"""Decide which of a catalogue's series a venue is. A namesake's history is worse than none."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from venuecrawler.names.acronyms import abbreviates, acronym_key
from venuecrawler.names.folding import words
from venuecrawler.names.roots import singular
from venuecrawler.names.titles import compare_titles, terms, title_parts
from venuecrawler.names.vocabulary import is_sponsor
from venuecrawler.web.catalogues.likeness import (
    SHORT_ACRONYM,
    is_close_title,
    is_restated,
    is_same_region,
    is_same_subject,
    is_verbatim,
    sponsors,
)
from venuecrawler.web.catalogues.model import Entry, Series
from venuecrawler.web.catalogues.naming import Names
from venuecrawler.web.catalogues.volumes import Volume, editions, titles_in

#: An acronym this long that is no title's initials was coined, and is seldom coined twice.
COINED_LENGTH = 5
#: A subject of no more words than this is many series'.
SHORT_SUBJECT = 2
#: More series than this with one acronym or subject leave no hope of telling them apart.
MOST_CANDIDATES = 24


class Proof(IntEnum):
    """What shows that a series is the venue, the weakest first."""

    NONE = 0
    #: The list has no title, and no other series has the acronym.
    ACRONYM_ALONE = 1
    #: The acronym is the same, and the titles are close.
    CLOSE_TITLE = 2
    #: The whole title is the same, and no acronym speaks against it.
    TITLE_ALONE = 3
    #: An edition bore both the acronym and the title.
    AN_EDITION = 4
    #: The series has both.
    BOTH = 5


class Match(NamedTuple):
    series: Series
    proof: Proof
    names: Names
    editions: dict[int, Volume]
    #: All its entries. Side volumes show that a series goes on after its papers move to a journal.
    entries: Sequence[Entry] = ()


class Index:
    """A catalogue's series by their acronyms and subjects."""

    def __init__(self, every: Iterable[Series]) -> None:
        self._by_key: defaultdict[object, list[Series]] = defaultdict(list)
        for series in every:
            names = Names((*series.names.acronyms, series.hint), series.names.titles)
            for key in {*_keys(names), *series.ids.items(), *_inner_acronyms(series)}:
                self._by_key[key].append(series)

    def candidates(self, names: Names) -> list[Series]:
        """The series that share an acronym or a whole subject with a venue."""
        groups = (self._by_key.get(key, []) for key in _keys(names))
        return list({s: s for group in groups if len(group) <= MOST_CANDIDATES for s in group})

    def with_ids(self, ids: Iterable[tuple[str, str]]) -> list[Series]:
        """The series that have any of some ids, each a catalogue's name and a key."""
        return list({series: series for pair in ids for series in self._by_key.get(pair, ())})


def as_stated(venue: Names, stated: dict[Series, list[Entry]]) -> Match | None:
    """The series whose id the list gives, if a name agrees: a workshop may link to its host's."""
    for series, entries in stated.items():
        own = series.names
        has_acronym = venue.keys & {*own.keys, acronym_key(series.hint)}
        if has_acronym or _any_pair(is_same_subject, venue.titles, own.titles):
            return match_of(series, Proof.BOTH, venue, entries)
    return None


def match_of(series: Series, proof: Proof, venue: Names, entries: Sequence[Entry]) -> Match:
    """A series with its editions, which may go by its own names or the venue's."""
    own = series.names
    # A series that shares only a title may have workshops under the venue's acronym.
    acronyms = () if proof is Proof.TITLE_ALONE else venue.acronyms
    names = Names(own.acronyms + acronyms, own.titles + venue.telling_titles)
    return Match(series, proof, names, editions(entries, names) if proof else {}, entries)


def choose(venue: Names, candidates: dict[Series, list[Entry]]) -> Match | None:
    """The one series with the best proof. Two that are as good are as bad as none."""
    matches = [judge(venue, series, entries) for series, entries in candidates.items()]
    best = max((match.proof for match in matches), default=Proof.NONE)
    tied = [match for match in matches if match.proof == best]
    if len(tied) > 1:
        tied = [m for m in tied if _any_pair(is_verbatim, venue.titles, m.series.names.titles)]
    return tied[0] if best and len(tied) == 1 else None


def judge(venue: Names, series: Series, entries: Sequence[Entry]) -> Match:
    """How well a series' own names, and its editions' names, agree with a venue's."""
    own = series.names
    named = Names((*own.acronyms, *_inner_acronyms(series)), own.titles)
    proof = _proof(venue, own, named, series.hint)
    # Unless its own names settle it, sponsors and all, those of its editions have a say.
    if proof < Proof.BOTH or sponsors(venue.titles) - sponsors(own.titles):
        volumes = editions(entries, own).values()
        acronyms = (*named.acronyms, *(each.acronym for each in volumes if each.acronym))
        titles = dict.fromkeys([*own.titles, *(t for each in volumes for t in titles_in(each))])
        proof = _proof(venue, own, Names(acronyms, tuple(titles)), series.hint)
    return match_of(series, proof, venue, entries)


def is_same_series(one: Series, other: Series) -> bool:
    """Whether two catalogues' series are one: by their ids if they link, else by their titles."""
    if shared := one.ids.keys() & other.ids.keys():
        return all(one.ids[name] == other.ids[name] for name in shared)
    return _any_pair(is_same_subject, one.names.titles, other.names.titles)


def _proof(venue: Names, own: Names, borne: Names, hint: str) -> Proof:
    """`own` has the series' names, and `borne` those of its editions too."""
    titles, shared = venue.telling_titles, venue.keys & borne.keys
    ours, theirs = sponsors(venue.titles), sponsors(borne.titles)
    if ours and theirs and not ours & theirs:
        return Proof.NONE
    is_short = all(len(key) <= SHORT_ACRONYM for key in shared)
    if titles and is_short and not _any_pair(is_same_region, titles, own.titles):
        return Proof.NONE
    if not titles:
        is_its_title = venue.titles and any(len(key) >= COINED_LENGTH for key in shared)
        return Proof.CLOSE_TITLE if is_its_title else Proof.ACRONYM_ALONE if shared else Proof.NONE
    # An old acronym may live on in the series' id, and a society's name may serve as one.
    title_words = {word for title in own.titles for word in words(title)}
    if shared or venue.keys & {acronym_key(hint), *title_words}:
        if _any_pair(is_same_subject, titles, own.titles):
            return Proof.BOTH if shared else Proof.CLOSE_TITLE
        if shared and _any_pair(is_same_subject, titles, borne.titles):
            return Proof.AN_EDITION
    if shared:
        is_close = _any_pair(partial(is_close_title, max(shared, key=len)), titles, borne.titles)
        is_coined = any(_is_coined(key, titles, own.telling_titles) for key in shared)
        return Proof.CLOSE_TITLE if is_close or is_coined else Proof.NONE
    return Proof.TITLE_ALONE if _title_suffices(venue, own, borne.keys) else Proof.NONE


def _is_coined(key: str, titles: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether an acronym is a name of its own, and the titles that go with it do not disagree."""
    if not theirs:
        return is_sponsor(key) or any(singular(key) in title_parts(t).subject for t in titles)
    is_initials = any(abbreviates(key.upper(), title) for title in (*titles, *theirs))
    share_a_word = any(compare_titles(one, other).shared for one in titles for other in theirs)
    return len(key) >= COINED_LENGTH and not is_initials and share_a_word


def _title_suffices(venue: Names, own: Names, keys: set[str]) -> bool:
    """A short title is many series', so it must be the very same and meet no other acronym."""
    is_opposed = venue.keys and keys
    is_akin = any(ours in theirs or theirs in ours for ours in venue.keys for theirs in keys)
    for title in venue.telling_titles:
        length = len(title_parts(title).subject)
        for other in own.titles:
            if is_verbatim(title, other) and (
                is_akin or not is_opposed or length > SHORT_SUBJECT + 1
            ):
                return True
            if is_restated(title, other) and not is_opposed and length > SHORT_SUBJECT:
                return True
    return False


def _any_pair(test: Callable[[str, str], bool], ours: Iterable[str], theirs: Sequence[str]) -> bool:
    return any(test(one, other) for one in ours for other in theirs)


def _keys(names: Names) -> list[object]:
    subjects = (frozenset(terms(" ".join(words(title)))) for title in names.titles)
    return list(filter(None, [*map(acronym_key, names.acronyms), *subjects]))


def _inner_acronyms(series: Series) -> list[str]:
    """The name in a title such as "ACM SIGUCCS Annual Conference", which says nothing else."""
    subjects = (title_parts(title).subject for title in series.names.titles if not series.acronyms)
    return [subject[0] for subject in subjects if len(subject) == 1]
