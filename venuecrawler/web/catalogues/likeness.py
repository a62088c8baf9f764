"""Degrees of likeness between two titles, as the choice of a series needs them."""

from collections.abc import Iterable

from venuecrawler.names.folding import words
from venuecrawler.names.titles import Likeness, compare_titles, title_parts
from venuecrawler.names.vocabulary import FILLER, INTEREST_GROUP, INTERNATIONAL, REGIONS

#: Many series share each acronym of this length, so their titles may differ in one word only.
SHORT_ACRONYM = 3


def is_verbatim(one: str, other: str) -> bool:
    """Whether only case, marks and filler words differ."""
    first, second = ([w for w in words(title) if w not in FILLER] for title in (one, other))
    return first == second


def is_restated(one: str, other: str) -> bool:
    """Whether two titles are the same, down to "International" and "Joint" if both are in full."""
    first, second = ((bool(INTERNATIONAL & w), "joint" in w) for w in map(_word_set, (one, other)))
    are_in_full = title_parts(one).kinds and title_parts(other).kinds
    is_same = compare_titles(one, other).likeness >= Likeness.REWORDED
    return is_same and (first == second or not are_in_full)


def is_same_subject(one: str, other: str) -> bool:
    """Whether two titles differ at most in their kind of event, as when a workshop grows up."""
    return compare_titles(one, other).likeness >= Likeness.OTHER_KIND


def is_same_region(one: str, other: str) -> bool:
    """Whether two titles name the same regions, or none."""
    first, second = ({REGIONS[w] for w in words(title) if w in REGIONS} for title in (one, other))
    return first == second


def is_close_title(acronym: str, one: str, other: str) -> bool:
    """Whether two titles with one acronym differ as a series' own names do over the years.

    Namesakes differ in region, or have other words for the same letters of the acronym.
    """
    likeness, shared, ours, theirs = compare_titles(one, other)
    if shared and (_initials(ours) in theirs or _initials(theirs) in ours):  # "AI", spelt out
        return min(len(ours), len(theirs)) == 1
    regions = [{REGIONS[word] for word in side if word in REGIONS} for side in (ours, theirs)]
    most_unshared = 1 if len(acronym) <= SHORT_ACRONYM else len(shared) + 1
    if len(ours + theirs) > most_unshared:
        return False
    swaps_a_word = not set(_initials(ours)).isdisjoint(_initials(theirs))
    return likeness >= Likeness.OVERLAPPING and not swaps_a_word and not all(regions)


def sponsors(titles: Iterable[str]) -> set[str]:
    """The societies that some titles name. An interest group stands for the ACM."""
    named = (sponsor for title in titles for sponsor in title_parts(title).sponsors)
    return {"acm" if INTEREST_GROUP.fullmatch(sponsor) else sponsor for sponsor in named}


def _initials(subject: tuple[str, ...]) -> str:
    return "".join(word[0] for word in subject)


def _word_set(title: str) -> set[str]:
    return set(words(title))
