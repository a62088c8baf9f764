"""The records that `match` writes, and its count of papers by grade and year."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from icnde.files import Format, write_records
from icnde.files.formats import JSON_LINES, format_named_by
from icnde.files.spreadsheets import Sheet, write_workbook
from venuecrawler.citations.entry import Entry, Match
from venuecrawler.citations.grading import ListFile, Ranking

# A column with more values than this, or with numbers, is a measure and no scale of grades.
_MOST_GRADES = 12
_NO_GRADE = "no grade"


class Results:
    """Makes a record of each entry's answers, and counts them."""

    def __init__(self, rankings: Sequence[Ranking], is_table: bool) -> None:
        self._rankings = rankings
        self._is_table = is_table
        self._outcomes: Counter[str] = Counter()
        self._papers: dict[str, Counter[tuple[int | None, str]]] = defaultdict(Counter)

    def record(self, entry: Entry, answers: Sequence[tuple[Match, ListFile]]) -> dict[str, Any]:
        """Return an entry's fields and its answer by the first list that has one.

        With several lists, each has its own grades, and its own answer under `lists`.
        """
        matches = [found for found, _ in answers]
        best = max(matches, key=lambda found: 2 if found.venue else bool(found.host))
        self._outcomes[_outcome(best)] += 1
        record = {**entry.fields, "text": entry.text, **_answer(best)}
        if best.year:
            record["year"] = best.year
        grades: dict[str, str | None] = {}
        lists = {}
        for ranking, (found, file) in zip(self._rankings, answers, strict=True):
            prefix = f"{ranking.name}_" if len(answers) > 1 else ""
            own = ranking.with_own_grade_names(found).grades
            for name in ranking.grade_names:
                grades[name if name == ranking.name else prefix + name] = own.get(name)
            lists[prefix] = {"list": Path(file.path).name} if ranking.files[1:] else {}
            lists[prefix] |= _answer(found) if prefix else {}
        for name, grade in grades.items():
            self._papers[name][best.year or entry.year, grade or _NO_GRADE] += 1
        others = [{"venue_id": v.id, "venue_name": v.label} for v in best.alternatives]
        if self._is_table:
            flat = {prefix + k: v for prefix, answer in lists.items() for k, v in answer.items()}
            names = " | ".join(other["venue_name"] for other in others)
            return record | grades | {"alternatives": names} | flat
        record |= {"grades": {n: g for n, g in grades.items() if g}, "alternatives": others}
        return record | lists.get("", {"lists": {p[:-1]: answer for p, answer in lists.items()}})

    def by_grade_and_year(self) -> dict[str, list[list[Any]]]:
        """Return a table for each scale of grades: a heading, a row for each year, and totals."""
        tables: dict[str, list[list[Any]]] = {}
        for name, counts in self._papers.items():
            scale = sorted({grade for _, grade in counts}, key=lambda g: g.replace("*", " ") + "!")
            if scale == [_NO_GRADE] or len(scale) > _MOST_GRADES or any(map(_is_measure, scale)):
                continue
            years = sorted({year for year, _ in counts}, key=lambda year: year or 9999)
            rows = [[year or "no year", *(counts[year, g] for g in scale)] for year in years]
            total = ["all", *(sum(counts[year, g] for year in years) for g in scale)]
            tables[name] = [[name, *scale], *(rows if years != [None] else []), total]
        return tables

    def summary(self) -> str:
        """Return the number of strings with each outcome, and the tables, as text."""
        counts = ", ".join(f"{n:,} {outcome}" for outcome, n in sorted(self._outcomes.items()))
        lines = [f"strings: {counts}" if counts else "no strings to match"]
        for ranking in self._rankings:
            if ranking.files[1:]:
                editions = ", ".join(f"{file.path} from {file.year}" for file in ranking.files)
                lines.append(f"editions of {ranking.name}: {editions}")
        for table in self.by_grade_and_year().values():
            widths = [max(len(str(cell)) for cell in column) for column in zip(*table, strict=True)]
            lines.append("")
            for first, *cells in table:
                padded = (f"{cell:>{width}}" for cell, width in zip(cells, widths[1:], strict=True))
                lines.append("  ".join([f"{first:<{widths[0]}}", *padded]))
        return "\n".join(lines)

    def write(self, records: Iterable[dict[str, Any]], path: str | None) -> None:
        """Write the records. A workbook also gets a sheet of papers by grade and year."""
        if not (path and _is_workbook(path)):
            write_records(records, path)
            return
        rows = list(records)
        columns = list({name: None for row in rows for name in row}) or ["text"]
        counts = [
            (name, year, grade, count)
            for name, (heading, *years) in self.by_grade_and_year().items()
            for year, *cells in years
            for grade, count in zip(heading[1:], cells, strict=True)
            if count
        ]
        summary = Sheet(["scale", "year", "grade", "papers"], counts)
        write_workbook(path, {"Papers": _sheet(rows, columns), "By grade and year": summary})


def is_table(path: str | None) -> bool:
    """Whether the output is CSV or a workbook, where each grade has a column."""
    return (format_named_by(path or "") or JSON_LINES).kind in ("csv", "xlsx")


def write_table(
    rows: Sequence[Mapping[str, Any]], path: Path, columns: Sequence[str], like: Format
) -> None:
    """Write rows in the format that the path names, workbooks included."""
    if _is_workbook(path):
        write_workbook(path, {"Decisions": _sheet(rows, columns)})
    else:
        write_records(rows, path, like if path.exists() else Format("csv", ",", True), columns)


def _is_workbook(path: str | Path) -> bool:
    return str(path).lower().endswith(".xlsx")


def _sheet(rows: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> Sheet:
    return Sheet(columns, ([row.get(column) for column in columns] for row in rows))


def _answer(found: Match) -> dict[str, Any]:
    return {
        "venue_id": found.venue and found.venue.id,
        "venue_name": found.venue and found.venue.label,
        "score": round(found.score, 3),
        "host_id": found.host and found.host.id,
        "host_name": found.host and found.host.label,
        "part": found.part,
    }


def _outcome(found: Match) -> str:
    if found.venue or found.host:
        return "matched" if found.venue else "in side volumes"
    return "ambiguous" if found.score < 0.5 else "not found"


def _is_measure(value: str) -> bool:
    """True for a measure such as `3.125`, and for a source such as `CORE2021`."""
    return value[0] in "<0123456789" or value[-4:].isdigit()
