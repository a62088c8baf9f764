"""The other venues of the list that may claim a page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from venuecrawler.classify.names import Names, acronym_keys, listed_names
from venuecrawler.classify.profile import Profile
from venuecrawler.items import Venue
from venuecrawler.names.folding import fold
from venuecrawler.names.titles import Likeness, terms

#: A list that gives one name to more venues than this cannot settle a claim to it.
MAX_RIVALS = 20


class Rivals:
    """A list's meetings, by acronym and by subject."""

    def __init__(self, venues: Sequence[Venue] = ()) -> None:
        self._venues = venues

    def for_page(self, profile: Profile, venue: Venue) -> list[Names]:
        """Return the names of the other venues whose acronym or subject a page calls its own."""
        reading, ours = profile.reading, listed_names(venue)
        keys = _keys(filter(None, [reading.acronym]), filter(None, [reading.title]))
        others = {other.id: other for key in keys for other in self._by_key.get(key, ())}
        others.pop(venue.id, None)
        names = [listed_names(others[key]) for key in sorted(others)[:MAX_RIVALS]]
        return [theirs for theirs in names if not _is_listed_twice(ours, theirs)]

    @cached_property
    def _by_key(self) -> dict[object, list[Venue]]:
        by_key = defaultdict(list)
        for venue in (venue for venue in self._venues if not venue.is_periodical):
            names = venue.acronyms + venue.former_acronyms, venue.titles + venue.former_titles
            for key in _keys(*names):
                by_key[key].append(venue)
        return by_key


def _keys(acronyms: Iterable[str], titles: Iterable[str]) -> set[object]:
    subjects = (frozenset(terms(fold(title))) for title in titles)
    return {*(key for each in acronyms for key in acronym_keys(each)), *filter(None, subjects)}


def _is_listed_twice(ours: Names, theirs: Names) -> bool:
    """Whether two rows are one venue: their acronyms agree, and so do their subjects."""
    closest = ours.compare(theirs.spelt_out)
    shares_acronym = not ours.keys.isdisjoint(theirs.keys)
    if not closest:
        return shares_acronym and not (ours.spelt_out or theirs.spelt_out)
    if shares_acronym:
        return closest.likeness >= Likeness.EXTENDED
    return not (ours.keys and theirs.keys) and closest.likeness is Likeness.SAME
