"""How well the sponsors and the kind of venue in a string agree with those of a listed name."""

from venuecrawler.citations.lexicon import MEETINGS, PERIODICALS
from venuecrawler.items import VenueType
from venuecrawler.names.vocabulary import SPONSORS

# The mark of a string that has an edition number or a year such as '97, as periodicals do not.
NUMBERED = "numbered"

_OTHER_KIND = 0.6
_OTHER_PERIODICAL_WORD = 0.88
_OTHER_SPONSOR = 0.79
_LONE_SPONSOR = 0.91
_SATELLITE = 0.65
_SMALLER = 0.81
_LARGER = 0.86
_OTHER_MEETING_WORD = 0.97
_UNSTATED_KIND = 0.96
_ANY_DIFFERENCE = 0.995
_UNLISTED_SPONSOR = 0.97

_TELL_NO_NAMES_APART = frozenset({"proceedings", NUMBERED})
_WORKSHOPS = frozenset({"workshop", "workshops"})
OF_MEETINGS = MEETINGS | {"proceedings", NUMBERED}
_OF_PERIODICALS = PERIODICALS | {"international", "proceedings"}


def agreement(typed: frozenset[str], listed: frozenset[str], kind: VenueType) -> float:
    """1 where nothing differs, and less for each difference."""
    factor = _ANY_DIFFERENCE ** len((typed ^ listed) - _TELL_NO_NAMES_APART)
    has_sponsor, lists_sponsor = not typed.isdisjoint(SPONSORS), not listed.isdisjoint(SPONSORS)
    if has_sponsor and lists_sponsor and SPONSORS.isdisjoint(typed & listed):
        factor *= _OTHER_SPONSOR
    if kind in ("journal", "magazine"):
        lone = _LONE_SPONSOR if has_sponsor != lists_sponsor else 1
        return factor * lone * _as_periodical(typed, listed)
    unlisted = _UNLISTED_SPONSOR if has_sponsor and not lists_sponsor else 1
    return factor * unlisted * _as_meeting(typed, listed, kind)


def _as_periodical(typed: frozenset[str], listed: frozenset[str]) -> float:
    if (typed - listed) & OF_MEETINGS and not typed & PERIODICALS:
        return _OTHER_KIND
    return _OTHER_PERIODICAL_WORD ** len((typed ^ listed) & _OF_PERIODICALS)


def _as_meeting(typed: frozenset[str], listed: frozenset[str], kind: VenueType) -> float:
    if (typed - listed) & PERIODICALS:
        return _OTHER_KIND
    if not typed & MEETINGS:
        return 1 if typed & OF_MEETINGS else _UNSTATED_KIND
    # "CVPR Workshops" are not CVPR, and do not have its grade.
    if typed & _WORKSHOPS and kind != "workshop" and not listed & _WORKSHOPS:
        return _SATELLITE if "workshops" in typed or len(typed & MEETINGS) > 1 else _SMALLER
    # Nor are they one workshop on that subject, or the one that the conference grew from.
    is_of_a_conference = "conference" in typed or kind != "workshop"
    if "workshops" in typed and is_of_a_conference and listed & MEETINGS == {"workshop"}:
        return _SATELLITE
    if typed & listed & MEETINGS:
        return 1
    if kind == "workshop" and not typed & _WORKSHOPS:
        return _LARGER
    return _OTHER_MEETING_WORD if listed & MEETINGS else 1
