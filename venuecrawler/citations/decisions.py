"""The file in which a person answers the doubtful strings, once for all later runs."""

import re
from pathlib import Path
from typing import Any

from icnde.errors import InputError
from icnde.files import RecordFile
from icnde.files.formats import JSON_LINES
from icnde.terminal import counted
from venuecrawler.authority.lists import Directory
from venuecrawler.authority.names import name_key
from venuecrawler.citations.borrowing import same_venues
from venuecrawler.citations.entry import Entry, Match
from venuecrawler.citations.grading import ListFile, Ranking
from venuecrawler.citations.matcher import SURE
from venuecrawler.citations.readers.records import field_key
from venuecrawler.citations.results import write_table
from venuecrawler.items import Venue
from venuecrawler.switches import SWITCHES

VERSION = 1
DEFAULT_NAME = "decisions.csv"
_COLUMNS = ("text", "answer", "suggestion", "score", "alternatives", "papers", "list", "version")
_NONE = ("-", "none", "null")
_PART_OF = re.compile(r"([a-z]+) of (.+)", re.I)


class Decisions:
    """The answers in a file, and the doubtful strings that it does not have yet."""

    def __init__(self, path: Path, rankings: list[Ranking]) -> None:
        self._path = path
        self._rows: list[dict[str, Any]] = []
        self._format = JSON_LINES
        self._asked: set[tuple[str, str]] = set()
        self._answers: dict[tuple[str, str], tuple[Venue | None, str | None]] = {}
        self._new: dict[tuple[str, str], dict[str, Any]] = {}
        self._applied: set[str] = set()
        self._for_other_lists = 0
        if path.exists():
            file = RecordFile(path)
            self._format = file.format
            directories = {
                r.name: [Directory(f.venues) for f in reversed(r.files)] for r in rankings
            }
            for where, row in file.located():
                self._rows.append(row)
                self._read(
                    {field_key(k): str(v or "").strip() for k, v in row.items()}, where, directories
                )

    def settled(self, entry: Entry, found: Match, ranking: Ranking, file: ListFile) -> Match:
        """Return the person's answer if there is one, and else `found`, noting it if doubtful."""
        if found.score >= SURE and not self._answers:
            return found
        key = ranking.name, name_key(entry.text)
        if key in self._answers and not found.year:
            self._applied.add(key[1])
            venue, part = self._answers[key]
            if venue and len(ranking.files) > 1 and venue not in file.venues:
                venue = next((file.venues[n] for n, _ in same_venues(file.venues, [venue])), None)
            if venue and part:
                return Match(None, 1.0, host=venue, part=part)
            return Match(venue, 1.0, venue.grades if venue else {})
        if found.score < SURE and key not in self._asked:
            self._new.setdefault(key, _row(entry, found, ranking))["papers"] += 1
        return found

    def save(self) -> None:
        """Add the new doubtful strings to the file, the most cited first. Its rows all stay."""
        if self._new or not self._path.exists():
            new = sorted(self._new.values(), key=lambda row: -row["papers"])
            own = {field_key(heading): heading for row in self._rows for heading in row}
            rows = self._rows + [{own.get(k, k): v for k, v in row.items()} for row in new]
            columns = list((own | {name: own.get(name, name) for name in _COLUMNS}).values())
            write_table(rows, self._path, columns, self._format)

    def summary(self, is_saved: bool) -> str:
        """Return a line on the decisions that were applied, and the strings that need one."""
        said = []
        if self._applied:
            said.append(f"{counted(len(self._applied), 'string')} settled by {self._path}")
        if other := self._for_other_lists:
            said.append(f"{other:,} of its answers are for other lists")
        if self._new:
            where = f"added to {self._path}" if is_saved else "to look at (see --decisions)"
            said.append(f"{counted(len(self._new), 'doubtful string')} {where}")
        return "; ".join(said)

    def _read(self, row: dict[str, str], where: str, lists: dict[str, list[Directory]]) -> None:
        if not row.keys() >= {"text", "answer"}:
            raise InputError(f"{where} needs the columns text and answer")
        if row.get("version", "") not in ("", str(VERSION), f"{VERSION}.0"):
            raise InputError(f"{where} is of version {row['version']}; upgrade venuecrawler")
        names = [name for name in lists if row.get("list", "") in ("", name)]
        answer = row["answer"]
        self._for_other_lists += bool(answer and not names)
        if answer.lower() in SWITCHES and not answer.isdigit():
            answer = row.get("suggestion", "") if SWITCHES[answer.lower()] else "-"
            if not answer:
                raise InputError(f"{where} says yes to no suggestion; give an id, or none")
        for name in names:
            key = name, name_key(row["text"])
            self._asked.add(key)
            if answer:
                meant = _meant(answer, lists[name], where)
                if self._answers.setdefault(key, meant) != meant:
                    raise InputError(f"{where} answers {row['text']!r} again, and differently")


def _meant(answer: str, editions: list[Directory], where: str) -> tuple[Venue | None, str | None]:
    """Return the venue of `ID`, `ACRONYM` or `ID = its name`, and the part of `PART of ...`."""
    if answer.lower() in _NONE:
        return None, None
    name = answer.partition(" = ")[0]
    part = _PART_OF.fullmatch(name)
    name = part[2] if part else name
    venues = next(filter(None, (directory.find(name) for directory in editions)), [])
    if not venues:
        raise InputError(f"{where}: {editions[0].why_unknown(name)}")
    if len(venues) > 1:
        choices = "; ".join(map(_shown, venues))
        raise InputError(f"{where}: several venues are called {name}, so give an id: {choices}")
    return venues[0], part[1].lower() if part else None


def _row(entry: Entry, found: Match, ranking: Ranking) -> dict[str, Any]:
    likeliest = [*filter(None, [found.venue or found.host]), *found.alternatives]
    suggestion, *alternatives = list(map(_shown, likeliest)) or [""]
    suggestion = f"{found.part} of {suggestion}" if found.part else suggestion
    score = round(found.score, 2) if found.venue or found.host else None
    values = entry.text, "", suggestion, score, " | ".join(alternatives), 0, ranking.name, VERSION
    return dict(zip(_COLUMNS, values, strict=True))


def _shown(venue: Venue) -> str:
    return f"{venue.id} = {venue.label}"
