"""Training examples: each corpus page as a walk could meet it, early or late, well told or not."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from venuecrawler.archive.index import SearchIndex
from venuecrawler.authority.venue import Venue
from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.corpus import UNDECIDED_KINDS, Corpus, LabelledPage
from venuecrawler.classify.ranker.names import LONG_ACRONYM, fold
from venuecrawler.classify.ranker.series import Series
from venuecrawler.classify.ranker.signals import Signals, page_signals
from venuecrawler.classify.ranker.sites import site_of
from venuecrawler.discovery.clues import link_leads
from venuecrawler.discovery.leads import Route
from venuecrawler.discovery.queries import name_pairs, query
from venuecrawler.extract.edition import read_edition
from venuecrawler.extract.heading import parse_heading
from venuecrawler.fetching.urls import has_year, with_year
from venuecrawler.verdict import NO_YEAR

# Four templates must not outvote the real pages.
GENERATED_WEIGHT = 0.1
# How much each way of meeting a page counts.
WEIGHTS = {
    "alone": 0.5,
    "among some": 0.3,
    "among all": 0.7,
    "half named": 0.15,
    "rehosted": 0.3,
    "namesake": 0.3,
    "unlikely namesake": 0.04,
    "renamed": 0.05,
    "outsider": 2.0,
    "host": 0.7,
    "catch-all": 0.3,
    "squatter": 0.1,
}


OTHER_ADDRESSES = (
    "http://www.cs.uni.example/~lab/{name}{short}/",
    "http://www.uni.example/research/events/{name}{year}/",
    "http://institute.example/conferences/{name}/{year}/",
    "http://www.uni.example/{name}{year}/",
    "http://lab.uni.example/workshop/",
    "https://sites.google.com/view/{name}-{year}/",
)
BLOCKS_WITH_HOSTS = 40
CLAUSE_BREAK = re.compile(r"\n|\b(?:with|at|part of)\b|@")


class Example(NamedTuple):
    group: str
    year: int
    labelled: LabelledPage
    signals: Signals
    is_official: bool
    meeting: str

    @property
    def weight(self) -> float:
        return WEIGHTS[self.meeting] * (
            GENERATED_WEIGHT if self.labelled.kind == "generated" else 1
        )


class ExampleMaker:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._random = random.Random(0)
        self._pages = {page.url: page for page in corpus.pages if not _is_part(page)}
        self._by_site: defaultdict[str, list[LabelledPage]] = defaultdict(list)
        self._index = SearchIndex()
        for labelled in self._pages.values():
            self._by_site[site_of(labelled.url)].append(labelled)
            self._index.add(labelled.url, labelled.page.title, labelled.page.text)

    def examples(self) -> Iterator[Example]:
        for venue in self._corpus.venues:
            if not venue.is_periodical:
                yield from self._of_venue(venue)
        yield from self._outsiders()
        yield from self._hosts()

    def _of_venue(self, venue: Venue) -> Iterator[Example]:
        homes = {
            year: self._pages[urls[0]]
            for (venue_id, year), urls in self._corpus.official.items()
            if venue_id == venue.id and urls[0] in self._pages
        }
        searched = Series(venue)
        pages = self._met_by(searched, homes)
        some = dict(self._random.sample(sorted(homes.items()), min(len(homes), 2)))
        met = [(page, Candidate(page.page, page.url)) for page in pages]
        for known, meeting in (({}, "alone"), (some, "among some"), (homes, "among all")):
            yield from self._judged(self._knowing(searched, known), met, meeting)
        yield from self._impostors(replace(self._knowing(searched, homes), referrers={}), homes)
        yield from self._rehosted(venue, homes)
        if not (venue.acronyms and venue.titles):
            return
        other = self._random.choice(
            [v for v in self._corpus.venues if v.titles and v is not venue] or [venue]
        )
        namesake = "namesake" if len(venue.acronyms[0]) < LONG_ACRONYM else "unlikely namesake"
        yield from self._renamed(venue, other, homes)
        for variant, meeting in (
            (Venue(venue.id, acronyms=venue.acronyms + venue.former_acronyms), "half named"),
            (Venue(venue.id, titles=venue.titles + venue.former_titles), "half named"),
            (Venue(f"namesake of {venue.id}", venue.acronyms, other.titles), namesake),
        ):
            met = [
                (page, Candidate(page.page, page.url)) for page in pages if page.kind != "generated"
            ]
            for example in self._judged(
                Series(variant, strangers=searched.strangers), met, meeting
            ):
                yield example._replace(group=venue.id)

    def _met_by(self, series: Series, homes: dict[int, LabelledPage]) -> list[LabelledPage]:
        """What search returns for the venue, and all else on its sites."""
        names = name_pairs(series.venue, former=False)[:1]
        years = [[], *([year] for year in homes)]
        hits = [
            hit for name in names for each in years for hit in self._index.search(query(name, each))
        ]
        found = [self._pages[hit.url] for hit in dict.fromkeys(hits) if series.note_hit(hit)]
        found += [page for home in homes.values() for page in self._by_site[site_of(home.url)]]
        return list({page.url: page for page in found}.values())

    def _knowing(
        self, searched: Series, homes: dict[int, LabelledPage], learns: bool = True
    ) -> Series:
        series = Series(searched.venue, strangers=searched.strangers)
        for year, home in homes.items():
            facts = read_edition(home.page, year, series.venue)
            facts = facts if learns else replace(facts, acronym=None, title=None)
            series.add(year, replace(facts, confidence=1), home.url)
        hubs = [
            p for p in self._pages.values() if (p.kind, p.series) == ("series", series.venue.id)
        ]
        for year, source in [*homes.items(), *((NO_YEAR, hub) for hub in hubs if homes)]:
            for lead in link_leads(source.page, year, series, is_own=True):
                if lead.route is Route.LINK and lead.year:
                    series.note_link(lead.url, year)
        return series

    def _judged(
        self, series: Series, met: Sequence[tuple[LabelledPage, Candidate]], meeting: str
    ) -> Iterator[Example]:
        venue_id = series.venue.id
        for page, candidate in met:
            for year in series.claimed_years(candidate):
                is_official = self._corpus.is_official(venue_id, year, page.page.url)
                is_its_own = (page.series, page.year) == (venue_id, year)
                if is_official or not (is_its_own and page.kind in UNDECIDED_KINDS):
                    signals = page_signals(candidate, year, series)
                    yield Example(venue_id, year, page, signals, is_official, meeting)

    def _renamed(
        self, venue: Venue, other: Venue, homes: dict[int, LabelledPage]
    ) -> Iterator[Example]:
        """Editions that their neighbours link to, under names that the list does not have."""
        series = self._knowing(Series(replace(other, id=venue.id)), homes, learns=False)
        for year, home in homes.items():
            signals = page_signals(Candidate(home.page, home.url), year, series)
            if signals["linked"]:
                yield Example(venue.id, year, home, signals, True, "renamed")

    def _rehosted(self, venue: Venue, homes: dict[int, LabelledPage]) -> Iterator[Example]:
        """The corpus's sites have their own hosts; on the web, many sit deep in a university's."""
        for year, home in homes.items():
            if venue.acronyms and has_year(home.url, year) and home.url.endswith("/"):
                name = re.sub(r"\W", "", venue.acronyms[0].lower())
                root = self._random.choice(OTHER_ADDRESSES).format(
                    name=name, year=year, short=str(year)[2:]
                )
                links = [
                    link._replace(url=link.url.replace(home.url, root)) for link in home.page.links
                ]
                moved = replace(home.page, url=root, links=tuple(links))
                signals = page_signals(Candidate(moved, root), year, Series(venue))
                yield Example(venue.id, year, home, signals, True, "rehosted")

    def _impostors(self, series: Series, homes: dict[int, LabelledPage]) -> Iterator[Example]:
        """What a guessed address often holds: another year's page, or a stranger's."""
        strangers = [
            p for p in self._pages.values() if p.kind in ("personal", "journal", "listing")
        ]
        for year, home in homes.items():
            guessed = year + self._random.choice((-2, -1, 1, 2))
            if has_year(home.url, year) and strangers:
                url = with_year(home.url, year, guessed)
                for meeting, page in (
                    ("catch-all", home),
                    ("squatter", self._random.choice(strangers)),
                ):
                    signals = page_signals(
                        Candidate(replace(page.page, url=url), url), guessed, series
                    )
                    yield Example(series.venue.id, guessed, page, signals, False, meeting)

    def _hosts(self) -> Iterator[Example]:
        """Each home page, for the other events that it names: its host, guests and neighbours."""
        venues = {venue.id: Series(venue).names() for venue in self._corpus.venues}
        for page in self._pages.values():
            if page.kind != "home" or page.series not in venues:
                continue
            own, named = venues[page.series], dict[str, str | None]()
            for block in page.page.blocks[:BLOCKS_WITH_HOSTS]:
                for clause in CLAUSE_BREAK.split(block[:400]):
                    other = parse_heading(clause)
                    if (
                        other.acronym
                        and other.year == page.year
                        and not own.mentioned(fold(clause))
                    ):
                        named[other.acronym] = named.get(other.acronym) or other.title
            spelt = fold(" ".join(own.acronyms + own.titles))
            for acronym, title in [n for n in named.items() if fold(n[0]) not in spelt][:2]:
                venue = Venue(f"host of {page.series}", (acronym,), (title,) if title else ())
                for example in self._judged(
                    Series(venue), [(page, Candidate(page.page, page.url))], "host"
                ):
                    yield example._replace(group=page.series)

    def _outsiders(self) -> Iterator[Example]:
        """Real catalogue, mailing-list and lab pages, for a venue named just as they name it."""
        listed = {venue.id for venue in self._corpus.venues}
        for page in self._pages.values():
            if page.kind in ("library", "listing", "personal") and page.series not in listed:
                facts = read_edition(page.page, page.year, None)
                acronym = page.series or facts.acronym
                venue = Venue(
                    page.series or page.url,
                    tuple(filter(None, [acronym])),
                    tuple(filter(None, [facts.title])),
                )
                yield from self._judged(
                    Series(venue), [(page, Candidate(page.page, page.url))], "outsider"
                )


def _is_part(labelled: LabelledPage) -> bool:
    """A frame, or where a home page redirects to. Each is met through that home page."""
    is_target = labelled.kind == "redirect" and labelled.page.url == labelled.url
    return labelled.kind == "frame" or is_target
