"""The shared DBLP and Wikidata records, loaded into SPARQL stores as the services model them."""

import json
import lzma
from pathlib import Path

from tests.support.catalogues import Graph, day, text


def dblp(folder: Path) -> Graph:
    graph = Graph()
    for line in (folder / "dblp.jsonl").read_text(encoding="utf-8").splitlines():
        series = json.loads(line)
        volumes = [(each["key"], each["year"], each["title"]) for each in series["volumes"]]
        graph.stream(series["stream"], series["title"], volumes)
    return graph


def wikidata_rows(folder: Path, kind: str) -> list[dict]:
    with lzma.open(folder / f"wikidata-{kind}.json.xz") as file:
        return json.load(file)["results"]["bindings"]


def wikidata(folder: Path) -> Graph:
    graph = Graph()
    for row in wikidata_rows(folder, "series"):
        graph.add(
            term(row, "series"),
            rdfs_label=term(row, "seriesLabel"),
            wdt_P31=[f"<{each}>" for each in row["instanceOf"]["value"].split()],
            wdt_P1476=term(row, "title"),
            wdt_P1813=term(row, "acronym"),
            wdt_P8926=term(row, "dblpVenueId"),
            wdt_P856=term(row, "officialWebsite"),
        )
    for row in wikidata_rows(folder, "events"):
        start, end = (row.get(name, {}).get("value", "")[:10] for name in ("startTime", "endTime"))
        graph.add(
            term(row, "event"),
            wdt_P1476=term(row, "title"),
            wdt_P1813=term(row, "acronym"),
            wdt_P580=start and day(start),
            wdt_P582=end and day(end),
            wdt_P179=term(row, "series"),
            wdt_P393=term(row, "ordinal"),
            wdt_P856=term(row, "officialWebsite"),
        )
    return graph


def term(row: dict, name: str) -> str | None:
    if not (cell := row.get(name)):
        return None
    if cell["type"] == "uri" and not set(cell["value"]) & set(' |{}"<>^`\\'):
        return f"<{cell['value']}>"
    return text(cell["value"], cell.get("xml:lang"))
