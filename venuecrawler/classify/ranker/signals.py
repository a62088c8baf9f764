"""Everything that speaks for or against a page being a venue's home page in a year."""

import re
from math import log1p, tanh

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.ranker import marks
from venuecrawler.classify.ranker.names import GOOD_COVERAGE, Names, fold, stems
from venuecrawler.classify.ranker.series import Series
from venuecrawler.classify.ranker.shape import shape
from venuecrawler.classify.ranker.sites import site_of
from venuecrawler.edition import Edition
from venuecrawler.fetching.urls import FULL_YEAR, address, url_year, with_year

Signals = dict[str, float]
MAX_LINKS = 150
TITLE_PARTS = re.compile(r"\s[-–—·•:]+\s|\s?[|»]\s?|: ")


def page_signals(candidate: Candidate, year: int, series: Series) -> Signals:
    """All the signals but the genre score, which has its own model."""
    names = series.names(besides=year)
    reading = candidate.reading(year, series.venue)
    if (year, names) not in candidate.signals:
        candidate.signals[year, names] = (
            _year(candidate, year, names, reading)
            | _name(candidate, names, reading)
            | _shape(candidate, year, names)
            | _links(candidate, year, names)
            | _kind(candidate, names)
        )
    return candidate.signals[year, names] | _neighbours(candidate, year, series, reading)


def _year(candidate: Candidate, year: int, names: Names, reading: Edition) -> Signals:
    profile, url = candidate.profile, candidate.page.url
    in_url = with_year(url, year, 1) != url
    in_title = {*map(int, FULL_YEAR.findall(profile.title)), *names.dated(profile.title)}
    beside_name = names.dated(profile.body)
    stated = profile.years + beside_name
    share = stated.count(year) / len(stated) if stated else 0.0
    return {
        "year_in_url": in_url,
        "other_year_in_url": not in_url and url_year(url) is not None,
        "year_in_title": year in in_title,
        "other_year_in_title": bool(in_title) and year not in in_title,
        "year_in_head": str(year) in profile.head or year in names.dated(profile.head),
        "year_first_beside_name": beside_name[:1] == [year],
        "year_share": share,
        "year_outnumbered": any(stated.count(other) > stated.count(year) for other in set(stated)),
        "year_unstated": not share,
        "later_year_in_head": any(int(y) > year for y in FULL_YEAR.findall(profile.head)),
        "many_years_undated_url": (not in_url) * min(len(set(stated)), 8) / 8,
        "dates_read": bool(reading.start_date),
        "undated_url_without_dates": not in_url and not reading.start_date,
        "place_read": bool(reading.city or reading.online),
    }


def _name(candidate: Candidate, names: Names, reading: Edition) -> Signals:
    profile, url = candidate.profile, candidate.page.url
    in_head, in_lead = names.coverage(profile.head_stems), names.coverage(profile.lead_stems)
    in_body = in_lead if in_lead == 1 else names.coverage(stems(profile.body))
    read = names.coverage(stems(fold(reading.title or "")))
    has_titles = bool(names.titles)
    return {
        "acronym_in_host": names.in_address(f"://{site_of(url)}"),
        "acronym_in_url": names.in_address(url),
        "name_in_title": names.mentioned(profile.title),
        "name_in_head": names.has_acronym(profile.head) or in_head >= GOOD_COVERAGE,
        "acronym_missing": bool(names.acronyms) and not names.has_acronym(profile.body),
        "title_in_head": in_head**2,
        "title_in_lead": in_lead**2,
        "title_missing": has_titles * (1 - in_body),
        "title_read_differs": bool(has_titles and reading.title) * (1 - read),
        "acronym_read_differs": bool(
            names.acronyms and reading.acronym and not names.has_acronym(fold(reading.acronym))
        ),
    }


def _shape(candidate: Candidate, year: int, names: Names) -> Signals:
    """A page that the edition's root redirects to is judged by that root."""
    urls = [candidate.page.url]
    if url_year(candidate.entry) == year:
        urls.append(candidate.entry)
    place, url = min(
        ((shape(url, year, names), url) for url in urls),
        key=lambda pair: (pair[0].is_section, len(pair[0].below)),
    )
    parts = address(url)
    title_parts = TITLE_PARTS.split(candidate.profile.title)
    return {
        "below_root": bool(place.below),
        "section_in_url": place.is_section,
        "is_file": not parts.path.endswith("/"),
        "has_query": bool(parts.query),
        "depth": min(len(parts.segments), 5) / 5,
        "post_in_url": bool(
            marks.NOT_A_HOME_PATH.search(names.without_acronyms(parts.key.lower()))
        ),
        "section_in_title": any(
            marks.SECTION.match(part) and len(part) < 30 for part in title_parts
        ),
        "home_in_title": any(marks.HOME.fullmatch(part) for part in title_parts),
    }


def _links(candidate: Candidate, year: int, names: Names) -> Signals:
    page = candidate.page
    here, site = address(page.url).key, site_of(page.url)
    root = address(shape(page.url, year, names).root).key
    menu = outside = 0
    home_is_here = home_is_beside = points_away = False
    years = set()
    for link in page.links[:MAX_LINKS]:
        key, text = address(link.url).key, fold(link.text[:60])
        if key.startswith(root):
            menu += bool(marks.SECTION.search(text))
            if marks.HOME.fullmatch(text):
                home_is_here |= key == here
                home_is_beside |= key != here
            years.add(url_year(link.url))
        elif key.startswith(site):
            outside += not url_year(link.url)
        elif not points_away and url_year(link.url) == year:
            points_away = names.in_address(link.url) and not address(link.url).query
    return {
        "own_menu": min(menu, 6) / 6,
        "site_menu": tanh(outside / 10),
        "home_link_is_here": home_is_here,
        "home_link_is_elsewhere": home_is_beside and not home_is_here,
        "links_to_another_home": points_away,
        "holds_other_years": min(len(years - {None, year}), 3) / 3,
    }


def _kind(candidate: Candidate, names: Names) -> Signals:
    page, lead = candidate.page, candidate.profile.lead
    ends = f"{lead}\n{fold(page.text[-400:])}"
    return {
        "mail_marks": bool(marks.MAIL.search(f"{page.url} {ends}")) or lead.startswith("["),
        "listing_marks": min(len(set(marks.LISTING.findall(ends))), 3) / 3,
        "news_marks": min(len(set(marks.NEWS.findall(ends))), 2) / 2,
        "library_marks": min(len(marks.LIBRARY.findall(lead)), 4) / 4,
        "length": min(log1p(len(page.text)) / 8, 1),
    }


def _neighbours(candidate: Candidate, year: int, series: Series, reading: Edition) -> Signals:
    url = candidate.page.url
    keys = {address(url).key} | (
        {address(candidate.entry).key} if url_year(candidate.entry) == year else set()
    )
    neighbours = series.neighbours(year)
    dated = {y: entry for y in neighbours if with_year(entry := series.entries[y], y, 1) != entry}
    steps = [
        (reading.ordinal - edition.ordinal) / (year - y)
        for y, edition in neighbours.items()
        if reading.ordinal and edition.ordinal
    ]
    is_own_site = series.is_own_site(url, besides=year)
    follows_pattern = any(
        address(with_year(entry, y, year)).key in keys for y, entry in dated.items()
    )
    return {
        "follows_pattern": follows_pattern,
        "own_site": is_own_site,
        "off_pattern": len(dated) > 1 and not follows_pattern and not is_own_site,
        "linked": any(series.referrers.get(key, set()) - {year} for key in keys),
        "ordinal_fits": any(0.3 <= step <= 1 for step in steps),
        "ordinal_clashes": bool(steps) and not any(0 < step <= 1.5 for step in steps),
        "host_frequency": tanh(series.strangers[site_of(url)] / 5),
    }
