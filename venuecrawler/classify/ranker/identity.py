"""Signals of whose page it is: the venue's own, or a namesake's, a guest's or a look-alike's."""

import re

from venuecrawler.classify import wording
from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.names import EVENT, GOOD_COVERAGE, Names, stems
from venuecrawler.classify.profile import Profile
from venuecrawler.classify.sites import site_of
from venuecrawler.items import Edition
from venuecrawler.names.folding import fold
from venuecrawler.names.years import YEAR

STRANGER = "-stranger"
READABLE_LENGTH = 400
FIRST_WORDS = 14
PLAIN_STEMS = {EVENT, *stems("home homepage welcome main page index")}
DATED_NAME = re.compile(r"([a-z][a-z\d-]{1,20}?)[ '-]{0,2}(?:19|20|')\d\d\b")


class Identity:
    """Shares are of a title's stems: `read` of the one that the reader took for the page's own."""

    def __init__(self, candidate: Candidate, names: Names, reading: Edition) -> None:
        self._page, self._profile, self._names = candidate.page, candidate.profile, names
        profile, self._title = candidate.profile, reading.title
        self.in_head = names.coverage(profile.head_stems)
        self.in_lead = names.coverage(profile.lead_stems)
        self.in_body = 1.0 if self.in_lead == 1 else names.coverage(stems(profile.body))
        read_stems = stems(fold(reading.title or ""))
        self.read, self.surplus = names.coverage(read_stems), names.surplus(read_stems)
        self.has_own_acronym = names.has_acronym(fold(reading.acronym or ""))
        self.has_other_acronym = (
            bool(names.acronyms and reading.acronym) and not self.has_own_acronym
        )
        self.is_in_title = names.mentioned(profile.title)
        self.another_name_leads = _another_name_leads(profile, names)

    def support(self) -> dict[str, float]:
        profile, names, url = self._profile, self._names, self._page.url
        opens_with_title = names.coverage(profile.head_stems[:FIRST_WORDS]) == 1
        return {
            "acronym_in_host": names.in_address(f"://{site_of(url)}"),
            "long_acronym_in_title": names.has_long_acronym(profile.title)
            and names.in_address(url),
            "title_leads": opens_with_title and self._has_title_of_venue(),
            "title_in_lead": self.in_lead**2,
            "title_unknown": not names.titles and self._is_named(profile.head, self.in_head),
            "acronym_unknown": not names.acronyms and self.in_lead == 1,
            "-name_only_as_host": self._is_named(profile.body, self.in_body)
            and not self._is_named(profile.lead, self.in_lead),
        }

    def doubts(self) -> dict[str, float]:
        """What a new name would explain, if something else shows the page to be the series'."""
        profile, names, has_titles = self._profile, self._names, bool(self._names.titles)
        is_up_front = self.is_in_title or names.in_address(self._page.url)
        is_in_head = self._is_named(profile.head, self.in_head)
        return {
            "-name_not_up_front": 0 if is_up_front else 0.5 if is_in_head else 1,
            "-title_of_another_event": not self.is_in_title and _names_an_event(profile.title),
            "-another_name_leads": self.another_name_leads,
            "-acronym_missing": bool(names.acronyms) and not names.has_acronym(profile.body),
            "-acronym_read_differs": self.has_other_acronym,
            "-title_missing": self._title_missing(),
            "-title_read_differs": bool(has_titles and self._title) * (1 - self.read),
            "-title_read_says_more": has_titles * self.surplus,
            STRANGER: self._is_namesake() or self._goes_by_another_name(),
        }

    def _is_named(self, folded: str, coverage: float) -> bool:
        return coverage >= GOOD_COVERAGE or self._names.has_acronym(folded)

    def _has_title_of_venue(self) -> bool:
        return self.read == 1 and not self.surplus

    def _title_missing(self) -> float:
        readable = min(len(self._page.text) / READABLE_LENGTH, 1)
        return bool(self._names.titles) * (1 - self.in_body) * readable

    def _is_namesake(self) -> bool:
        """The page spells its name out, and the venue's title is nowhere on it."""
        is_spelt_out = self._title or self._names.expansion(self._profile.lead)
        return bool(is_spelt_out) and self._title_missing() > 0.55

    def _goes_by_another_name(self) -> bool:
        """Titles of different events differ by a word, so without the acronym none may differ."""
        names, profile = self._names, self._profile
        if not names.acronyms:
            is_close = self.read >= GOOD_COVERAGE and self.surplus <= 0.2
            return not (is_close if self._title else self.in_head == 1)
        if self.has_other_acronym or self.another_name_leads:
            is_own = self.in_lead == 1 and (self.in_head == 1 or not self.another_name_leads)
            return not (is_own and names.is_title(self._title or ""))
        if names.has_acronym(f"{profile.title} {self._page.url.lower()}"):
            return False
        # Further down, the acronym may be a host's, and then the title says more than the venue's.
        if self.has_own_acronym or names.has_acronym(profile.head):
            return bool(names.titles) and self.surplus >= 0.5
        return not (self._has_title_of_venue() if self._title else self.in_head == 1)


def _names_an_event(title: str) -> bool:
    words = set(stems(wording.SECTION.sub(" ", title)))
    return bool(words - PLAIN_STEMS) and bool(YEAR.search(title) or EVENT in words)


def _another_name_leads(profile: Profile, names: Names) -> bool:
    """As in `XW 2019 (XC 2019 workshop)`, for XC."""
    if not (first := DATED_NAME.search(profile.title)) or first.start() > 15:
        return False
    opening = profile.title[: first.end()]
    is_ours = names.has_acronym(opening) or names.coverage(stems(opening))
    return not is_ours and _names_an_event(opening)
