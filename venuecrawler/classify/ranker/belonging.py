"""Signals that a page is the series': its names, its site's, and its ties to other editions."""

from collections.abc import Callable
from functools import lru_cache
from statistics import fmean

from venuecrawler.classify.candidate import Candidate
from venuecrawler.classify.names import Names, names_of
from venuecrawler.classify.profile import Profile
from venuecrawler.classify.ranker.linear import Signals, probability
from venuecrawler.classify.series import Series
from venuecrawler.items import Edition
from venuecrawler.names.folding import fold
from venuecrawler.names.titles import Likeness, title_parts
from venuecrawler.web.urls import address, has_year

OWN = "named -misnamed site_best site_mean -site_mean".split()
TIES = "linked same_site named_as_neighbour ordinal_fits".split()
FEATURES = OWN + TIES
#: Log-odds beyond this are certainty either way.
CERTAIN = 8
Naming = Callable[[Profile, Names], float]


def site_signals(profile: Profile, site: list[Profile], names: Names, naming: Naming) -> Signals:
    """Return how well a page and the other pages of its site go by these names."""
    own = _scaled(naming(profile, names))
    others = [_scaled(naming(other, names)) for other in site]
    spelt = [each for page in site if (each := _likeness(page, names)) is not None]
    # An acronym proves nothing against the different title that the rest of its site spells out.
    if max(spelt, default=None) is Likeness.DIFFERENT and _likeness(profile, names) is None:
        own = min(own, 0)
    mean = fmean(others or [0])
    return {
        "named": max(own, 0),
        "-misnamed": max(-own, 0),
        "site_best": max([0, *others]),
        "site_mean": max(mean, 0),
        "-site_mean": max(-mean, 0),
    }


def tie_signals(candidate: Candidate, year: int, series: Series, naming: Naming) -> Signals:
    """Return what ties a page to the editions that are sure, whatever it calls itself."""
    profile, neighbours = candidate.profile, series.neighbours(year)
    url, keys = candidate.addresses(year)[0], {address(u).key for u in candidate.addresses(year)}
    number = profile.reading.ordinal
    gaps = [(number - e.ordinal, year - y) for y, e in neighbours.items() if number and e.ordinal]
    nearest = neighbours[min(neighbours, key=lambda y: abs(y - year))] if neighbours else None
    names = nearest and _names_of(nearest, series.listed)
    as_neighbour = probability(naming(profile, names)) if names else 0
    is_next = (1, 1) in gaps or (-1, -1) in gaps
    return {
        # A dated link under another name may be to any event, unless the number is the next.
        "linked": bool(series.referrers(candidate, year))
        or (is_next and not keys.isdisjoint(series.mentioned)),
        "same_site": _is_in_one_hand(url, year, series.listed) and series.is_own_site(url, year),
        "named_as_neighbour": max(as_neighbour - probability(naming(profile, series.listed)), 0),
        "ordinal_fits": any(years in (numbers, 2 * numbers) for numbers, years in gaps),
    }


def _likeness(profile: Profile, names: Names) -> Likeness | None:
    """Return how like the venue's the title is that a page gives its event, if it gives one."""
    title = profile.reading.title or ""
    return _compared(title, names) if title_parts(title).kinds else None


@lru_cache(maxsize=16384)
def _compared(title: str, names: Names) -> Likeness | None:
    closest = names.compare([fold(title)])
    return closest.likeness if closest else None


def _is_in_one_hand(url: str, year: int, names: Names) -> bool:
    """Whether one owner has this named address in every year. Anyone may register `xc2019.org`."""
    parts = address(url)
    is_dated_host = has_year(parts.origin, year)
    return names.in_address(f"://{parts.host.partition('.')[2]}" if is_dated_host else url)


def _names_of(edition: Edition, listed: Names) -> Names:
    acronyms = (edition.acronym,) if edition.acronym else listed.acronyms
    return names_of(acronyms, (edition.title,) if edition.title else listed.titles)


def _scaled(odds: float) -> float:
    return max(min(odds / CERTAIN, 1), -1)
