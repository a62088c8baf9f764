"""Training examples: each corpus page as a walk could meet it, early or late, well told or not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.names import LONG_ACRONYM
from venuecrawler.classify.ranker.signals import Signals, page_signals
from venuecrawler.classify.series import Series
from venuecrawler.classify.sites import site_of
from venuecrawler.discovery.leads import Route
from venuecrawler.discovery.links import link_leads
from venuecrawler.discovery.queries import name_pairs, query
from venuecrawler.extract.edition import read_edition
from venuecrawler.items import Venue
from venuecrawler.training.corpus import UNDECIDED_KINDS, Corpus, LabelledPage
from venuecrawler.training.variations import events_named_on, rehosted, subject_of
from venuecrawler.verdict import NO_YEAR
from venuecrawler.web.archive.index import SearchIndex
from venuecrawler.web.urls import has_year, with_year

# Four templates must not outvote the real pages.
GENERATED_WEIGHT = 0.1
# Each way of meeting a page counts for about as much as it happens.
WEIGHTS = {
    "alone": 0.5,  # no other edition is known yet
    "among some": 0.3,
    "among all": 0.7,
    "half named": 0.15,  # the list has only an acronym, or only a title
    "rehosted": 0.3,
    "renamed": 0.05,  # linked by its neighbours, under names that the list lacks
    "namesake": 0.3,  # the list means another venue by the same acronym
    "unlikely namesake": 0.04,  # by the same long acronym
    "host": 0.7,  # the list means an event that the page only names
    "outsider": 2.0,  # a real catalogue, mailing-list or lab page
    "catch-all": 0.3,  # a guessed address answers with another year's page
    "squatter": 0.1,  # or with a stranger's
}
Homes = dict[int, LabelledPage]
Met = tuple[LabelledPage, Candidate]


class Example(NamedTuple):
    group: str
    year: int
    labelled: LabelledPage
    signals: Signals
    is_official: bool
    meeting: str

    @property
    def weight(self) -> float:
        share = GENERATED_WEIGHT if self.labelled.kind == "generated" else 1
        return share * WEIGHTS[self.meeting]


class ExampleMaker:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._dice = corpus, Random(0)
        self._pages = {page.url: page for page in corpus.pages if not _is_part(page)}
        self._outsiders = [
            page for page in self._pages.values() if page.kind in ("library", "listing", "personal")
        ]
        self._by_site: defaultdict[str, list[LabelledPage]] = defaultdict(list)
        self._index = SearchIndex()
        for labelled in self._pages.values():
            self._by_site[site_of(labelled.url)].append(labelled)
            self._index.add(labelled.url, labelled.page.title, labelled.page.text)

    def examples(self) -> Iterator[Example]:
        for venue in self._corpus.venues:
            if not venue.is_periodical:
                yield from (each._replace(group=venue.id) for each in self._of_venue(venue))
        listed = {venue.id for venue in self._corpus.venues}
        for page in (page for page in self._outsiders if page.series not in listed):
            series = Series(subject_of(page.page, page.series, page.year))
            for example in self._judged(series, _met([page]), "outsider"):
                yield example._replace(group=page.series or page.url)

    def _of_venue(self, venue: Venue) -> Iterator[Example]:
        homes = {
            year: self._pages[urls[0]]
            for (venue_id, year), urls in self._corpus.official.items()
            if venue_id == venue.id and urls[0] in self._pages
        }
        searched = Series(venue)
        pages = self._search(searched, homes)
        some, met = dict(self._dice.sample(list(homes.items()), min(len(homes), 2))), _met(pages)
        for known, meeting in (({}, "alone"), (some, "among some"), (homes, "among all")):
            yield from self._judged(self._knowing(searched, known), met, meeting)
        yield from self._impostors(replace(self._knowing(searched, homes), referrers={}), homes)
        for home in homes.values():
            for host in events_named_on(home.page, home.year, searched.names()):
                yield from self._judged(Series(host), _met([home]), "host")
        if venue.acronyms and venue.titles:
            yield from self._otherwise_listed(searched, homes, pages)
            yield from self._rehosted(venue, homes)

    def _search(self, series: Series, homes: Homes) -> list[LabelledPage]:
        """What search returns for the venue, and all else on its sites."""
        names = name_pairs(series.venue, former=False)[:1]
        queries = [query(name, years) for name in names for years in [(), *zip(homes)]]
        hits = dict.fromkeys(hit for each in queries for hit in self._index.search(each))
        found = [self._pages[hit.url] for hit in hits if series.note_hit(hit)]
        found += [page for home in homes.values() for page in self._by_site[site_of(home.url)]]
        return list({page.url: page for page in found}.values())

    def _knowing(self, searched: Series, homes: Homes, learns_names: bool = True) -> Series:
        series = Series(searched.venue, strangers=searched.strangers)
        for year, home in homes.items():
            facts = replace(read_edition(home.page, year, series.venue), confidence=1)
            nameless = replace(facts, acronym=None, title=None)
            series.add(year, facts if learns_names else nameless, home.url)
        landing = "series", series.venue.id
        hubs = [page for page in self._pages.values() if (page.kind, page.series) == landing]
        for year, source in [*homes.items(), *((NO_YEAR, hub) for hub in hubs if homes)]:
            for lead in link_leads(source.page, year, series, is_own=True):
                if lead.route is Route.LINK and lead.year:
                    series.note_link(lead.url, year)
        return series

    def _judged(self, series: Series, met: Iterable[Met], meeting: str) -> Iterator[Example]:
        venue_id = series.venue.id
        for page, candidate in met:
            for year in series.claimed_years(candidate):
                is_official = self._corpus.is_official(venue_id, year, page.page.url)
                is_its_own = (page.series, page.year) == (venue_id, year)
                if is_official or not (is_its_own and page.kind in UNDECIDED_KINDS):
                    signals = page_signals(candidate, year, series)
                    yield Example(venue_id, year, page, signals, is_official, meeting)

    def _otherwise_listed(
        self, searched: Series, homes: Homes, pages: list[LabelledPage]
    ) -> Iterator[Example]:
        venue = searched.venue
        others = [other for other in self._corpus.venues if other.titles and other is not venue]
        other = self._dice.choice(others)
        is_short = len(venue.acronyms[0]) < LONG_ACRONYM
        real = [page for page in pages if page.kind != "generated"]
        for listed, meeting in (
            (Venue(venue.id, acronyms=venue.acronyms + venue.former_acronyms), "half named"),
            (Venue(venue.id, titles=venue.titles + venue.former_titles), "half named"),
            (
                Venue("", venue.acronyms, other.titles),
                "namesake" if is_short else "unlikely namesake",
            ),
        ):
            yield from self._judged(
                Series(listed, strangers=searched.strangers), _met(real), meeting
            )
        renamed = self._knowing(Series(replace(other, id=venue.id)), homes, learns_names=False)
        for example in self._judged(renamed, _met(homes.values()), "renamed"):
            if example.is_official and example.signals["linked"]:
                yield example

    def _rehosted(self, venue: Venue, homes: Homes) -> Iterator[Example]:
        for year, home in homes.items():
            if has_year(home.url, year) and home.url.endswith("/"):
                page = rehosted(home.page, home.url, venue.acronyms[0], year, self._dice)
                signals = page_signals(Candidate(page, page.url), year, Series(venue))
                yield Example(venue.id, year, home, signals, True, "rehosted")

    def _impostors(self, series: Series, homes: Homes) -> Iterator[Example]:
        for year, home in homes.items():
            if not has_year(home.url, year):
                continue
            guessed = year + self._dice.choice((-2, -1, 1, 2))
            url = with_year(home.url, year, guessed)
            squatters = self._dice.sample(self._outsiders, min(len(self._outsiders), 1))
            for meeting, page in [("catch-all", home), *(("squatter", each) for each in squatters)]:
                signals = page_signals(Candidate(replace(page.page, url=url), url), guessed, series)
                yield Example(series.venue.id, guessed, page, signals, False, meeting)


def _met(pages: Iterable[LabelledPage]) -> list[Met]:
    return [(page, Candidate(page.page, page.url)) for page in pages]


def _is_part(labelled: LabelledPage) -> bool:
    """A frame, or where a home page redirects to. Each is met through that home page."""
    is_target = labelled.kind == "redirect" and labelled.page.url == labelled.url
    return labelled.kind == "frame" or is_target
