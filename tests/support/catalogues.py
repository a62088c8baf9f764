"""DBLP and Wikidata in a real SPARQL engine, filled with invented or shared records."""

import asyncio
import json
from itertools import count
from urllib.parse import parse_qs

from pyoxigraph import QueryResultsFormat, RdfFormat, Store

from tests.support.web import Answer
from venuecrawler.web.catalogues.dblp import Dblp
from venuecrawler.web.catalogues.listings import Listings
from venuecrawler.web.catalogues.sparql import ITEMS_PER_QUERY, plain_rows
from venuecrawler.web.catalogues.wikidata import Wikidata

DBLP, WIKIDATA = "https://sparql.dblp.org/sparql", "https://query.wikidata.org/sparql"
PREFIXES = """@prefix : <https://dblp.org/rdf/schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix wd: <http://www.wikidata.org/entity/> .
@prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix p: <http://www.wikidata.org/prop/> .
@prefix pq: <http://www.wikidata.org/prop/qualifier/> ."""
_numbers = count(900_000_000)


def text(value, language=None):
    return json.dumps(value, ensure_ascii=False) + (f"@{language}" if language else "")


def day(iso):
    return f'"{iso}T00:00:00Z"^^xsd:dateTime'


class Graph:
    """One catalogue. Call it with a request, or use it as an endpoint with no HTTP between."""

    def __init__(self):
        self.store, self.queries, self.answers = Store(), 0, {}

    def add(self, subject, **properties):
        """Properties are Turtle terms, or lists of them, by name: `wdt_P31="wd:Q1"`."""
        triples = [
            f"{subject} {name.replace('_', ':')} {value} ."
            for name, values in properties.items()
            for value in (values if isinstance(values, list) else [values])
            if value
        ]
        self.store.load("\n".join([PREFIXES, *triples]), RdfFormat.TURTLE)
        return subject

    def stream(self, key, title, volumes=(), **more):
        """A DBLP series. Volumes are (key, year printed, title); a bare key is the series' own."""
        kind = ":Journal" if key.startswith("journals/") else ":Conference"
        stream = f"<https://dblp.org/streams/{key}>"
        self.add(stream, a=kind, _primaryStreamTitle=text(title), **more)
        for name, year, volume in volumes:
            self.add(
                f"<https://dblp.org/rec/{name if '/' in name else f'{key}/{name}'}>",
                a=":Editorship",
                _title=text(volume),
                _publishedInStream=stream,
                _yearOfPublication=f'"{year}"^^xsd:gYear',
            )
        return stream

    def item(self, label=None, language="en", id=None, **properties):
        """A Wikidata item."""
        subject = f"wd:{id or f'Q{next(_numbers)}'}"
        return self.add(subject, rdfs_label=label and text(label, language), **properties)

    def __call__(self, asked):
        query = parse_qs(asked.body.decode())["query"][0]
        return Answer(self._run(query), headers={"Content-Type": "application/sparql-results+json"})

    async def rows(self, name, query):
        self.answers[name] = plain_rows(json.loads(self._run(query)))
        return self.answers[name]

    async def about(self, name, query, items):
        missing = [item for item in dict.fromkeys(items) if f"{name} {item}" not in self.answers]
        self.answers |= {f"{name} {item}": [] for item in missing}
        for start in range(0, len(missing), ITEMS_PER_QUERY):
            batch = " ".join(f"<{item}>" for item in missing[start : start + ITEMS_PER_QUERY])
            for row in plain_rows(json.loads(self._run(query % batch))):
                self.answers[f"{name} {row.pop('item')}"].append(row)
        return {item: self.answers[f"{name} {item}"] for item in items}

    def _run(self, query):
        self.queries += 1
        return self.store.query(query).serialize(format=QueryResultsFormat.JSON)


def look_up(venues, dblp=None, wikidata=None):
    """Each venue's listing."""

    async def ask():
        graphs = (Dblp, dblp), (Wikidata, wikidata)
        listings = Listings([kind(graph) for kind, graph in graphs if graph])
        listings.expect(venues)
        return [await listings.listing(venue) for venue in venues]

    return asyncio.run(ask())


def series_ids(listing):
    return {c.field[7:]: c.value for c in reversed(listing.claims) if c.field.startswith("series.")}
