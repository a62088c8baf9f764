"""Say how a venue's history differs from what the file held before."""

from collections.abc import Iterator

from icnde.terminal import counted
from venuecrawler.authority.findings import FOUND_FIELDS, catalogue_links, found_values
from venuecrawler.authority.readers.editions import stored_form
from venuecrawler.history.renames import find_renames
from venuecrawler.history.topics import CORRECTION
from venuecrawler.items import Venue
from venuecrawler.names.years import year_spans


def changes(before: Venue, after: Venue) -> Iterator[str]:
    """Yield what enriching did to a venue, in short phrases."""
    old = {edition.year: stored_form(edition) for edition in before.editions}
    new = {edition.year: edition for edition in after.editions}
    if added := [year for year in new if year and year not in old]:
        yield f"added {counted(len(added), 'edition')}: {year_spans(added)}"
    for year, was in old.items():
        if year not in new:
            yield f"removed {year or 'the home page'}"
        elif (now := stored_form(new[year])) != was:
            names = [n for n in was | now if was.get(n) != now.get(n) and n != "sources"]
            # A file from before records had sources gains them without being changed.
            if names or "sources" in was or CORRECTION in now["sources"].values():
                yield f"changed {', '.join(names) or 'the sources'} of {year or 'the home page'}"
    if None in new and None not in old:
        yield "added the home page"
    yield from _name_changes(before, after)
    links = catalogue_links(before).values()
    yield from (
        f"added id: {link}" for link in catalogue_links(after).values() if link not in links
    )


def _name_changes(before: Venue, after: Venue) -> Iterator[str]:
    old, new = found_values(before), found_values(after)
    for verb, one, other in (("added", new, old), ("removed", old, new)):
        for field, values in one.items():
            unshared = (value for value in values if value not in other.get(field, ()))
            yield from (f"{verb} {FOUND_FIELDS[field]}: {value}" for value in unshared)
    known = find_renames(before.editions)
    for rename in find_renames(after.editions):
        if rename not in known:
            name = ": ".join(filter(None, (rename.new_acronym, rename.new_title)))
            yield f"renamed in {rename.year} to {name}"
