"""Whether two labels under one id are one venue."""

from venuecrawler.names.titles import Likeness, compare_titles


def is_same_venue(one: str, other: str) -> bool:
    """Whether one `ACRONYM: Title` is an edit of the other, and not another list's venue."""
    first, second = one.casefold().split(": ", 1), other.casefold().split(": ", 1)
    if not (one and other) or not set(first).isdisjoint(second):
        return True
    acronyms_differ = len(first) == len(second) == 2
    least = Likeness.REWORDED if acronyms_differ else Likeness.OVERLAPPING
    return compare_titles(first[-1], second[-1]).likeness >= least
