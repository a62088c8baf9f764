"""Build the demo's catalogue answers: python -m scripts.build_demo_catalogues [FOLDER].

The crawl's own queries run over invented DBLP and Wikidata records in a SPARQL engine. DBLP lists
the editions up to 2008, and so the lost one of 1998. Wikidata has the last four. Neither has 2009.
"""

import json
import sys
from pathlib import Path

from scripts.build_demo import DEMO, FORMER_NAME, NAME, meetings
from tests.support.catalogues import Graph, day, look_up, text
from venuecrawler.authority.lists import read_venues
from venuecrawler.web.catalogues.endpoints import SAVED_VERSION


def dblp() -> Graph:
    volumes = [
        (
            str(each.year),
            each.year,
            f"Proceedings of the {each.nth} {each.title}, {each.name}, {each.city}, Brazil,"
            f" {each.month} {each.start.day}-{each.end.day}, {each.year}",
        )
        for each in meetings()
        if each.year <= 2008
    ]
    volumes.append(("2007w", 2007, "UFLA 2007 Workshops, Lavras, Brazil, November 11, 2007"))
    former = text("{1} ({0})".format(*FORMER_NAME))
    graph = Graph()
    graph.stream("conf/esal", "{1} ({0})".format(*NAME), volumes, _formerStreamTitle=former)
    namesake = [("1997", 1997, "Ultrafast Lasers and Applications, UFLA 1997, Jena, Germany")]
    graph.stream("conf/ufla", "Ultrafast Lasers and Applications (UFLA)", namesake)
    return graph


def wikidata() -> Graph:
    graph = Graph()
    series = graph.item(NAME[1], id="Q0", wdt_P31="wd:Q47258130", wdt_P8926=text("conf/esal"))
    for each in meetings()[-4:]:
        graph.item(
            each.name,
            id=f"Q0{each.year}",
            wdt_P179=series,
            wdt_P580=day(each.start),
            wdt_P582=day(each.end),
            wdt_P856=f"<{each.url}>",
        )
    return graph


def main(folder: Path) -> None:
    graphs = {"dblp": dblp(), "wikidata": wikidata()}
    look_up(read_venues(DEMO / "venues.csv"), **graphs)
    saved = {
        name: {key: sorted(rows, key=str) for key, rows in graph.answers.items()}
        for name, graph in graphs.items()
    }
    content = json.dumps({"version": SAVED_VERSION, **saved}, indent=0, sort_keys=True)
    # The records are invented, so their addresses must not lead to the real catalogues.
    content = content.replace("dblp.org", "dblp.example").replace(
        "wikidata.org", "wikidata.example"
    )
    (folder / "pages.catalogues.json").write_text(f"{content}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DEMO)
