"""What a later run found that the earlier one had not."""

from collections.abc import Iterator, Mapping

from venuecrawler.items import FACTS, Edition


def describe_changes(before: Mapping[int, Edition], after: Mapping[int, Edition]) -> Iterator[str]:
    for year, edition in after.items():
        name = f"{edition.venue.partition(': ')[0]} {edition.year or ''}".strip()
        if year not in before:
            yield f"{name}: new, {edition.url}"
            continue
        for fact in FACTS:
            old, new = getattr(before[year], fact), getattr(edition, fact)
            if old != new:
                yield f"{name}: {fact} {old} -> {new}"
