"""Find the years in which a venue changed its name."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from venuecrawler.items import Edition
from venuecrawler.names.folding import words
from venuecrawler.names.vocabulary import INTEREST_GROUP, SPONSORS

SOCIETIES = SPONSORS | {"aaai"}
FILLER = frozenset(
    """a an and annual at biennial for in international joint of on the to with
    anual da das de del do dos e el em en internacional la para sobre y
    des du et internationale le les sur der die fur und""".split()
)
EVENT_KINDS = frozenset(
    """colloquium conference congress forum meeting seminar summit symposium workshop
    conferencia congreso congresso encontro simposio atelier colloque konferenz tagung""".split()
)
NOT_SUBJECT = SOCIETIES | FILLER | EVENT_KINDS
# Enough of a word to tell it from others, but not "organisation" from "organization".
STEM_LENGTH = 6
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


def find_renames(editions: Iterable[Edition]) -> list[Rename]:
    """The lasting changes of acronym or title, oldest first."""
    by_year = {edition.year: edition for edition in editions if edition.year is not None}
    acronyms = {year: edition.acronym for year, edition in by_year.items() if edition.acronym}
    titles = {year: edition.title for year, edition in by_year.items() if edition.title}
    if len(set(acronyms.values())) < 2 and len(set(titles.values())) < 2:
        return []
    return list(_renames(tuple(acronyms.items()), tuple(titles.items())))


@lru_cache(maxsize=4096)
def _renames(acronym_years: _Names, title_years: _Names) -> list[Rename]:
    acronyms, titles = dict(acronym_years), dict(title_years)
    wholly_new = _wholly_new_ends(acronyms, titles)
    acronym_from = _lasting_names(acronyms, _same_acronym, wholly_new)
    title_from = _lasting_names(titles, same_title, wholly_new)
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
        if not _same_acronym(acronyms[end], acronyms[neighbour])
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


@lru_cache(maxsize=4096)
def _same_acronym(one: str, other: str) -> bool:
    first, second = ("".join(w for w in words(name) if w not in SOCIETIES) for name in (one, other))
    return first == second


@lru_cache(maxsize=4096)
def same_title(one: str, other: str) -> bool:
    """A title may leave out its kind of event, but a workshop that becomes a conference differs."""
    first, second = set(words(one)), set(words(other))
    kinds = sorted((first & EVENT_KINDS, second & EVENT_KINDS), key=len)
    if not kinds[0] <= kinds[1]:
        return False
    first_subject, second_subject = _subject(one), _subject(other)
    hyphens_aside = "".join(first_subject) == "".join(second_subject)
    return hyphens_aside or _stems(first_subject) == _stems(second_subject)


def _subject(title: str) -> list[str]:
    return [w for w in words(title) if w not in NOT_SUBJECT and not INTEREST_GROUP.fullmatch(w)]


def _stems(subject: Iterable[str]) -> set[str]:
    return {word.removesuffix("s")[:STEM_LENGTH] for word in subject}
