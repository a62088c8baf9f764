"""Let the cleaner learn from extracted records, and keep what it learns in the wrappers."""

from dataclasses import replace

from icnde.clean import Cleaner
from icnde.extractors.cells import Entity
from icnde.extractors.learning import Learned
from icnde.extractors.reading import ADDRESSES
from icnde.extractors.template.names import PAGE_TITLE
from icnde.extractors.wrappers.applying import read_pages
from icnde.extractors.wrappers.wrapper import Record, Wrapper

RECORDS_A_SITE = 400


def with_cleaning(sites: list[Learned], keep_whole: bool) -> list[Learned]:
    """All the sites are judged together, since one's values show what is noise in another's.

    With `keep_whole`, a text that holds two facts loses neither, as its parts are columns too.
    """
    sites = list(map(_with_more_records, sites))
    cleaner = Cleaner().fit(
        {"site": each.site.name, **{name: record[name] for name in texts if name in record}}
        for each in sites
        for texts in [_text_fields(each.wrapper)]
        for record in _some_records(each)
    )
    cleaned, unwanted = [], ("from", "through") if keep_whole else ()
    for each in sites:
        learned = cleaner.rules.get(each.site.name, {})
        fields = {
            name: field._replace(
                cleaning=tuple(r for r in learned.get(name, ()) if r.action not in unwanted)
            )
            for name, field in each.wrapper.fields.items()
        }
        cleaned.append(each._replace(wrapper=_faithful(replace(each.wrapper, fields=fields), each)))
    return cleaned


def distinct_fields(site: Learned) -> list[str]:
    """Cleaning can make two columns the same: a value and its part, the title and the heading."""
    fields = site.wrapper.fields
    if not any(field.cleaning for field in fields.values()):
        return list(fields)
    records = [site.wrapper.clean(record) for record in _some_records(site)]
    first_with: dict[tuple[str, ...], str] = {}
    copies = set()
    for name in sorted(fields, key=lambda name: name.startswith(PAGE_TITLE)):
        values = tuple(repr(record.get(name)) for record in records)
        first = first_with.setdefault(values, name)
        if first != name and (fields[name].cleaning or fields[first].cleaning):
            copies.add(name)
    return [name for name in fields if name not in copies]


def _text_fields(wrapper: Wrapper) -> list[str]:
    return [name for name, field in wrapper.fields.items() if field.rules[0].read not in ADDRESSES]


def _with_more_records(site: Learned) -> Learned:
    """Read further pages, from all over the site, until the cleaner has enough records."""
    pages = site.site.pages
    a_page = max(1, sum(map(len, site.known.values())) // len(site.known))
    wanted = RECORDS_A_SITE // a_page - len(site.known)
    unread = [number for number in range(len(pages)) if number not in site.known]
    numbers = unread[:: len(unread) // wanted + 1] if wanted > 0 else []
    outcomes = read_pages(site.wrapper, [pages[number] for number in numbers], None)
    return site._replace(known=site.known | dict(zip(numbers, outcomes, strict=True)))


def _some_records(site: Learned) -> list[Record]:
    outcomes = (site.known[number] for number in sorted(site.known))
    records = [r for outcome in outcomes if not isinstance(outcome, str) for r in outcome]
    return list(filter(site.wrapper.fits, records[:: len(records) // (RECORDS_A_SITE + 1) + 1]))


def _faithful(wrapper: Wrapper, site: Learned) -> Wrapper:
    """A field is not cleaned if that would take its values away from the examples."""
    fields = dict(wrapper.fields)
    for example, record in site.taught:
        before, after = (Entity.from_record(r).fields for r in (record, wrapper.clean(record)))
        for name in example.fields.keys() & before.keys():
            wanted = {"".join(value.split()) for value in example.fields[name]}
            lost = set(before[name]) - set(after.get(name, ()))
            if any("".join(value.split()) in wanted for value in lost):
                fields[name] = fields[name]._replace(cleaning=())
    return replace(wrapper, fields=fields)
