"""Official websites that Wikidata states for a series and its editions."""

import asyncio
import json
import re
from urllib.parse import urlencode

from scrapy.http import Response
from scrapy.settings import BaseSettings

from venuecrawler.items import Venue
from venuecrawler.web.client import Downloader, retry_after
from venuecrawler.web.pace import SERVICE_META, Breaker, Pace
from venuecrawler.web.reply import Hit
from venuecrawler.web.search import json_object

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
    def __init__(self, downloader: Downloader, settings: BaseSettings, share: float) -> None:
        self._downloader = downloader
        self._url: str = settings["WIKIDATA_URL"]
        self._pace = Pace(CALLS_PER_MINUTE, share)
        self._breaker = Breaker(failures=2, rest=1800)
        # The service asks for one query at a time; a replayed one does not.
        self._turns = asyncio.Semaphore(1 if settings.getbool("PACING_ENABLED") else 8)

    async def sites(self, venue: Venue) -> list[Hit] | None:
        """Each site, titled with its edition's year if it has one. None if there is no answer."""
        names = (*venue.titles, *venue.acronyms, *venue.former_titles)[:MAX_NAMES]
        literals = " ".join(f"{_literal(name)}@en" for name in names)
        async with self._turns:
            if self._breaker.is_open:
                return None
            await self._pace.turn()
            response = await self._downloader.send(
                f"{self._url}?{urlencode({'query': QUERY % literals})}",
                SERVICE_META | {"download_timeout": TIMEOUT},
                headers={"Accept": "application/sparql-results+json"},
            )
            sites = _sites(response) if isinstance(response, Response) else None
            self._breaker.record(worked=sites is not None)
            if isinstance(response, Response) and (wait := retry_after(response)):
                self._breaker.rest(wait)
            return sites


def _literal(name: str) -> str:
    # SPARQL expands \\u escapes before it parses, so a backslash is dropped, not escaped.
    return json.dumps(re.sub(r"[\\\x00-\x1f]", " ", name), ensure_ascii=False)


def _sites(response: Response) -> list[Hit] | None:
    try:
        rows = json_object(response)["results"]["bindings"]
        return [
            Hit(str(row["site"]["value"]), row.get("date", {}).get("value", "")[:4]) for row in rows
        ]
    except (LookupError, TypeError, AttributeError):
        return None
