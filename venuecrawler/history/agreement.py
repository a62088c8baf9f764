"""Tell whether two sources' statements on one topic can both be true."""

from typing import Any

from venuecrawler.history.topics import Statement, values
from venuecrawler.names.folding import words

#: The topics on which a catalogue may contradict a page. Names vary too much in print.
COMPARED = ("ordinal", "dates", "place")


def agree(one: Statement, other: Statement) -> bool:
    """Return whether the statements differ at most in how much they say."""
    first, second = values(one), values(other)
    if "start_date" in first and "start_date" in second:
        # One source often counts the days of the workshops in, and the other does not.
        return _covers(first, second) or _covers(second, first)
    return all(
        _same_city(first[name], second[name]) if name == "city" else first[name] == second[name]
        for name in first.keys() & second.keys()
    )


def _covers(outer: dict[str, Any], inner: dict[str, Any]) -> bool:
    outer_end, inner_end = (d.get("end_date") or d["start_date"] for d in (outer, inner))
    return bool(outer["start_date"] <= inner["start_date"] and inner_end <= outer_end)


def _same_city(one: str, other: str) -> bool:
    shorter, longer = sorted((set(words(one)), set(words(other))), key=len)
    if shorter <= longer:
        return True
    from venuecrawler.gazetteer import same_town

    return same_town(one, other)
