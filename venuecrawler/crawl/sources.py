"""The two webs that a walk can be given: the live one and an archive."""

import asyncio
import os
from abc import ABC, abstractmethod
from math import inf

from scrapy.crawler import Crawler

from venuecrawler.classify.candidate import Candidate
from venuecrawler.crawl.arguments import Arguments
from venuecrawler.errors import Cause, Halt
from venuecrawler.extract.banner import ocr_available
from venuecrawler.items import Venue
from venuecrawler.state.answers import Answers
from venuecrawler.web.archive.store import Archive
from venuecrawler.web.client import Downloader
from venuecrawler.web.engines import choose_engine
from venuecrawler.web.reply import Failure, Fate, Hit, Reply
from venuecrawler.web.search import SearchService
from venuecrawler.web.visit import PASSING_STATUSES, Loader, Visit, visit
from venuecrawler.web.wayback import Wayback
from venuecrawler.web.wikidata import Wikidata


class Source(ABC):
    #: Tells this source's state from another's. It holds no secret.
    name: str
    has_archive = False
    #: Set once the state is open, which takes the name.
    answers: Answers

    def __init__(self, max_searches: int | None) -> None:
        self.searches = 0
        self._max_searches = max_searches
        self._searching: dict[str, asyncio.Future[list[Hit]]] = {}
        self._load = Loader(self._get)

    async def search(self, query: str) -> list[Hit]:
        if (hits := self.answers.hits(query)) is not None:
            return hits
        if query not in self._searching:
            if self.searches == self._max_searches:
                await asyncio.gather(*self._searching.values())  # they are counted, so keep them
                raise Halt(f"Stopped at max_searches={self._max_searches}.", Cause.CAP)
            self.searches += 1
            self._searching[query] = asyncio.ensure_future(self._search_and_keep(query))
        return await self._searching[query]

    async def _search_and_keep(self, query: str) -> list[Hit]:
        self.answers.keep_hits(query, hits := await self._search(query))
        del self._searching[query]
        return hits

    async def open(self, url: str) -> Candidate | Failure:
        return _candidate(await visit(url, self._load))

    async def open_capture(self, url: str, year: int) -> Candidate | Failure:
        return Failure(Fate.ABSENT, "no capture")

    async def stated_sites(self, venue: Venue) -> list[Hit]:
        return []

    @abstractmethod
    async def image(self, url: str, capture: str | None) -> bytes | None: ...

    @abstractmethod
    async def _search(self, query: str) -> list[Hit]: ...

    @abstractmethod
    async def _get(self, url: str) -> Reply | Failure: ...


class ArchivedWeb(Source):
    def __init__(self, archive: Archive, max_searches: int | None) -> None:
        super().__init__(max_searches)
        self._archive = archive
        self.name = f"archive {archive.fingerprint}"

    async def image(self, url: str, capture: str | None) -> bytes | None:
        return self._archive.image(url)

    async def _search(self, query: str) -> list[Hit]:
        return self._archive.index.search(query)

    async def _get(self, url: str) -> Reply:
        return self._archive.get(url)


class LiveWeb(Source):
    def __init__(self, crawler: Crawler, args: Arguments) -> None:
        super().__init__(args.max_searches)
        settings = crawler.settings
        engine = choose_engine(args.search, settings, os.environ)
        self.name = engine.name
        self.has_archive = bool(settings["WAYBACK_URL"])
        self._downloader = Downloader(crawler)
        share = 1 / args.shard[1] if settings.getbool("PACING_ENABLED") else inf
        self._service = SearchService(engine, self._downloader, settings, share)
        self._wayback = Wayback(self._downloader, settings, share)
        self._wikidata = (
            Wikidata(self._downloader, settings, share) if settings["WIKIDATA_URL"] else None
        )

    async def open_capture(self, url: str, year: int) -> Candidate | Failure:
        copy = _candidate(await self._wayback.visit(url, year, self._load))
        if isinstance(copy, Candidate) and copy.profile.is_parked:
            return _candidate(await self._wayback.earlier(url, year, self._load))
        return copy

    async def stated_sites(self, venue: Venue) -> list[Hit]:
        question = f"wikidata:{venue.label}"
        sites = self.answers.hits(question)
        if sites is None and self._wikidata:
            sites = await self._wikidata.sites(venue)
            if sites is not None:
                self.answers.keep_hits(question, sites)
        return sites or []

    async def image(self, url: str, capture: str | None) -> bytes | None:
        return await (self._wayback.image(url, capture) if capture else self._downloader.image(url))

    async def _search(self, query: str) -> list[Hit]:
        return await self._service(query)

    async def _get(self, url: str) -> Reply | Failure:
        if stored := self.answers.reply(url):
            return stored
        reply = await (self._wayback if self._wayback.serves(url) else self._downloader).get(url)
        if isinstance(reply, Reply) and reply.status not in PASSING_STATUSES:
            self.answers.keep_reply(url, reply)
        return reply


def open_source(crawler: Crawler, args: Arguments) -> Source:
    if args.archive:
        return ArchivedWeb(
            Archive(args.archive, args.state_dir, ocr_available()), args.max_searches
        )
    return LiveWeb(crawler, args)


def _candidate(outcome: Visit | Failure) -> Candidate | Failure:
    if isinstance(outcome, Failure):
        return outcome
    return Candidate(outcome.page, outcome.entry, outcome.url if outcome.is_capture else None)
