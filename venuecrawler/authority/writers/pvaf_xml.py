"""PVAF XML: the user's own document, with marked elements added to each record."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from lxml import etree

from venuecrawler.authority.findings import catalogue_links, found_values
from venuecrawler.authority.readers.editions import HISTORY_VERSION
from venuecrawler.authority.readers.pvaf import SOURCE, TAGS, Element
from venuecrawler.authority.readers.source import AuthorityFile
from venuecrawler.authority.writers.history import history_of
from venuecrawler.history.fate import fate_of, series_of
from venuecrawler.items import Venue

_INDENT = "   "
_HISTORY_TAGS = {"names_in_use": "name-in-use", "renames": "rename", "editions": "edition"}


def to_xml(file: AuthorityFile, venues: Mapping[str, Venue]) -> bytes:
    """Return the file's document, changed in place. `venues` are its venues, enriched, by id."""
    if isinstance(file.form, etree._Element):
        root = file.form
        records = [(e.original, e.venue.id) for e in file.entries if e.venue]
    else:
        root = etree.Element("publication-venues")
        records = [(_new_record(root, venue), venue.id) for venue in venues.values()]
        etree.indent(root, _INDENT)
    for record, venue_id in records:
        if isinstance(record, etree._Element):
            _replace_additions(record, venues[venue_id])
    tree = root.getroottree()
    # lxml gives no value for `standalone` where the document had no declaration.
    is_declared = getattr(tree.docinfo, "standalone", None) is not None
    return etree.tostring(tree, encoding="UTF-8", xml_declaration=is_declared) + b"\n"


def _new_record(root: Element, venue: Venue) -> Element:
    record = etree.SubElement(root, "pub-venue")
    texts = [("id", str(len(root) - 1)), ("idClass", venue.id)]
    texts += [(tag, text) for field, tag in TAGS.items() for text in getattr(venue, field)]
    texts += [("name-remark", text) for text in venue.remarks if fate_of(venue)]
    texts += [("pub-type", venue.type[0].upper())]
    texts += [(_grade_tag(name), grade) for name, grade in venue.grades.items()]
    for tag, text in texts:
        etree.SubElement(record, tag).text = text
    return record


def _grade_tag(name: str) -> str:
    tag = "qualis-estrato" if name == "qualis" else name.replace("_", "-")
    return tag if tag.startswith(("qualis", "impact-factor")) else f"grade-{tag}"


def _replace_additions(record: Element, venue: Venue) -> None:
    """The white space before the record's end tag stays there, so that a rerun changes nothing."""
    if not (venue.editions or fate_of(venue)) and record.find(f"*[@source='{SOURCE}']") is None:
        return
    closing = record[-1].tail
    for child in record.findall(f"*[@source='{SOURCE}']"):
        record.remove(child)
    margin = record.text if record.text and record.text.isspace() else ""
    step = margin.removeprefix(closing or "") if "\n" in margin else ""
    namespace = record.tag.removesuffix("pub-venue")
    for addition in _additions(venue, namespace, margin, step):
        if not (record[-1].tail or "").strip():
            record[-1].tail = margin
        record.append(addition)
    if not (record[-1].tail or "").strip():
        record[-1].tail = closing


def _additions(venue: Venue, namespace: str, margin: str, step: str) -> Iterator[Element]:
    for field, values in found_values(venue).items():
        for value in values:
            element = etree.Element(namespace + TAGS[field], source=SOURCE)
            element.text = value
            yield element
    for catalogue, link in catalogue_links(venue).items():
        element = etree.Element(namespace + catalogue, source=SOURCE, url=link)
        element.text = series_of(venue)[catalogue]
        yield element
    if ending := fate_of(venue):
        stated = {name: value for name, value in ending._asdict().items() if value}
        element = etree.Element(namespace + "fate", {"source": SOURCE, **_attributes(stated)})
        element.text = str(ending)
        yield element
    if not venue.editions:
        return
    history = etree.Element(namespace + "history", source=SOURCE, version=str(HISTORY_VERSION))
    history.text = margin + step
    for part, items in history_of(venue).items():
        for item in items:
            tag = "home-page" if part == "editions" and "year" not in item else _HISTORY_TAGS[part]
            etree.SubElement(history, namespace + tag, _attributes(item)).tail = margin + step
    history[-1].tail = margin
    yield history


def _attributes(item: Mapping[str, Any]) -> dict[str, str]:
    """Attributes, not elements: a reader that collects every `title` below a record sees none."""
    return {
        name.replace("_", "-"): value if isinstance(value, str) else json.dumps(value)
        for name, value in item.items()
    }
