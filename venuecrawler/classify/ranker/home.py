"""Signals that a page is an edition's home for a year, supposing that it is about the venue."""

import re
from math import tanh

from venuecrawler.classify import wording
from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.names import Names, stems
from venuecrawler.classify.profile import Profile
from venuecrawler.classify.ranker.linear import Signals, share
from venuecrawler.classify.series import Series
from venuecrawler.classify.shape import shape
from venuecrawler.classify.sites import host_of
from venuecrawler.names.folding import fold
from venuecrawler.names.years import YEAR
from venuecrawler.web.urls import address, has_year, url_year, with_year

FEATURES = """
    year_in_title dates_read place_read -other_year_in_url -other_year_in_title -other_year_in_head
    -other_year_beside_name -other_years_prevail -year_not_on_page -later_years -undated
    -dates_of_another_year
    -below_dated_root -file_below_root -section_in_url -section_above -has_query -depth
    -post_in_url -section_in_title -series_page
    own_menu -site_menu -home_link_is_elsewhere -links_to_another_home -undated_link_to_this_year
    -signpost
    genre -mail_marks -listing_marks -news_marks -library_marks
    follows_pattern linked""".split()
MAX_LINKS, MAX_LABEL = 150, 60
SHORT_PART = 30
FULL_MENU, LARGE_MENU = 6, 10
FOOT_LENGTH = 400
LANGUAGE_CHOICE = re.compile(r"\?(?:lang|language|locale|hl)=[\w-]+")


def home_signals(candidate: Candidate, year: int, series: Series) -> Signals:
    """Return all the signals but the genre score, which has its own model."""
    names = series.names()
    if (year, names) not in candidate.signals:
        candidate.signals[year, names] = (
            _year(candidate.profile, year, names)
            | _shape(candidate, year, names)
            | _links(candidate, year, names)
            | _kind(candidate.profile, names)
        )
    return candidate.signals[year, names] | _neighbours(candidate, year, series)


def _year(profile: Profile, year: int, names: Names) -> Signals:
    reading, url = profile.reading, profile.page.url
    has_dates = (reading.start_date or "").startswith(str(year))
    in_url = has_year(url, year)
    in_title = {*map(int, YEAR.findall(profile.title)), *names.dated(profile.title)}
    in_head = {*map(int, YEAR.findall(profile.head)), *names.dated(profile.head)}
    beside_name = names.dated(profile.body)
    stated = profile.years + beside_name
    others = 1 - stated.count(year) / len(stated) if stated else 0
    is_undated = not (in_url or year in in_title or (has_dates and year in in_head))
    return {
        "year_in_title": year in in_title,
        "dates_read": has_dates,
        "place_read": bool(reading.city or reading.online),
        "-other_year_in_url": not in_url and url_year(url) is not None,
        "-other_year_in_title": bool(in_title) and year not in in_title,
        "-other_year_in_head": bool(in_head) and year not in in_head,
        "-other_year_beside_name": bool(beside_name) and year not in beside_name[:2],
        "-other_years_prevail": not has_dates and others**2,
        "-undated": is_undated,
        "-dates_of_another_year": bool(reading.start_date) and not has_dates,
        "-year_not_on_page": year not in stated,
        "-later_years": sum(other > year + 1 for other in stated) / max(len(stated), 1),
    }


def _shape(candidate: Candidate, year: int, names: Names) -> Signals:
    """Return what the address says. A page that a root redirects to is judged by that root."""
    place, url = min(
        ((shape(url, year, names), url) for url in candidate.addresses(year)),
        key=lambda pair: (pair[0].is_section, len(pair[0].below)),
    )
    parts = address(url)
    undated = [
        segment
        for segment in parts.segments[host_of(url).count("/") :]
        if not (has_year(f"://x/{segment}", year) or wording.HOME.fullmatch(segment))
    ]
    title_parts = [part for part in candidate.profile.title_parts if len(part) < SHORT_PART]
    is_own_address = url == candidate.page.url
    return {
        "-series_page": not has_year(url, year)
        and bool(wording.SERIES.search(f"{parts.path.lower()} {candidate.profile.title}")),
        "-below_dated_root": bool(place.below) and has_year(place.root, year),
        "-file_below_root": bool(place.below) and not parts.path.endswith("/"),
        "-section_in_url": place.is_section,
        "-section_above": any(map(wording.SECTION.match, undated[:-1] if place.below else undated)),
        "-has_query": bool(LANGUAGE_CHOICE.sub("", parts.query))
        and not has_year(f"://x/{parts.query}", year),
        "-depth": share(sum(not names.in_address(f"://{s}") for s in undated), 3),
        "-post_in_url": bool(
            wording.NOT_A_HOME_PATH.search(names.without_acronyms(parts.key.lower()))
        ),
        "-section_in_title": is_own_address and any(map(wording.SECTION.match, title_parts)),
    }


def _links(candidate: Candidate, year: int, names: Names) -> Signals:
    page = candidate.page
    here = {address(url).key for url in candidate.addresses(year)}
    site, root = host_of(page.url), address(shape(page.url, year, names).root).key
    menu = outside = 0
    home_is_here = home_is_beside = points_away = False
    years = set()
    for link in page.links[:MAX_LINKS]:
        key = address(link.url).key
        if key.startswith(root):
            text = fold(link.text[:MAX_LABEL])
            menu += menu < FULL_MENU and bool(wording.SECTION.search(text))
            if wording.HOME.fullmatch(text):
                home_is_here |= key in here
                home_is_beside |= key not in here
            if not url_year(page.url):
                years.add(url_year(link.url))
        elif key.startswith(site):
            outside += not url_year(link.url)
        elif not points_away and has_year(link.url, year):
            points_away = names.in_address(link.url) and not address(link.url).query
    is_named_site = names.in_address(f"://{site}")
    return {
        "own_menu": menu / FULL_MENU,
        "-site_menu": tanh(outside / LARGE_MENU) * (not is_named_site),
        "-home_link_is_elsewhere": home_is_beside and not home_is_here,
        "-links_to_another_home": points_away and not is_named_site,
        "-undated_link_to_this_year": (points_away or year in years)
        and not any(has_year(url, year) for url in candidate.addresses(year)),
        "-signpost": _is_signpost(candidate, year, names),
    }


def _is_signpost(candidate: Candidate, year: int, names: Names) -> bool:
    """Whether it is a front page that announces `XC 2025` and links to it."""
    title, own = candidate.profile.title, candidate.addresses(year)
    if YEAR.search(title) or names.dated(title) or any(has_year(url, year) for url in own):
        return False
    return any(
        has_year(link.url, year)
        and names.dated(label := fold(link.text[:MAX_LABEL])) == [year]
        and not stems(names.without_acronyms(label))
        and not shape(link.url, year, names).below
        for link in candidate.page.links[:MAX_LINKS]
    )


def _kind(profile: Profile, names: Names) -> Signals:
    page, lead = profile.page, profile.lead
    # A site that bears the venue's name is no third party's, whatever it says.
    lead *= not names.in_address(f"://{host_of(page.url)}")
    ends = lead and f"{lead}\n{fold(page.text[-FOOT_LENGTH:])}"
    return {
        "-mail_marks": bool(wording.MAIL.search(f"{page.url} {ends}")) or lead.startswith("["),
        "-listing_marks": share(len(set(wording.LISTING.findall(ends))), 3),
        "-news_marks": share(len(set(wording.NEWS.findall(ends))), 2),
        "-library_marks": share(len(set(wording.LIBRARY.findall(lead))), 3),
    }


def _neighbours(candidate: Candidate, year: int, series: Series) -> Signals:
    keys = {address(each).key for each in candidate.addresses(year)}
    entries = {other: series.entries[other] for other in series.neighbours(year)}
    patterns = [
        address(with_year(entry, other, year)).key
        for other, entry in entries.items()
        if has_year(entry, other)
    ]
    return {
        "follows_pattern": not keys.isdisjoint(patterns),
        "linked": bool(series.referrers(candidate, year)),
    }
