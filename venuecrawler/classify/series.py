"""What is known of a series while its editions are being found."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.names import GOOD_COVERAGE, Names, names_of, stems
from venuecrawler.classify.sites import site_of
from venuecrawler.items import Edition, Venue
from venuecrawler.names.folding import fold
from venuecrawler.names.years import YEAR
from venuecrawler.web.reply import Hit
from venuecrawler.web.urls import address, original, url_year

SURE = 0.7


@dataclass
class Series:
    venue: Venue
    editions: dict[int, Edition] = field(default_factory=dict)
    #: By year, the address that led to each edition's page.
    entries: dict[int, str] = field(default_factory=dict)
    #: By address key, the years of the editions that link there; 0 is the series' site or the user.
    referrers: dict[str, set[int]] = field(default_factory=dict)
    #: Address keys that the series' pages link to with a year, but under another name.
    mentioned: set[str] = field(default_factory=set)
    #: By site, the search hits that are about something else.
    strangers: Counter[str] = field(default_factory=Counter)
    _learned: dict[int, tuple[str | None, str | None]] = field(default_factory=dict)

    def add(self, year: int, edition: Edition, entry: str | None = None) -> None:
        self.remove(year)
        self.editions[year] = edition
        self.entries[year] = entry or original(edition.url or "")
        if edition.confidence >= SURE:
            listed = self._names(())
            acronym, title = edition.acronym, edition.title
            is_known_title = title and listed.coverage(stems(fold(title))) >= GOOD_COVERAGE
            is_known_acronym = acronym and listed.has_acronym(fold(acronym))
            self._learned[year] = (
                None if is_known_acronym else acronym,
                None if is_known_title else title,
            )

    def remove(self, year: int) -> None:
        for by_year in (self.editions, self.entries, self._learned):
            by_year.pop(year, None)

    def names(self, besides: int | None = None) -> Names:
        """The listed names and those read since. A page never vouches for its own."""
        return self._names(
            [names for year, names in sorted(self._learned.items()) if year != besides]
        )

    def neighbours(self, year: int | None = None) -> dict[int, Edition]:
        return {y: e for y, e in self.editions.items() if y != year and e.confidence >= SURE}

    def is_current(self, edition: Edition) -> bool:
        """Whether an edition goes by the names that head the user's list."""
        current = names_of(self.venue.acronyms[:1], self.venue.titles[:1])
        has_title = current.coverage(stems(fold(edition.title or ""))) >= GOOD_COVERAGE
        return has_title and (not edition.acronym or current.has_acronym(fold(edition.acronym)))

    def is_named_in_full(self, folded: str) -> bool:
        """Whether a text has a title of this series, which a namesake's would not."""
        names = self.names()
        return not names.titles or names.coverage(stems(folded)) >= GOOD_COVERAGE

    def is_own_site(self, url: str, besides: int | None = None) -> bool:
        homes = [self.entries[year] for year in self.neighbours(besides)]
        return site_of(url) in map(site_of, (*homes, *self.venue.sites))

    def note_link(self, url: str, from_year: int) -> None:
        self.referrers.setdefault(address(url).key, set()).add(from_year)

    def note_hit(self, hit: Hit) -> bool:
        """Count a search hit for the host's frequency, and say whether it is about this series."""
        names = self.names()
        is_about = names.in_address(hit.url) or names.mentioned(fold(f"{hit.title}\n{hit.snippet}"))
        self.strangers[site_of(hit.url)] += not is_about
        return is_about

    def claimed_years(self, candidate: Candidate) -> list[int]:
        """The years whose edition a page could be; none if it is about something else."""
        profile, names, url = candidate.profile, self.names(), candidate.page.url
        is_related = (
            self.is_own_site(url)
            or names.in_address(url)
            or names.has_acronym(profile.lead)
            or names.coverage(profile.lead_stems) >= GOOD_COVERAGE
            or address(candidate.entry).key in self.referrers
            or address(candidate.entry).key in self.mentioned
        )
        if not is_related or profile.is_parked:
            return []
        stated = [*YEAR.findall(profile.head)[:2], *names.dated(profile.lead)[:1]]
        stated += [year for year, _ in Counter(profile.years).most_common(1)]
        # A title's year leaves no doubt about which edition an undated address holds now.
        titled = [*YEAR.findall(profile.title), *names.dated(profile.title)][:2]
        stated = titled if titled and not url_year(url) else stated
        years = [url_year(url), url_year(candidate.entry), *map(int, stated)]
        return [year for year in dict.fromkeys(years) if year]

    def _names(self, learned: Iterable[tuple[str | None, str | None]]) -> Names:
        venue = self.venue
        acronyms, titles = (
            [*venue.acronyms, *venue.former_acronyms],
            [*venue.titles, *venue.former_titles],
        )
        for acronym, title in learned:
            acronyms += [acronym] if acronym and acronym not in acronyms else []
            titles += [title] if title and title not in titles else []
        return names_of(tuple(acronyms), tuple(titles))
