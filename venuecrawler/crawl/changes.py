"""What a later run found that the earlier one had not."""

from collections.abc import Iterator, Mapping

from venuecrawler.items import FACTS, Edition


def describe_changes(before: Mapping[int, Edition], after: Mapping[int, Edition]) -> Iterator[str]:
    """Yield a line for each edition that is new or withdrawn, and for each fact that differs."""
    for year in sorted({*before, *after}):
        edition = after.get(year) or before[year]
        name = f"{edition.venue.partition(': ')[0]} {edition.year or ''}".strip()
        if year not in before or year not in after:
            yield f"{name}: {'new' if year in after else 'withdrawn'}, {edition.url}"
            continue
        was = before[year]
        for fact in FACTS:
            if (old := getattr(was, fact)) != (new := getattr(edition, fact)):
                yield f"{name}: {fact} {old} -> {new}"
        for kind, day in was.deadlines.items():
            if (moved := edition.deadlines.get(kind)) != day:
                yield f"{name}: {kind} deadline {day} -> {moved}"
    for detail in ("papers", "deadlines"):
        old, new = (sum(len(getattr(e, detail)) for e in each.values()) for each in (before, after))
        if old != new:
            yield f"{edition.venue.partition(': ')[0]}: {detail} {old:,} -> {new:,}"
