"""Everything that speaks for or against a page being a venue's home page in a year.

Each signal lies between 0 and 1. One whose name starts with `-` can only speak against the page,
and any other only for it. Training keeps to that, so no quirk of the corpus turns one round.
"""

import re
from math import log1p, tanh

from venuecrawler.classify import wording
from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.names import Names, stems
from venuecrawler.classify.ranker.identity import STRANGER, Identity
from venuecrawler.classify.series import Series
from venuecrawler.classify.shape import shape
from venuecrawler.classify.sites import site_of
from venuecrawler.extract.edition import read_edition
from venuecrawler.items import Edition
from venuecrawler.names.folding import fold
from venuecrawler.names.years import YEAR
from venuecrawler.web.urls import address, has_year, url_year, with_year

Signals = dict[str, float]
FEATURES = """
    year_in_url year_in_title year_in_head year_share dates_read place_read -other_year_in_url
    -other_year_in_title -other_year_in_head -other_year_beside_name -other_years_prevail
    -only_other_years -undated -undated_among_many_years -undated_url_without_dates
    home_in_title -below_dated_root -file_below_root -folder_below_root -section_in_url
    -has_query -depth -post_in_url -section_in_title own_menu -site_menu -home_link_is_elsewhere
    -links_to_another_home -undated_link_to_this_year -holds_other_years length -many_events
    -mail_marks -listing_marks -news_marks -library_marks follows_pattern own_site linked
    ordinal_fits ordinal_is_next -off_pattern -ordinal_clashes -host_frequency acronym_in_host
    long_acronym_in_title title_leads title_in_lead title_unknown acronym_unknown
    -name_only_as_host -name_not_up_front -title_of_another_event -another_name_leads
    -acronym_missing -acronym_read_differs -title_missing -title_read_differs
    -title_read_says_more -signpost -stranger genre""".split()
SIGNPOST = "-signpost"
DOUBT_LEFT = 0.15
DOUBT_LEFT_BY_TITLE = 0.4
MAX_LINKS = 150
TITLE_PARTS = re.compile(r'\s[-·•:"]+\s|\s?\|\s?|: ')
DATED_ACRONYM = re.compile(r"\b([A-Z][A-Za-z]{0,8}[A-Z])[ '’-]{0,2}(?:19|20|['’])\d\d\b")


def page_signals(candidate: Candidate, year: int, series: Series) -> Signals:
    """All the signals but the genre score, which has its own model."""
    names = series.names(besides=year)
    reading = candidate.reading(year, series.venue)
    if (year, names) not in candidate.signals:
        identity = Identity(candidate, names, _self_description(candidate, year, names, reading))
        own = (
            identity.support()
            | _year(candidate, year, names, reading)
            | _shape(candidate, year, names)
            | _links(candidate, year, names)
            | _kind(candidate, names)
        )
        candidate.signals[year, names] = own, identity.doubts()
    own, doubts = candidate.signals[year, names]
    signals = own | _neighbours(candidate, year, series, reading)
    if _is_vouched_for(candidate, signals, series, names):
        doubts = {name: doubt * DOUBT_LEFT for name, doubt in doubts.items()}
    elif signals["title_leads"] and not doubts[STRANGER]:
        doubts = {name: doubt * DOUBT_LEFT_BY_TITLE for name, doubt in doubts.items()}
    return signals | doubts


def _self_description(candidate: Candidate, year: int, names: Names, reading: Edition) -> Edition:
    """Told a host conference's names, the reader finds them on its workshops' pages too."""
    is_up_front = names.has_acronym(f"{candidate.profile.title} {site_of(candidate.page.url)}")
    if is_up_front or not names.has_acronym(candidate.profile.body):
        return reading
    return read_edition(candidate.page, year, None)


def _is_vouched_for(candidate: Candidate, signals: Signals, series: Series, names: Names) -> bool:
    """Where the series' own pages or its pattern lead, a strange name is likely a new one."""
    is_in_line = signals["ordinal_is_next"] and address(candidate.entry).key in series.mentioned
    is_on_pattern = signals["follows_pattern"] and names.in_address(candidate.page.url)
    return bool(signals["linked"] or is_in_line or is_on_pattern)


def _year(candidate: Candidate, year: int, names: Names, reading: Edition) -> Signals:
    profile, url = candidate.profile, candidate.page.url
    in_url = has_year(url, year)
    in_title = {*map(int, YEAR.findall(profile.title)), *names.dated(profile.title)}
    in_head = {*map(int, YEAR.findall(profile.head)), *names.dated(profile.head)}
    beside_name = names.dated(profile.body)
    stated = profile.years + beside_name
    share = stated.count(year) / len(stated) if stated else 0.0
    is_undated = not (in_url or year in in_title or (reading.start_date and year in in_head))
    return {
        "year_in_url": in_url,
        "year_in_title": year in in_title,
        "year_in_head": year in in_head,
        "year_share": share,
        "dates_read": bool(reading.start_date),
        "place_read": bool(reading.city or reading.online),
        "-other_year_in_url": not in_url and url_year(url) is not None,
        "-other_year_in_title": bool(in_title) and year not in in_title,
        "-other_year_in_head": bool(in_head) and year not in in_head,
        "-other_year_beside_name": bool(beside_name) and year not in beside_name[:2],
        "-other_years_prevail": bool(stated and not reading.start_date) * (1 - share) ** 2,
        "-only_other_years": bool(stated) and not share,
        "-undated": is_undated,
        "-undated_among_many_years": is_undated * min(len(set(stated)), 8) / 8,
        "-undated_url_without_dates": not in_url and not reading.start_date,
    }


def _shape(candidate: Candidate, year: int, names: Names) -> Signals:
    """A page that the edition's root redirects to is judged by that root."""
    place, url = min(
        ((shape(url, year, names), url) for url in candidate.addresses(year)),
        key=lambda pair: (pair[0].is_section, len(pair[0].below)),
    )
    parts = address(url)
    undated = [segment for segment in parts.segments if not has_year(f"://x/{segment}", year)]
    title_parts = [part for part in TITLE_PARTS.split(candidate.profile.title) if len(part) < 30]
    is_own_address = url == candidate.page.url
    return {
        "home_in_title": any(wording.HOME.fullmatch(part) for part in title_parts),
        "-below_dated_root": bool(place.below) and has_year(place.root, year),
        "-file_below_root": bool(place.below) and not parts.path.endswith("/"),
        "-folder_below_root": bool(place.below) and parts.path.endswith("/"),
        "-section_in_url": place.is_section,
        "-has_query": bool(parts.query),
        "-depth": min(sum(not names.in_address(f"://{s}") for s in undated), 3) / 3,
        "-post_in_url": bool(
            wording.NOT_A_HOME_PATH.search(names.without_acronyms(parts.key.lower()))
        ),
        "-section_in_title": is_own_address and any(map(wording.SECTION.match, title_parts)),
    }


def _links(candidate: Candidate, year: int, names: Names) -> Signals:
    page = candidate.page
    here = {address(url).key for url in candidate.addresses(year)}
    site, root = site_of(page.url), address(shape(page.url, year, names).root).key
    menu = outside = 0
    home_is_here = home_is_beside = points_away = False
    years = set()
    for link in page.links[:MAX_LINKS]:
        key = address(link.url).key
        if key.startswith(root):
            text = link.text[:60].lower()
            menu += menu < 6 and bool(wording.SECTION.search(text))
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
        "own_menu": menu / 6,
        "-site_menu": tanh(outside / 10) * (not is_named_site),
        "-home_link_is_elsewhere": home_is_beside and not home_is_here,
        "-links_to_another_home": points_away and not is_named_site,
        "-undated_link_to_this_year": (points_away or year in years)
        and not any(has_year(url, year) for url in candidate.addresses(year)),
        SIGNPOST: _is_signpost(candidate, year, names),
        "-holds_other_years": min(len(years - {None, year}), 3) / 3,
    }


def _is_signpost(candidate: Candidate, year: int, names: Names) -> bool:
    """A society's or a series' front page, which announces `XC 2025` and links to it."""
    title, own = candidate.profile.title, candidate.addresses(year)
    if YEAR.search(title) or names.dated(title) or any(has_year(url, year) for url in own):
        return False
    return any(
        has_year(link.url, year)
        and names.dated(label := fold(link.text[:60])) == [year]
        and not stems(names.without_acronyms(label))
        and not shape(link.url, year, names).below
        for link in candidate.page.links[:MAX_LINKS]
    )


def _kind(candidate: Candidate, names: Names) -> Signals:
    page, lead = candidate.page, candidate.profile.lead
    # A site that bears the venue's name is no third party's, whatever it says.
    lead *= not names.in_address(f"://{site_of(page.url)}")
    ends = lead and f"{lead}\n{fold(page.text[-400:])}"
    return {
        "length": min(log1p(len(page.text)) / 8, 1),
        "-many_events": min(max(len(set(DATED_ACRONYM.findall(page.text[:3000]))) - 3, 0), 6) / 6,
        "-mail_marks": bool(wording.MAIL.search(f"{page.url} {ends}")) or lead.startswith("["),
        "-listing_marks": min(len(set(wording.LISTING.findall(ends))), 3) / 3,
        "-news_marks": min(len(set(wording.NEWS.findall(ends))), 2) / 2,
        "-library_marks": min(len(set(wording.LIBRARY.findall(lead))), 3) / 3,
    }


def _neighbours(candidate: Candidate, year: int, series: Series, reading: Edition) -> Signals:
    url = candidate.page.url
    keys = {address(each).key for each in candidate.addresses(year)}
    neighbours = series.neighbours(year)
    dated = {y: series.entries[y] for y in neighbours if has_year(series.entries[y], y)}
    gaps = [
        (reading.ordinal - edition.ordinal, year - y)
        for y, edition in neighbours.items()
        if reading.ordinal and edition.ordinal
    ]
    steps = [numbers / years for numbers, years in gaps]
    patterns = [address(with_year(entry, y, year)).key for y, entry in dated.items()]
    has_pattern = len(set(patterns)) <= len(patterns) / 2 and bool(patterns)
    is_own_site = series.is_own_site(url, besides=year)
    follows_pattern = not keys.isdisjoint(patterns)
    return {
        "follows_pattern": follows_pattern,
        "own_site": is_own_site,
        "linked": any(series.referrers.get(key, set()) - {year} for key in keys),
        "ordinal_fits": any(0.3 <= step <= 1 for step in steps),
        "ordinal_is_next": (1, 1) in gaps or (-1, -1) in gaps,
        "-off_pattern": has_pattern and not follows_pattern and not is_own_site,
        "-ordinal_clashes": bool(steps) and not any(0 < step <= 1.5 for step in steps),
        "-host_frequency": tanh(series.strangers[site_of(url)] / 5) * (not is_own_site),
    }
