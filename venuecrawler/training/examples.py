"""Training examples: each corpus page as a walk could meet it, early or late, well told or not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.profile import Profile
from venuecrawler.classify.series import Series
from venuecrawler.classify.sites import catalogue_kind
from venuecrawler.discovery.leads import Route
from venuecrawler.discovery.links import link_leads
from venuecrawler.discovery.queries import name_pairs, query
from venuecrawler.items import Venue
from venuecrawler.page import Page
from venuecrawler.training import listings, variations
from venuecrawler.training.corpus import UNDECIDED_KINDS, Corpus, LabelledPage
from venuecrawler.verdict import NO_YEAR
from venuecrawler.web.archive.index import SearchIndex
from venuecrawler.web.urls import address, has_year, with_year

# Each way of meeting a page counts for about as much as it happens.
WEIGHTS = {
    "alone": 0.5,  # no other edition is known yet
    "among some": 0.3,
    "among all": 0.7,
    "generated": 0.1,  # a few templates must not outvote the real pages
    "outsider": 2.0,  # a real catalogue, mailing-list or lab page
    "rehosted": 0.8,
    "catch-all": 0.2,  # a guessed address answers with another year's page
    "taken over": 0.06,
    "front page": 0.15,
    "as listed": 1.0,
    "in a real list": 0.6,
    "present names": 0.5,
    "half named": 0.15,  # the list has only an acronym, or only a title
    "retitled": 0.15,  # or the title with a word more or less
    "namesake": 0.3,  # the list means another venue by the same acronym
    "near namesake": 0.15,  # whose title differs by a word
    "unlikely namesake": 0.03,
    "look-alike": 0.15,  # another acronym, and nearly the same title
    "untitled look-alike": 0.05,
    "host": 0.5,  # the list means an event that the page only names
    "side event": 0.2,  # a tutorial's, a challenge's or a sponsor's page for the venue
    "no acronym": 0.2,  # the page goes by the title alone
    "intruder": 0.6,  # another series' home turns up among the venue's editions
    "renamed": 0.1,  # an edition that its neighbours link to has names that the list lacks
}
OUTSIDERS = ("library", "listing", "personal")
Homes = dict[int, Candidate]


class Example(NamedTuple):
    """A page, a year and what is known of a series, with the right answer."""

    #: The ids of the listed venue and of the page's own series, by which examples are held out.
    groups: tuple[str, str]
    candidate: Candidate
    year: int
    series: Series
    answer: bool
    meeting: str
    #: A page whose names stand in for the candidate's, as if the edition went by them.
    named_as: Profile | None = None


class ExampleMaker:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._dice = corpus, Random()
        self._venues = [venue for venue in corpus.venues if not venue.is_periodical]
        self._labels = {page.url: page for page in corpus.pages if not _is_part(page)}
        self._pages = {url: _candidate(label.page) for url, label in self._labels.items()}
        self._homes: defaultdict[str, Homes] = defaultdict(dict)
        for (venue_id, year), urls in corpus.official.items():
            if urls[0] in self._pages:
                self._homes[venue_id][year] = self._pages[urls[0]]
        self._of_series: defaultdict[str | None, list[str]] = defaultdict(list)
        self._index, self._index_of_homes = SearchIndex(), SearchIndex()
        for url, label in self._labels.items():
            self._of_series[label.series].append(url)
            self._index.add(url, label.page.title, label.page.text)
            if label.kind == "home":
                self._index_of_homes.add(url, label.page.title, self._pages[url].profile.lead)

    def of_homes(self) -> Iterator[Example]:
        """Yield pages about a venue; the answer says whether each is the year's home."""
        self._dice.seed(0)
        for venue in self._venues:
            homes = self._homes[venue.id]
            urls = dict.fromkeys([*self._search(Series(venue), homes), *self._of_series[venue.id]])
            for known, meeting in self._stages(homes):
                series = self._knowing(venue, venue.id, known)
                yield from self._judged(series, urls, meeting)
            yield from self._elsewhere(series, homes)
        listed = {venue.id for venue in self._venues}
        for url, label in self._labels.items():
            if label.kind in OUTSIDERS and label.series not in listed:
                read = self._pages[url].profile.reading
                names = [tuple(filter(None, [name])) for name in (read.acronym, read.title)]
                yield from self._judged(Series(Venue(url, names[0], names[1])), [url], "outsider")

    def of_texts(self) -> Iterator[Example]:
        """Yield pages at an edition's address; the answer says whether the text is its own."""
        self._dice.seed(0)
        outsiders = [label.page for label in self._labels.values() if label.kind in OUTSIDERS]
        for venue in self._venues:
            series, groups, homes = Series(venue), (venue.id, venue.id), self._homes[venue.id]
            for year, home in homes.items():
                yield Example(groups, home, year, series, True, "as listed")
            for year, home in self._some(homes, 2).items():
                name = (*venue.acronyms, *venue.titles)[0]
                for page in variations.taken_over(home.page, name, year, outsiders, self._dice):
                    yield Example(groups, _candidate(page), year, series, False, "taken over")

    def of_names(self) -> Iterator[Example]:
        """Yield home pages; the answer says whether each is the listed venue's."""
        self._dice.seed(0)
        titled = [venue for venue in self._venues if venue.titles]
        for venue in self._venues:
            other = self._dice.choice([each for each in titled if each is not venue] or [venue])
            yield from self._as_named(venue, venue.id, "as listed")
            yield from self._met_by_search(venue, venue.id)
            yield from self._among_strangers(venue, other)
            yield from self._retitled(venue, other)
            for meeting, listed in listings.same_series(venue, other, self._dice):
                yield from self._as_named(listed, venue.id, meeting)
            for meeting, listed in listings.other_series(venue, other, self._dice):
                yield from self._of_another(listed, venue.id, self._homes[venue.id], meeting)
            for year, home in self._homes[venue.id].items():
                for host in listings.events_named_on(home.page, year, venue, other):
                    yield from self._of_another(host, venue.id, {year: home}, "host")
                    guest = _candidate(variations.at_host(home.page, venue, host, year, self._dice))
                    yield from self._of_another(host, venue.id, {year: guest}, "host")
        for listed, series_id in self._corpus.listings:
            yield from self._as_named(listed, series_id, "in a real list") if series_id else ()
            yield from self._met_by_search(listed, series_id)

    def _stages(self, homes: Homes) -> list[tuple[Homes, str]]:
        return [({}, "alone"), (self._some(homes, 2), "among some"), (homes, "among all")]

    def _some(self, homes: Homes, count: int) -> Homes:
        return dict(self._dice.sample(list(homes.items()), min(len(homes), count)))

    def _search(self, series: Series, years: Iterable[int]) -> list[str]:
        names = name_pairs(series.venue, former=False)[:1]
        queries = [query(name, each) for name in names for each in [(), *zip(years)]]
        hits = dict.fromkeys(hit for each in queries for hit in self._index.search(each))
        return [hit.url for hit in hits if series.is_named_in(hit)]

    def _knowing(self, venue: Venue, series_id: str, homes: Homes) -> Series:
        """Return the series as a walk knows it once it has found these editions."""
        series = Series(venue)
        for year, home in homes.items():
            series.add(year, replace(home.profile.reading, confidence=1), home)
        hubs = [url for url in self._of_series[series_id] if self._labels[url].kind == "series"]
        for year, page in [*homes.items(), *((NO_YEAR, self._pages[u]) for u in hubs if homes)]:
            series.note_page(page)
            for lead in link_leads(page.page, year, series, is_own=True):
                if lead.route is Route.LINK and lead.year:
                    series.note_link(lead.url, year)
                elif lead.route is Route.MENTION:
                    series.mentioned.add(address(lead.url).key)
        return series

    def _having_seen(self, venue: Venue, series_id: str) -> Series:
        """Return the series as a walk knows it that has opened a site and taken nothing yet."""
        series = Series(venue)
        for url in self._of_series[series_id]:
            if self._labels[url].kind in ("home", "series", "subpage"):
                series.note_page(self._pages[url])
        return series

    def _judged(self, series: Series, urls: Iterable[str], meeting: str) -> Iterator[Example]:
        venue_id = series.venue.id
        for url in urls:
            label, page = self._labels[url], self._pages[url]
            if catalogue_kind(url) or (label.kind == "home" and label.series != venue_id):
                continue
            for year in series.claimed_years(page):
                is_official = self._corpus.is_official(venue_id, year, page.page.url)
                is_its_own = (label.series, label.year) == (venue_id, year)
                if is_official or not (is_its_own and label.kind in UNDECIDED_KINDS):
                    groups = venue_id, label.series or venue_id
                    kind = "generated" if label.kind == "generated" else meeting
                    yield Example(groups, page, year, series, is_official, kind)

    def _elsewhere(self, series: Series, homes: Homes) -> Iterator[Example]:
        """Yield home pages at other addresses: another host, another year's, and the series'."""
        venue, dice = series.venue, self._dice
        name, groups = (*venue.acronyms, *venue.titles)[0], (venue.id, venue.id)
        for year, home in self._some(homes, 4).items():
            page, other = home.page, year + dice.choice((-2, -1, 1, 2))
            if not has_year(page.url, year):
                continue
            guessed = _candidate(replace(page, url=with_year(page.url, year, other)))
            yield Example(groups, guessed, other, series, False, "catch-all")
            if not has_year(root := address(page.url).origin + "/", year):
                front = _candidate(variations.front_page(page, root, name, year, dice))
                yield Example(
                    groups, front, year, dice.choice((series, Series(venue))), False, "front page"
                )
            if page.url.endswith("/"):
                moved = _candidate(variations.rehosted(page, name, year, dice))
                for known in (series, Series(venue)):
                    yield Example(groups, moved, year, known, True, "rehosted")

    def _as_named(self, listed: Venue, series_id: str, meeting: str) -> Iterator[Example]:
        homes = self._homes[series_id]
        stages = [self._knowing(listed, series_id, known) for known, _ in self._stages(homes)]
        for series in (*stages, self._having_seen(listed, series_id)):
            for year, home in homes.items():
                yield Example((series_id, series_id), home, year, series, True, meeting)

    def _of_another(
        self, listed: Venue, series_id: str, homes: Homes, meeting: str
    ) -> Iterator[Example]:
        groups = listed.id or series_id, series_id
        for series in (Series(listed), self._having_seen(listed, series_id)):
            for year, home in homes.items():
                yield Example(groups, home, year, series, False, meeting)

    def _met_by_search(self, listed: Venue, series_id: str | None) -> Iterator[Example]:
        """Yield the homes of other series that a search for a venue would bring up."""
        series, met = Series(listed), defaultdict[str, Homes](dict)
        for name in name_pairs(listed, former=False)[:1]:
            for hit in self._index_of_homes.search(query(name)):
                label, page = self._labels[hit.url], self._pages[hit.url]
                if (
                    label.series
                    and label.series != series_id
                    and label.year in series.claimed_years(page)
                ):
                    met[label.series][label.year or 0] = page
        for other_id, homes in met.items():
            named = replace(listed, id=series_id or listed.id)
            yield from self._of_another(named, other_id, homes, "in a real list")
        if series_id and met:
            known = self._knowing(listed, series_id, self._homes[series_id])
            for other_id, homes in met.items():
                for year, page in homes.items():
                    yield Example((series_id, other_id), page, year, known, False, "intruder")

    def _retitled(self, venue: Venue, other: Venue) -> Iterator[Example]:
        """Yield a home page without its acronym, and one that is a side event's."""
        groups, series, dice = (venue.id, venue.id), Series(venue), self._dice
        for year, home in self._some(self._homes[venue.id], 1).items() if venue.acronyms else ():
            word = listings.subject_word(other, dice)
            side = _candidate(variations.side_event(home.page, venue.acronyms[0], word, year, dice))
            if "workshop" not in venue.label.lower():
                yield Example(groups, side, year, series, False, "side event")
            bare = _candidate(variations.without_acronym(home.page, venue.acronyms[0], year))
            if series.is_as_listed(bare.profile.reading):
                yield Example(groups, bare, year, series, True, "no acronym")

    def _among_strangers(self, venue: Venue, other: Venue) -> Iterator[Example]:
        """Yield another series' homes among the venue's, and the venue's under another's names."""
        homes, groups = self._homes[venue.id], (venue.id, other.id)
        series = self._knowing(venue, venue.id, homes)
        for year, stranger in list(self._homes[other.id].items())[:3] if other != venue else ():
            yield Example(groups, stranger, year, series, False, "intruder")
            for own_year, home in self._some(homes, 3).items():
                if series.referrers(home, own_year) or len(homes) > 2:
                    yield Example(groups, home, own_year, series, True, "renamed", stranger.profile)


def _candidate(page: Page) -> Candidate:
    candidate = Candidate(page, page.url)
    candidate.profile = Profile(page)
    return candidate


def _is_part(labelled: LabelledPage) -> bool:
    """Whether it is a frame, or where a home page redirects to, and so met through that home."""
    is_target = labelled.kind == "redirect" and labelled.page.url == labelled.url
    return labelled.kind == "frame" or is_target
