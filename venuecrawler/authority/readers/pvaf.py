"""Read the XML of the Publication Venue Authority File (Pereira, Silva and Esmin, 2014)."""

from collections import defaultdict
from dataclasses import replace
from typing import TypeAlias

from lxml import etree

from icnde.errors import InputError
from venuecrawler.authority.names import guess_type, tidied
from venuecrawler.authority.readers.columns import grade_name
from venuecrawler.authority.readers.editions import stored_editions
from venuecrawler.authority.readers.records import issns_in, type_named
from venuecrawler.items import Venue

Element: TypeAlias = etree._Element

# Every element that `enrich` adds carries source="venuecrawler"; all others are the user's.
SOURCE = "venuecrawler"
TAGS = {
    "issns": "issn",
    "acronyms": "acronym",
    "titles": "title",
    "abbreviations": "title-abrev",
    "former_acronyms": "acronym-formerly",
    "former_titles": "title-formerly",
    "sites": "site",
}
GRADE_TAGS = ("qualis", "impact-factor", "grade-")


def parse(content: bytes, name: str) -> Element:
    # Entities that the file defines are expanded, within libxml2's limits; none is fetched.
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, strip_cdata=False)  # type: ignore[arg-type]
    try:
        return etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name} is not usable XML: {error.msg}") from None


def venue_elements(root: Element) -> list[Element]:
    return list(root.iter("{*}pub-venue"))


def own_texts(element: Element) -> defaultdict[str, list[str]]:
    """The texts of the user's own elements in a record, by tag."""
    texts = defaultdict(list)
    for child in element.iterchildren("{*}*"):
        text = child.text if len(child) == 0 else "".join(map(str, child.itertext()))
        if text and not text.isspace() and child.get("source") != SOURCE:
            texts[child.tag.rpartition("}")[2]].append(" ".join(text.split()))
    return texts


def venue_from(element: Element, name: str) -> Venue:
    where = f"{name}, line {element.sourceline}"
    texts = own_texts(element)
    venue = Venue(
        id=next(iter(texts["idClass"] + texts["id"]), ""),
        acronyms=tuple(texts["acronym"]),
        titles=tuple(texts["title"]),
        former_acronyms=tuple(texts["acronym-formerly"] + texts["merge-of-acronym"]),
        former_titles=tuple(texts["title-formerly"] + texts["merge-of-title"]),
        type=type_named(texts["pub-type"]) or guess_type(texts["title"]),
        sites=tuple(texts["site"]),
        issns=issns_in(texts["issn"]),
        remarks=tuple(texts["name-remark"]),
        abbreviations=tuple(texts["title-abrev"]),
        grades={
            grade_name(tag.removeprefix("grade-")): values[0]
            for tag, values in sorted(texts.items())
            if tag.startswith(GRADE_TAGS)
        },
    )
    try:
        venue = tidied(venue)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    if not venue.id:
        raise InputError(f"{where}: a pub-venue has no id, acronym or title")
    for history in element.iterchildren("{*}history"):
        if history.get("source") == SOURCE:
            stored = [dict(e.items()) for e in history.iterchildren("{*}edition", "{*}home-page")]
            editions = stored_editions(stored, history.get("version"), venue.id, where)
            venue = replace(venue, editions=editions)
    return venue
