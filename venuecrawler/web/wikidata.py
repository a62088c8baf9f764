"""Official websites that Wikidata states for a series and its editions."""

import json
import re
from urllib.parse import urlencode

from scrapy.http import Response

from venuecrawler.items import Venue
from venuecrawler.web.client import Client, json_body, raise_if_busy
from venuecrawler.web.lane import Lane
from venuecrawler.web.reply import Failure, Fate, Hit

CALLS_PER_MINUTE = 30
TIMEOUT = 10
MAX_NAMES = 8
# Plain SPARQL 1.1, which both the present service and its successor understand.
QUERY = """\
PREFIX wd: <http://www.wikidata.org/entity/>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
SELECT DISTINCT ?site ?date WHERE {
  VALUES ?name { %s }
  ?series rdfs:label|skos:altLabel|wdt:P1813 ?name ; wdt:P31 wd:Q47258130 .
  { ?series wdt:P856 ?site }
  UNION
  { ?edition wdt:P179|wdt:P31 ?series ; wdt:P856 ?site .
    OPTIONAL { ?edition wdt:P580|wdt:P585 ?date } }
} LIMIT 200"""


class Wikidata:
    def __init__(self, client: Client) -> None:
        self._client = client
        advice = "Give `contact` an address of yours, as Wikimedia asks, or set WIKIDATA_URL empty."
        tally = client.tally("Wikidata", advice)
        self._lane = Lane(tally, client.pace(CALLS_PER_MINUTE, at_once=1), attempts=1)

    async def sites(self, venue: Venue) -> list[Hit] | Failure:
        """Each site, titled with its edition's year if it has one."""
        names = (*venue.titles, *venue.acronyms, *venue.former_titles)[:MAX_NAMES]
        literals = " ".join(f"{_literal(name)}@en" for name in names)
        return await self._client.send(
            self._lane,
            f"{self._client.settings['WIKIDATA_URL']}?{urlencode({'query': QUERY % literals})}",
            _sites,
            meta={"download_timeout": TIMEOUT},
            headers={"Accept": "application/sparql-results+json"},
        )


def _literal(name: str) -> str:
    # SPARQL expands \\u escapes before it parses, so a backslash is dropped, not escaped.
    return json.dumps(re.sub(r"[\\\x00-\x1f]", " ", name), ensure_ascii=False)


def _sites(response: Response) -> list[Hit] | Failure:
    raise_if_busy(response)
    try:
        rows = json_body(response, dict)["results"]["bindings"]
        return [
            Hit(str(row["site"]["value"]), row.get("date", {}).get("value", "")[:4]) for row in rows
        ]
    except (LookupError, TypeError, AttributeError):
        return Failure(Fate.TROUBLE, f"HTTP {response.status}")
