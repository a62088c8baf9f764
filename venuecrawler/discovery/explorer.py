"""Follow leads to pages, and put each year's pages before the pipelines."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterable

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.names import GOOD_COVERAGE
from venuecrawler.classify.series import SURE, Series
from venuecrawler.classify.shape import shape
from venuecrawler.classify.sites import catalogue_kind, site_of
from venuecrawler.classify.wording import PAST_EDITIONS
from venuecrawler.discovery.leads import Lead, Leads, Route
from venuecrawler.discovery.links import link_leads
from venuecrawler.discovery.task import Judge, Task, Web, YearCandidates
from venuecrawler.verdict import NO_YEAR, Outcome, Verdict
from venuecrawler.web.reply import Failure, Fate
from venuecrawler.web.urls import address, folders_above, has_year, url_year

MAX_NOTES = 4
ROUTINE = re.compile(r"^searched |HTTP 404$")
RECENT_YEARS = 3


class Explorer:
    def __init__(self, task: Task, web: Web, judge: Judge) -> None:
        self._task, self._web, self._judge = task, web, judge
        self.series = Series(task.venue)
        self.leads = Leads()
        #: Years that some page or hit ties to the venue, whether or not a home page is found.
        self.attested: set[int] = set()
        self._candidates: defaultdict[int, dict[str, Candidate]] = defaultdict(dict)
        self._pages: dict[tuple[str, str, str | None], Candidate] = {}
        self._verdicts: dict[int, Verdict] = {}
        #: Years for which a site, or the Wayback Machine, gave no answer to go by.
        self._site_trouble: set[int] = set()
        self._archive_trouble: set[int] = set()
        self._trouble_for_all = ""
        self._notes: defaultdict[int, list[str]] = defaultdict(list)
        self._harvested: set[tuple[str, bool]] = set()
        for year, edition in task.known.items():
            self.series.add(year, edition)

    def is_open(self, year: int) -> bool:
        verdict = self._verdicts.get(year)
        is_sure = verdict and verdict.edition and verdict.edition.confidence >= SURE
        return self._task.wants(year) and not is_sure

    def has_failed(self, year: int) -> bool:
        return year in self._site_trouble

    def note_trouble(self, cause: str) -> None:
        """Record trouble that may have hidden any year, so that none counts as a miss."""
        self._trouble_for_all = self._trouble_for_all or cause

    def note(self, year: int, text: str) -> None:
        self._notes[year].append(text)

    def revisit_known(self) -> None:
        """Take leads from the editions that earlier runs found."""
        task, homes = self._task, self.series.entries
        for year in filter(task.wants, homes):
            self.leads.add(Lead(Route.STATED, homes[year], year))
        if not homes:
            return
        # A longer walk starts from the oldest page's links. News shows at or above the newest.
        year = min(homes) if task.recheck is None else max(homes)
        if task.recheck is None or not has_year(homes[year], year):
            self.leads.add(Lead(Route.STATED, homes[year]))
        if task.recheck is None or year >= task.this_year - RECENT_YEARS:
            self._add_parent(shape(homes[year], year, self.series.names()).root, limit=1)

    async def follow_leads(self) -> bool:
        """One round. False when no lead is left."""
        batch = self.leads.take(self._is_worth)
        pages = await asyncio.gather(*map(self._open, batch))
        years: set[int] = set()
        for lead, page in zip(batch, pages, strict=True):
            if isinstance(page, Failure):
                self._fail(lead, page)
            else:
                years.update(self._admit(lead, page))
        await self.judge(years)
        return bool(batch)

    async def judge(self, years: Iterable[int] | None = None) -> None:
        """Without years, all that have pages: their neighbours may have changed."""
        for year in sorted(self._candidates if years is None else years, reverse=True):
            item = YearCandidates(self.series, year, list(self._candidates[year].values()))
            await self._judge(item)
            self._verdicts[year] = item.verdict
            if item.chosen and item.verdict.edition:
                self._accept(year, item.chosen, item)
            elif year not in self._task.known:
                self.series.remove(year)

    def verdicts(self, open_years: Iterable[int]) -> dict[int, Verdict]:
        """Return what became of each year that was looked at, or that trouble may have hidden."""
        hidden = set(open_years if self._trouble_for_all else ())
        failed = hidden | self._site_trouble | self._archive_trouble
        verdicts = {}
        for year in filter(self._task.wants, sorted({*self._verdicts, *self._notes, *hidden})):
            verdict = self._verdicts.get(year, Verdict(Outcome.ABSENT))
            if not verdict.edition:
                notes = [self._trouble_for_all * (year in hidden), *self._notes[year]]
                telling = sorted(filter(None, notes), key=lambda note: bool(ROUTINE.search(note)))
                reasons = filter(None, [verdict.reason, *dict.fromkeys(telling[:MAX_NOTES])])
                outcome = Outcome.FAILED if year in failed else verdict.outcome
                verdict = Verdict(outcome, "; ".join(reasons))
            verdicts[year] = verdict
        return verdicts

    def _is_worth(self, lead: Lead) -> bool:
        if lead.route is Route.CAPTURE and not self._web.has_archive:
            return False
        if lead.year == NO_YEAR:
            return lead.route is not Route.ASIDE or not self.series.editions
        if lead.route >= Route.CAPTURE and lead.year in self.series.editions:
            return False
        if lead.route is Route.MENTION and self.series.editions.keys().isdisjoint(
            (lead.year - 1, lead.year + 1)
        ):
            return False
        # Another year's page, though out of range, shows the pattern and links to the rest.
        is_only_clue = not self.series.editions and lead.route <= Route.HIT
        return self.is_open(lead.year) or is_only_clue

    async def _open(self, lead: Lead) -> Candidate | Failure:
        if lead.route is Route.CAPTURE:
            return await self._web.open_capture(lead.url, lead.year or self._task.this_year)
        return await self._web.open(lead.url)

    def _fail(self, lead: Lead, failure: Failure) -> None:
        place = "the Wayback Machine's " * (lead.route is Route.CAPTURE)
        if failure.fate is Fate.TROUBLE:
            self._trouble(lead, failure)
        self.note(lead.year or self._task.newest, f"{place}{lead.url}: {failure.cause}")
        if failure.fate is not Fate.REFUSED:
            self._try_capture(lead)

    def _trouble(self, lead: Lead, failure: Failure) -> None:
        year = lead.year or self._task.newest
        is_own = self.series.is_own_site(lead.url)
        if lead.route is Route.CAPTURE:
            self._archive_trouble.add(year)
        elif lead.route <= Route.HIT or (lead.route is Route.GUESS and is_own):
            self._site_trouble.add(year)
            if not lead.year and (is_own or self.series.names().in_address(lead.url)):
                self.note_trouble(f"{lead.url}: {failure.cause}")

    def _try_capture(self, lead: Lead) -> None:
        # A guess at this year's address that fails is far likelier wrong than already dead.
        may_have_died = (
            lead.year < self._task.this_year
            or lead.route < Route.GUESS
            or lead.year in self.attested
        )
        if lead.route < Route.CAPTURE and may_have_died:
            self.leads.add(lead._replace(route=Route.CAPTURE))

    def _admit(self, lead: Lead, page: Candidate) -> list[int]:
        """File a page under the years that it could be, and take its leads."""
        page = self._pages.setdefault((page.page.url, page.entry, page.capture), page)
        years = self.series.claimed_years(page)
        if not years or (lead.year and lead.year not in self._stated_years(page, years)):
            cause = "parked" if page.profile.is_parked else "not this edition"
            self.note(lead.year or self._task.newest, f"{page.capture or lead.url}: {cause}")
            if lead.year or page.profile.is_parked:
                self._try_capture(lead)
        if not page.profile.is_parked:
            self._harvest_unjudged(page, years)
        if catalogue_kind(page.page.url):
            return []
        wanted = [year for year in years if self._task.wants(year)]
        for year in wanted:
            self._candidates[year][f"{page.entry} {page.capture}"] = page
        return wanted

    def _stated_years(self, page: Candidate, claimed: list[int]) -> set[int]:
        """A redirect or a catch-all page answers any year's address, so the address is no proof."""
        stated = {*page.profile.years, *self.series.names().dated(page.profile.lead)}
        return stated.intersection(claimed)

    def _harvest_unjudged(self, page: Candidate, years: list[int]) -> None:
        names, url = self.series.names(), page.page.url
        is_named = names.has_acronym(page.profile.head)
        is_titled = names.coverage(page.profile.lead_stems) >= GOOD_COVERAGE
        # A host that merely ends in the acronym may be another series'.
        bears_name = names.has_acronym(url.lower()) or (is_named and names.in_address(url))
        is_own = bears_name and (is_titled or not names.titles) and not catalogue_kind(url)
        # A university's site holds an edition, but its other pages are not the series'.
        is_own |= self.series.is_own_site(url) and (is_named or is_titled or names.in_address(url))
        if is_own or is_named or is_titled:
            year = url_year(url) or (NO_YEAR if is_own or not years else years[0])
            is_a_list = not year or bool(PAST_EDITIONS.search(address(url).path.rpartition("/")[2]))
            self._harvest(page, year, is_own, vouches=is_own and is_a_list)
        if is_own and not url_year(url):
            self._add_parent(url)

    def _harvest(self, page: Candidate, year: int, is_own: bool, vouches: bool) -> None:
        if (page.page.url, vouches) in self._harvested:
            return
        self._harvested.add((page.page.url, vouches))
        for lead in link_leads(page.page, year, self.series, is_own):
            self.leads.add(lead)
            if vouches and lead.route is Route.LINK and lead.year:
                self.series.note_link(lead.url, year)
                self.attested.add(lead.year)
            elif vouches and lead.route is Route.MENTION:
                self.series.mentioned.add(address(lead.url).key)

    def _accept(self, year: int, page: Candidate, item: YearCandidates) -> None:
        assert item.verdict.edition
        entry = page.addresses(year)[0]
        self.series.add(year, item.verdict.edition, entry)
        if item.confidence >= SURE:
            self._harvest(page, year, is_own=True, vouches=True)
            self._add_parent(shape(entry, year, self.series.names()).root)

    def _add_parent(self, url: str, limit: int = 3) -> None:
        """The series' own page tends to sit above its editions, in the path or in the host."""
        parts, names = address(url), self.series.names()
        folders = [folder for folder in folders_above(url) if not url_year(folder)]
        if url_year(parts.origin) and (domain := parts.host.partition(".")[2]).count("."):
            folders = [f"{parts.origin.partition('//')[0]}//{domain}/"]
        for place, folder in enumerate(folders[:limit]):
            is_near = place == 0 and site_of(folder) == site_of(url) and url_year(url)
            if is_near or names.in_address(folder):
                self.leads.add(Lead(Route.GUESS, folder))
