"""The publications of a Lattes curriculum, and EndNote's XML."""

from collections.abc import Iterator

from icnde.errors import InputError
from venuecrawler.authority.readers.pvaf import Element, parse
from venuecrawler.citations.entry import Entry
from venuecrawler.citations.readers.records import from_fields

# Each kind of publication: its type, and the attributes with its venue, title and year.
_LATTES = {
    "TRABALHO-EM-EVENTOS": "inproceedings NOME-DO-EVENTO TITULO-DO-TRABALHO ANO-DO-TRABALHO",
    "ARTIGO-PUBLICADO": "article TITULO-DO-PERIODICO-OU-REVISTA TITULO-DO-ARTIGO ANO-DO-ARTIGO",
    "CAPITULO-DE-LIVRO-PUBLICADO": "incollection TITULO-DO-LIVRO TITULO-DO-CAPITULO-DO-LIVRO ANO",
}
_ENDNOTE = {
    "key": "rec-number",
    "title": "titles/title",
    "year": "dates/year",
    "series": "titles/tertiary-title",
    "number": "number",
    "issn": "isbn",
}


def read_entries(content: bytes, name: str) -> Iterator[Entry]:
    """Return the entries of an XML export. XML of another kind is refused."""
    root = parse(content, name)
    if root.tag == "CURRICULO-VITAE":
        return map(_from_lattes, root.iter(*_LATTES))
    if root.find("records/record/ref-type") is not None:
        return map(_from_endnote, root.iterfind("records/record"))
    raise InputError(f"{name} is XML, but not of Lattes or EndNote; export BibTeX, RIS or CSV")


def _from_lattes(publication: Element) -> Entry:
    stated = {str(k): str(v) for part in list(publication)[:2] for k, v in part.items()}
    kind, *names = _LATTES[publication.tag].split()
    venue, title, year = (stated.get(name, "") for name in names)
    fields = {
        "key": publication.get("SEQUENCIA-PRODUCAO", ""),
        "entry_type": kind,
        "title": title,
        "year": year,
        "issn": stated.get("ISSN", ""),
        "number": stated.get("FASCICULO") or stated.get("SERIE", ""),
        "source_title": stated.get("TITULO-DOS-ANAIS-OU-PROCEEDINGS", ""),
    }
    return from_fields(fields, venue or fields["source_title"])


def _from_endnote(record: Element) -> Entry:
    def text(path: str) -> str:
        return " ".join(str(record.xpath(f"string({path})")).split())

    fields = {name: text(path) for name, path in _ENDNOTE.items()}
    venue = text("titles/secondary-title") or text("periodical/full-title")
    return from_fields(fields | {"entry_type": text("ref-type/@name")}, venue)
