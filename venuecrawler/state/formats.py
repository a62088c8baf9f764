"""The state's tables, as steps: the Nth makes format N out of the one before."""

import json
import re
from sqlite3 import Connection

from venuecrawler.history import claims_of
from venuecrawler.items import Edition

# Format 1 filed these answers as misses.
BLOCKED = re.compile(r"HTTP (?:202|401|403)\b|bad certificate")
MODEL = re.compile(r"^default [0-9a-f]{8},")


def _create(db: Connection) -> None:
    db.execute(
        "CREATE TABLE venues (key TEXT PRIMARY KEY, id TEXT, label TEXT, crawl TEXT, names TEXT,"
        " newest INTEGER, oldest INTEGER, finished TEXT)"
    )
    db.execute(
        "CREATE TABLE years (venue TEXT, is_draft INTEGER, year INTEGER, outcome TEXT,"
        " reason TEXT, record TEXT, PRIMARY KEY (venue, is_draft, year))"
    )
    db.execute(
        "CREATE TABLE answers (job TEXT, question TEXT, at REAL, answer BLOB,"
        " PRIMARY KEY (job, question))"
    )


def _keep_claims_and_pages(db: Connection) -> None:
    db.execute("ALTER TABLE venues ADD withdrawn TEXT DEFAULT '[]'")
    db.execute("ALTER TABLE venues ADD listed TEXT DEFAULT '[]'")
    db.execute("ALTER TABLE years RENAME record TO claims")
    db.execute("ALTER TABLE years ADD entry TEXT DEFAULT ''")
    db.execute("ALTER TABLE years ADD version TEXT DEFAULT ''")
    db.execute("ALTER TABLE years ADD depth INTEGER DEFAULT 1")
    db.execute("ALTER TABLE years ADD needs_browser INTEGER DEFAULT 0")
    db.execute(
        "CREATE TABLE pages (venue TEXT, year INTEGER, question TEXT, answer BLOB,"
        " PRIMARY KEY (venue, year, question))"
    )
    db.create_function("as_claims", 1, _as_claims)
    db.create_function("was_blocked", 1, lambda reason: bool(BLOCKED.search(reason)))
    # A user's own weights no longer make a crawl of their own.
    db.create_function("without_model", 1, lambda name: MODEL.sub("default,", name))
    db.execute("UPDATE venues SET crawl = without_model(crawl)")
    db.execute("UPDATE OR IGNORE answers SET job = without_model(job)")
    db.execute("UPDATE years SET claims = as_claims(claims)")
    db.execute(
        "UPDATE years SET outcome = 'failed'"
        " WHERE outcome = 'unchecked' OR (outcome = 'absent' AND was_blocked(reason))"
    )


def _as_claims(record: str | None) -> str:
    return json.dumps(claims_of(Edition(**json.loads(record))) if record else [])


STEPS = (_create, _keep_claims_and_pages)
