"""Each venue's verdicts, year by year: drafts while its walk goes on, settled when it ends."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from venuecrawler.items import Edition, Venue
from venuecrawler.state.database import Database
from venuecrawler.verdict import Outcome, Verdict


@dataclass(frozen=True, slots=True)
class Progress:
    """`names`, `newest` and `oldest` are what the last finished walk was given."""

    key: str
    id: str
    label: str
    crawl: str
    names: frozenset[str]
    newest: int
    oldest: int
    finished: date | None


class Ledger:
    """`crawl` names the source and the strategy. Another crawl's venues are other venues."""

    def __init__(self, db: Database, crawl: str = "") -> None:
        self._db, self._crawl = db, crawl

    def key(self, venue: Venue) -> str:
        identity = json.dumps([self._crawl, venue.id, venue.label, venue.is_periodical])
        return hashlib.sha256(identity.encode()).hexdigest()[:20]

    def enrol(self, venues: Iterable[Venue]) -> None:
        with self._db.transaction():
            for venue in venues:
                row = self.key(venue), venue.id, venue.label, self._crawl
                self._db.run(
                    "INSERT OR IGNORE INTO venues VALUES (?, ?, ?, ?, '[]', 0, 0, NULL)", *row
                )

    def progress(self, venue: Venue) -> Progress:
        return self._progress("WHERE key = ?", self.key(venue))[0]

    def everything(self) -> list[Progress]:
        return self._progress("ORDER BY rowid")

    def verdicts(self, key: str, with_drafts: bool = False) -> dict[int, Verdict]:
        sql = (
            "SELECT year, outcome, reason, record FROM years"
            " WHERE venue = ? AND is_draft <= ? ORDER BY record IS NOT NULL, is_draft"
        )
        return {
            year: Verdict(Outcome(outcome), reason, record and Edition(**json.loads(record)))
            for year, outcome, reason, record in self._db.run(sql, key, with_drafts)
        }

    def draft(self, venue: Venue, year: int, verdict: Verdict) -> None:
        self._write(self.key(venue), True, year, verdict)

    def settle(
        self, venue: Venue, verdicts: Mapping[int, Verdict], span: tuple[int, int], today: date
    ) -> None:
        key = self.key(venue)
        with self._db.transaction():
            self._db.run("DELETE FROM years WHERE venue = ?", key)
            for year, verdict in verdicts.items():
                self._write(key, False, year, verdict)
            self._db.run(
                "UPDATE venues SET names = ?, oldest = ?, newest = ?, finished = ? WHERE key = ?",
                *(json.dumps(sorted(all_names(venue))), *span, today.isoformat(), key),
            )

    def _write(self, key: str, is_draft: bool, year: int, verdict: Verdict) -> None:
        record = verdict.edition and json.dumps(_fields(verdict.edition))
        reason = verdict.reason.encode(errors="replace").decode()
        row = key, is_draft, year, verdict.outcome, reason, record
        self._db.run("INSERT OR REPLACE INTO years VALUES (?, ?, ?, ?, ?, ?)", *row)

    def _progress(self, clause: str, *values: str) -> list[Progress]:
        rows = self._db.run(f"SELECT * FROM venues {clause}", *values)
        return [
            Progress(
                key,
                venue_id,
                label,
                crawl,
                frozenset(json.loads(names)),
                newest,
                oldest,
                finished and date.fromisoformat(finished),
            )
            for key, venue_id, label, crawl, names, newest, oldest, finished in rows
        ]


def _fields(edition: Edition) -> dict[str, object]:
    """`asdict` would copy every list and text."""
    return {name: getattr(edition, name) for name in Edition.__slots__}


def all_names(venue: Venue) -> set[str]:
    """All that a walk is told about a venue."""
    return {
        *venue.acronyms,
        *venue.titles,
        *venue.former_acronyms,
        *venue.former_titles,
        *venue.sites,
    }


def editions_of(verdicts: Mapping[int, Verdict]) -> dict[int, Edition]:
    return {year: verdict.edition for year, verdict in sorted(verdicts.items()) if verdict.edition}
