"""Find the years in which a venue changed its name, and the period of each name."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from venuecrawler.items import Edition
from venuecrawler.names.acronyms import same_acronym
from venuecrawler.names.folding import fold
from venuecrawler.names.titles import same_title

# A name used for this many editions, after which the old one returns, was only a variant.
LONGEST_LAPSE = 2

Same = Callable[[str, str], bool]
_Names = tuple[tuple[int, str], ...]


@dataclass(frozen=True, slots=True)
class Rename:
    """`year` is that of the first edition seen under the new name."""

    year: int
    old_acronym: str | None
    new_acronym: str | None
    old_title: str | None
    new_title: str | None

    def __str__(self) -> str:
        if self.old_acronym and self.old_acronym != self.new_acronym:
            return f"{self.year}: {self.old_acronym} -> {self.new_acronym}"
        return f"{self.year}: {self.old_title} -> {self.new_title}"


@dataclass(frozen=True, slots=True)
class NameInUse:
    """An acronym and a title, with the first and last year in which editions bore them."""

    acronym: str | None
    title: str | None
    first: int | None
    last: int | None

    def __str__(self) -> str:
        name = ": ".join(filter(None, (self.acronym, self.title)))
        if self.first and self.last:
            years = " to ".join(map(str, dict.fromkeys((self.first, self.last))))
        else:
            years = f"from {self.first}" if self.first else f"until {self.last}"
        return f"{name} ({years})" if self.first or self.last else name


def find_renames(editions: Iterable[Edition]) -> list[Rename]:
    """Return the lasting changes of acronym or title, oldest first."""
    by_year = {edition.year: edition for edition in editions if edition.year and _is_sure(edition)}
    acronyms = {year: edition.acronym for year, edition in by_year.items() if edition.acronym}
    titles = {year: edition.title for year, edition in by_year.items() if edition.title}
    if len(set(acronyms.values())) < 2 and len(set(titles.values())) < 2:
        return []
    return list(_renames(tuple(acronyms.items()), tuple(titles.items())))


def names_in_use(editions: Sequence[Edition]) -> list[NameInUse]:
    """Return one period for each stretch between renames, under its usual spelling."""
    starts = [rename.year for rename in find_renames(editions)]
    periods = []
    for start, end in pairwise([0, *starts, 10_000]):
        own = [e for e in editions if e.year and start <= e.year < end and _is_sure(e)]
        acronym, title = _usual(e.acronym for e in own), _usual(e.title for e in own)
        years = [
            e.year or 0
            for e in own
            if _bears(e.acronym, acronym, same_acronym) or _bears(e.title, title, same_title)
        ]
        if years:
            periods.append(NameInUse(acronym, title, min(years), max(years)))
    return periods


def _is_sure(edition: Edition) -> bool:
    """A doubt about when or where it met is none about its name."""
    topics = {doubt["topic"] for doubt in edition.doubts}
    return not edition.flags or bool(topics and topics <= {"dates", "place"})


def _usual(names: Iterable[str | None]) -> str | None:
    """The commonest name; of equals, the one that came last."""
    counts = Counter(filter(None, names))
    return max(reversed(counts), key=counts.__getitem__, default=None)


def _bears(name: str | None, usual: str | None, same: Same) -> bool:
    return bool(name and usual and (name == usual or same(name, usual)))


@lru_cache(maxsize=4096)
def _renames(acronym_years: _Names, title_years: _Names) -> list[Rename]:
    acronyms, titles = dict(acronym_years), dict(title_years)
    wholly_new = _wholly_new_ends(acronyms, titles)
    acronym_from = _lasting_names(acronyms, same_acronym, wholly_new)
    # "The ICTG Conference on Tides" is the "Conference on Tides".
    own = set(map(fold, acronyms.values()))
    bare = {
        title: " ".join(word for word in title.split() if fold(word) not in own) or title
        for title in titles.values()
    }
    title_from = _lasting_names(
        titles, lambda a, b: same_title(a, b) or same_title(bare[a], bare[b]), wholly_new
    )
    return [
        Rename(
            year,
            _in_force(acronym_from, year - 1),
            _in_force(acronym_from, year),
            _in_force(title_from, year - 1),
            _in_force(title_from, year),
        )
        for year in sorted({*list(acronym_from)[1:], *list(title_from)[1:]})
    ]


def _wholly_new_ends(acronyms: Mapping[int, str], titles: Mapping[int, str]) -> set[int]:
    """The first and latest years, if they share neither name with their neighbour.

    No further edition can confirm such a name, but a variant does not change both.
    """
    years = sorted(acronyms.keys() & titles.keys())
    ends = [(years[0], years[1]), (years[-1], years[-2])] if len(years) > 1 else []
    return {
        end
        for end, neighbour in ends
        if not same_acronym(acronyms[end], acronyms[neighbour])
        and not same_title(titles[end], titles[neighbour])
    }


def _lasting_names(names: Mapping[int, str], same: Same, trusted: set[int]) -> dict[int, str]:
    """The usual spelling of each name that lasted, by the year it began."""
    years = sorted(names)
    confirmed = [
        year
        for position, year in enumerate(years)
        if year in trusted
        or any(
            other != year and same(names[year], names[other])
            for other in years[max(position - 2, 0) : position + 3]
        )
    ]
    runs = _runs(confirmed, names, same)
    passing = {
        year
        for before, run, after in zip(runs, runs[1:], runs[2:], strict=False)
        if len(run) <= (LONGEST_LAPSE if same(names[before[-1]], names[after[0]]) else 1)
        for year in run
    }
    lasting = [year for year in confirmed if year not in passing]
    return {
        run[0]: Counter(names[year] for year in run).most_common(1)[0][0]
        for run in _runs(lasting, names, same)
    }


def _runs(years: Sequence[int], names: Mapping[int, str], same: Same) -> list[list[int]]:
    runs: list[list[int]] = []
    for year in years:
        if runs and all(same(names[year], names[other]) for other in runs[-1]):
            runs[-1].append(year)
        else:
            runs.append([year])
    return runs


def _in_force(name_from: Mapping[int, str], year: int) -> str | None:
    begun = [name for start, name in name_from.items() if start <= year]
    return begun[-1] if begun else None
