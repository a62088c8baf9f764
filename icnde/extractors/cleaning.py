"""Let the cleaner learn from extracted records, and keep what it learns in the wrappers."""

from collections.abc import Mapping
from dataclasses import replace

from icnde.clean import Cleaner
from icnde.extractors.cells import Entity
from icnde.extractors.examples.records import Examples
from icnde.extractors.template.names import PAGE_TITLE
from icnde.extractors.wrappers.wrapper import Record, Table, Wrapper

RECORDS_A_SITE = 400


def with_cleaning(tables: list[Table], examples: Examples | None) -> list[Table]:
    """All the sites are judged together, since one's values show what is noise in another's."""
    cleaner = Cleaner().fit(
        {"site": site.name, **record} for site, _, records in tables for record in _spread(records)
    )
    cleaned = []
    for table in tables:
        learned = cleaner.rules.get(table.site.name, {})
        fields = {
            name: field._replace(cleaning=tuple(learned.get(name, ())))
            for name, field in table.wrapper.fields.items()
        }
        wrapper = replace(table.wrapper, fields=fields)
        if examples:
            wrapper = _faithful_to(examples.on_pages_of(table.site), wrapper, table)
        cleaned.append(table._replace(wrapper=wrapper))
    return cleaned


def distinct_fields(table: Table) -> list[str]:
    """Cleaning can make two columns the same: a value and its part, the title and the heading."""
    fields = table.wrapper.fields
    records = [table.wrapper.clean(record) for record in _spread(table.records)]
    first_with: dict[tuple[str, ...], str] = {}
    copies = set()
    for name in sorted(fields, key=lambda name: name.startswith(PAGE_TITLE)):
        values = tuple(repr(record.get(name)) for record in records)
        first = first_with.setdefault(values, name)
        if first != name and (fields[name].cleaning or fields[first].cleaning):
            copies.add(name)
    return [name for name in fields if name not in copies]


def _spread(records: list[Record]) -> list[Record]:
    return records[:: len(records) // RECORDS_A_SITE + 1]


def _faithful_to(examples: Mapping[str, Entity], wrapper: Wrapper, table: Table) -> Wrapper:
    """A field is not cleaned if that would take its values away from the examples."""
    fields = dict(wrapper.fields)
    for page, record in zip(table.site.pages, table.records, strict=True):
        if example := examples.get(page.name):
            before, after = (Entity.from_record(r).fields for r in (record, wrapper.clean(record)))
            for name in example.fields.keys() & before.keys():
                if set(example.fields[name]) & (set(before[name]) - set(after[name])):
                    fields[name] = fields[name]._replace(cleaning=())
    return replace(wrapper, fields=fields)
