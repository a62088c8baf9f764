"""Work out what each column of a venue list holds, from its heading or else from its cells."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache

from icnde.errors import InputError
from venuecrawler.names.acronyms import is_acronym
from venuecrawler.names.folding import plain_words, words

_ACRONYM = (
    "(?:acronyms?|siglas?|acronimos?|short names?|abbreviation|abbr|abbrev|刊物名称|\\w*简称)"
)
_TITLE = "(?:(?:full |long )?(?:titles?|names?)|nomes?|titulos?|nombres?|\\w*全称)"
_VENUE = (
    "(?:venue|conference|conf|event|series|journal|evento|conferencia|periodico|veiculo|source)"
)
_FORMER = "(?:former|formerly|previous|old|anterior|anteriores|antig[oa]s?)"
_OTHER = "(?:alt|alternative|other|alternativ[oa]s?)"
_GRADE = "(?:qualis|estrato|rank|ranking|rating|class|grade|tier|quartile|classificacao|avaliacao)"


def _qualified(name: str, qualifier: str) -> str:
    return f"{qualifier} {name}|{name} (?:d[aeo] )?{qualifier}"


# The roles are Venue's fields. Where several columns give an id, the earlier pattern wins.
_HEADINGS = [
    (role, re.compile(pattern))
    for role, pattern in [
        ("id", "id ?class"),
        ("id", "venue id"),
        ("id", "id|comp id|(?:conference|event|source) ?id"),
        ("acronyms", f"{_ACRONYM}|{_qualified(_ACRONYM, _VENUE)}"),
        ("titles", f"{_TITLE}|{_qualified(_TITLE, _VENUE)}"),
        ("titles", _VENUE.replace("|source", "")),
        ("acronyms", f"alias(?:es)?|{_qualified(_ACRONYM, _OTHER)}"),
        ("titles", _qualified(_TITLE, _OTHER)),
        ("former_acronyms", _qualified(_ACRONYM, _FORMER)),
        ("former_titles", _qualified(_TITLE, _FORMER)),
        (
            "abbreviations",
            "abbreviations|title ab?brev|abbreviated (?:source )?title|(?:jcr|iso) abbreviation",
        ),
        ("type", "(?:pub |venue )?type|tipo|kind|source type|\\w*类别 \\w*刊物 会议"),
        ("sites", "(?:web ?)?sites?|urls?|home ?page|link|网址"),
        ("dblp", "dblp(?: id| key| url| link)?"),
        ("issns", "(?:[ep] ?|print |online )?issns?"),
        ("grades", "grades"),
        ("remarks", "name remarks"),
        ("grade", rf"(?:\w+ )?{_GRADE}(?: \d{{4}})*|qualis \w+|core(?: ?\d{{4}})?|h5? ?index"),
        (
            "grade",
            r"rank source|impact factor(?: \w+)*|sjr best quartile|\w*(?:推荐类型|等级|级别)",
        ),
        ("grade", r"(?:\d{4} )?(?:5 year )?(?:sjr|j?if|jci|snip|citescore)(?: \d{4})?"),
    ]
]
#: What `--map` may call a column, and the role that this gives it.
FIELDS = {
    **{name: name for name in ("id", "type", "grade", "dblp", "ignore")},
    **{name: name + "s" for name in ("acronym", "title", "former_acronym", "former_title")},
    **{name: name + "s" for name in ("abbreviation", "site", "issn")},
}
_MAPPED = re.compile(rf"(.*) \[({'|'.join(FIELDS)})\]")
_GRADE_CELL = re.compile(r"[ABCQ][1-5*+-]{0,2}")
_RANKING_CELL = re.compile(r"[A-Z]+ ?(?:19|20)\d\d")
_ISSN_CELL = re.compile(r"\d{4}-\d{3}[\dXx]")


@lru_cache(maxsize=256)
def roles(headings: tuple[str, ...]) -> dict[str, list[str]]:
    """The headings that fill each role, the best first."""
    found: dict[str, list[str]] = {}
    unclaimed = {}
    has_quartile = any("quartile" in heading.lower() for heading in headings)
    for heading in headings:
        if given := _MAPPED.fullmatch(heading):
            found.setdefault(FIELDS[given[2]], []).append(heading)
        # Beside quartiles, a rank is a place in a table and no grade.
        elif len(heading) < 60 and not (has_quartile and "rank" in words(heading)):
            unclaimed[heading] = plain_words(heading)
    for role, pattern in _HEADINGS:
        for heading in [h for h, key in unclaimed.items() if pattern.fullmatch(key)]:
            found.setdefault(role, []).append(heading)
            del unclaimed[heading]
    return found


def mapped(heading: str, fields: Mapping[str, str]) -> str:
    """Return a heading with the field that the user gave it, if any, as in `Nota [grade]`."""
    field = next((f for name, f in fields.items() if plain_words(name) == plain_words(heading)), "")
    return f"{heading} [{field}]" if field else heading


def describe(headings: Sequence[str], fields: Mapping[str, str]) -> list[str]:
    """Return a line on the columns that are used, and one on those that are ignored."""
    bare = {heading: _MAPPED.sub(r"\1", heading).strip() for heading in headings}
    if unknown := [n for n in fields if plain_words(n) not in map(plain_words, bare.values())]:
        raise InputError(f"no column is called {unknown[0]!r}: {', '.join(bare.values()):.300}")
    role_of = {h: role for role, own in roles(tuple(headings)).items() for h in own}
    used = {
        h: role_of[h].removesuffix("s") for h in headings if role_of.get(h, "ignore") != "ignore"
    }
    ignored = [bare[h] for h in headings if h not in used and bare[h]]
    lines = ["used: " + ", ".join(f"{bare[h]} as {role}" for h, role in used.items())] * bool(used)
    return lines + [f"ignored (see --map): {', '.join(ignored)}"] * bool(ignored)


def names_venues(headings: Sequence[str]) -> bool:
    return not roles(tuple(headings)).keys().isdisjoint({"acronyms", "titles"})


def are_grades(headings: Collection[str]) -> bool:
    return len(roles(tuple(headings)).get("grade", ())) == len(headings)


def grade_name(heading: str) -> str:
    name = "_".join(words(_MAPPED.sub(r"\1", heading)))
    return "qualis" if name in ("estrato", "qualis_estrato", "estrato_qualis") else name


def guess_headings(rows: Sequence[Sequence[str]]) -> list[str]:
    """Headings for a table that has none. A column of no known kind is called `column N`."""
    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    headings = [f"column {number}" for number in range(1, len(columns) + 1)]
    for heading, fits in _CELL_TESTS.items():
        for place, cells in enumerate(columns):
            if headings[place].startswith("column") and cells and fits(cells, len(rows)):
                headings[place] = heading
                break
    return headings


def _share(test: Callable[[str], object], cells: Sequence[str]) -> float:
    return sum(1 for cell in cells if test(cell)) / len(cells)


def _are_ids(cells: Sequence[str], row_count: int) -> bool:
    # A handful of numbers may differ by chance, as years or h-indexes do.
    return row_count >= 50 and len(set(cells)) == row_count and _share(str.isdigit, cells) == 1


def _are_acronyms(cells: Sequence[str], row_count: int) -> bool:
    named = _share(lambda cell: is_acronym(cell) and cell != cell.lower(), cells)
    return named > 0.7 and len(set(cells)) > row_count / 2


def _are_titles(cells: Sequence[str], row_count: int) -> bool:
    worded = _share(lambda cell: sum(map(str.isalpha, words(cell))) > 1, cells)
    return worded > 0.7 and len(set(cells)) > row_count / 2


_CELL_TESTS: dict[str, Callable[[Sequence[str], int], bool]] = {
    "id": _are_ids,
    "issn": lambda cells, _: _share(_ISSN_CELL.fullmatch, cells) > 0.7,
    "site": lambda cells, _: _share(lambda cell: cell.startswith("http"), cells) > 0.7,
    "rank": lambda cells, _: _share(_GRADE_CELL.fullmatch, cells) > 0.7,
    "rank source": lambda cells, _: (
        _share(_RANKING_CELL.fullmatch, cells) > 0.9 and len(set(cells)) < len(cells) / 2
    ),
    "acronym": _are_acronyms,
    "title": _are_titles,
}
