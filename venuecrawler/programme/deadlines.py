"""The main track's deadlines, from all the pages that state some."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from math import exp
from pathlib import Path

from venuecrawler.items import DEADLINES, Claim, Origin
from venuecrawler.names.folding import fold
from venuecrawler.programme.marked import marked_text
from venuecrawler.programme.schedule import DATES_HEADING, Row, dated_rows, kind_of, latest
from venuecrawler.weights import Fitted, Model

FEATURES = (
    *("names a side track", "under a side track", "names the main track", "under a list of dates"),
    *("long label", "very long label", "first of its kind", "among other kinds", "extended"),
    *("struck out beside a standing one", "earlier than an extension", "latest of its label"),
    *("after the event", "final", "on the home page"),
)
MODEL = Model("deadlines", FEATURES)
LONGEST_QUOTE = 200
LONGEST_EXTENSION_DAYS, EARLIEST_DAYS, NEARBY_ROWS = 75, 450, 4
_SIDE_TRACK = re.compile(
    r"workshops|proposal|tutorial|poster|demo|doctoral|ph\.?d|student|industr|artifact|artefact|panel"
    r"|special|journal|short|late.break|work.in.progress|challenge|competition|task|grant|award"
    r"|travel|stipend|video|slides|talk|review|supplement|\barr\b|vision|tool|post.proc|minicurso"
)
_MAIN_TRACK = re.compile(
    r"full|research(?! compet)|main|regular|long|technical|\bpapers?\b.*\b(?:and|&)\b"
)
_EXTENDED = re.compile(r"extended(?! abs)|extension|postponed|\bnew\b|prorroga|estendid|ampliad")
_ROUND = re.compile(r"round|cycle|\b(?:spring|summer|fall|autumn|winter|first|second)\b")


@dataclass(slots=True)
class Mention:
    """A date that a page gives for one kind of deadline."""

    kind: str
    day: date
    row: Row
    url: str
    features: dict[str, float]

    @property
    def is_side_track(self) -> bool:
        return bool(self.features["names a side track"] or self.features["under a side track"])

    @property
    def is_a_round(self) -> bool:
        text = " ".join([self.row.label, *self.row.headings[-1:]])
        return bool(_ROUND.search(text)) and not self.is_side_track


def find_mentions(url: str, html: str, start: date, is_home: bool) -> list[Mention]:
    """Return a page's dates that are labelled as deadlines. `start` is the event's first day."""
    rows = dated_rows(marked_text(html), start.year)
    kinds = [kind_of(row.label) for row in rows]
    mentions, seen = [], set()
    for at, (row, kind) in enumerate(zip(rows, kinds, strict=True)):
        # A site that was copied from an earlier edition's may still have its dates.
        if kind is None or (start - latest(row, kind, start)).days > EARLIEST_DAYS:
            continue
        day, words, heading = (
            latest(row, kind, start),
            len(row.label.split()),
            "".join(row.headings[-1:]),
        )
        is_main = bool(_MAIN_TRACK.search(row.label))
        is_side = bool(_SIDE_TRACK.search(row.label)) and not is_main
        near = set(kinds[max(at - NEARBY_ROWS, 0) : at + NEARBY_ROWS + 1]) - {None, kind}
        features = {
            "names a side track": is_side,
            "under a side track": bool(
                (_SIDE_TRACK.search(heading) or "workshop paper" in heading)
                and not _MAIN_TRACK.search(heading)
                and not is_main
            ),
            "names the main track": is_main,
            "under a list of dates": any(map(DATES_HEADING.search, row.headings)),
            "long label": words > 7,
            "very long label": words > 14,
            "first of its kind": not is_side and kind not in seen,
            "among other kinds": min(len(near), 2) / 2,
            "extended": bool(_EXTENDED.search(fold(row.text))) or len(row.dates) > 1,
            "after the event": day > start and kind != "camera_ready",
            "final": "final" in row.label,
            "on the home page": is_home,
        }
        mentions.append(Mention(kind, day, row, url, {k: float(v) for k, v in features.items()}))
        seen |= set() if is_side else {kind}
    return mentions


def compare(mentions: Sequence[Mention]) -> None:
    """Add the features that depend on the other mentions of the same kind, on any page."""
    for kind in DEADLINES:
        rivals = [each for each in mentions if each.kind == kind]
        standing = {m.url for m in rivals if not m.is_side_track and not _is_struck(m)}
        extensions = {m.day for m in rivals if m.features["extended"] and not m.is_side_track}
        last = {
            m.row.label: m.day for m in sorted(rivals, key=lambda m: m.day) if not m.is_side_track
        }
        for each in rivals:
            each.features |= {
                "struck out beside a standing one": _is_struck(each) and each.url in standing,
                "earlier than an extension": any(
                    0 < (day - each.day).days < LONGEST_EXTENSION_DAYS for day in extensions
                ),
                "latest of its label": last.get(each.row.label) == each.day,
            }


def claim_deadlines(
    mentions: Sequence[Mention], year: int | None, today: date, model: Fitted
) -> list[Claim]:
    """Return a claim for each deadline that is likelier right than wrong.

    With several rounds it is the next to come, else the last.
    """
    compare(mentions)
    odds = [model.bias + sum(model.weights[k] * v for k, v in m.features.items()) for m in mentions]
    chosen: dict[str, tuple[Mention, float]] = {}
    for own, mention in sorted(zip(odds, mentions, strict=True), key=lambda pair: -pair[0]):
        is_possible = all(_may_go_together(mention, other) for other, _ in chosen.values())
        if own > 0 and is_possible:
            chosen.setdefault(mention.kind, (mention, own))
    claims = []
    for kind, (best, own) in sorted(chosen.items(), key=lambda pair: DEADLINES.index(pair[0])):
        if best.is_a_round:
            rounds = (m for m in mentions if m.is_a_round and (m.kind, m.url) == (kind, best.url))
            best = _next_round(rounds, today)
        chance, quote = round(1 / (1 + exp(-own)), 3), best.row.text[:LONGEST_QUOTE]
        origin: Origin = "home" if best.features["on the home page"] else "subpage"
        claims.append(
            Claim(year, f"deadlines.{kind}", str(best.day), best.url, origin, quote, chance)
        )
    return claims


@cache
def load_weights(folder: Path | None = None) -> Fitted:
    """Return a trained folder's weights for deadlines, or the shipped ones."""
    return MODEL.load(folder)


def _may_go_together(one: Mention, other: Mention) -> bool:
    """Deadlines come in their order. A date that breaks it has the wrong year or track."""
    first, second = sorted((one, other), key=lambda each: DEADLINES.index(each.kind))
    return first.day <= second.day or (first.is_a_round and second.is_a_round)


def _next_round(rounds: Iterable[Mention], today: date) -> Mention:
    in_order = sorted(rounds, key=lambda each: each.day)
    return next((each for each in in_order if each.day >= today), in_order[-1])


def _is_struck(mention: Mention) -> bool:
    return all(is_struck for _, is_struck in mention.row.dates)
