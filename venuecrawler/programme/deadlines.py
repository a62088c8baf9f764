"""The main track's deadlines, from all the pages that state some."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import pairwise, product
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
    *("another names the main track", "final", "on the home page"),
)
MODEL = Model("deadlines", FEATURES)
RIVALS = 4
LONGEST_EXTENSION_DAYS, EARLIEST_DAYS, NEARBY_ROWS = 75, 450, 4
_SIDE_TRACK = re.compile(
    r"workshops|proposal|tutorial|poster|demo|doctoral|ph\.?d|student|industr|artifact|artefact|panel"
    r"|special|journal|short|late.break|work.in.progress|challenge|competition|task|grant|award"
    r"|travel|stipend|video|slides|\breview|supplement|\barr\b|vision|tool|post.proc|minicurso"
    r"|track"
)
_MAIN_TRACK = re.compile(
    r"full|research(?! compet)|main|regular|long|technical|\bpapers?\b.*\b(?:and|&)\b"
)
_ASIDE = re.compile(r"\((?:[^ )]+ ){2}[^)]*\)?|(?<=acceptance) and .*")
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
        ahead = (start - latest(row, kind, start)).days if kind else 0
        if kind is None or ahead > EARLIEST_DAYS or (ahead < 0 and kind != "camera_ready"):
            continue
        day, words, heading = (
            latest(row, kind, start),
            len(_ASIDE.sub("", row.label).split()),
            "".join(row.headings[-1:]),
        )
        is_main = bool(_MAIN_TRACK.search(row.label))
        is_side = bool(_SIDE_TRACK.search(_ASIDE.sub("", row.label))) and not is_main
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
        has_main = any(each.features["names the main track"] for each in rivals)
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
                "another names the main track": has_main
                and not each.features["names the main track"],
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
    likely = sorted(
        (pair for pair in zip(mentions, odds, strict=True) if pair[1] > 0),
        key=lambda pair: -pair[1],
    )
    options = (
        [*[pair for pair in likely if pair[0].kind == kind][:RIVALS], None] for kind in DEADLINES
    )
    schedules = ([pair for pair in choice if pair] for choice in product(*options))
    claims = []
    for best, own in max(
        filter(_is_in_order, schedules), key=lambda pairs: sum(p[1] for p in pairs)
    ):
        kind = best.kind
        if best.is_a_round:
            rounds = (m for m in mentions if m.is_a_round and (m.kind, m.url) == (kind, best.url))
            best = _next_round(rounds, today)
        chance, quote = round(1 / (1 + exp(-own)), 3), best.row.text
        origin: Origin = "home" if best.features["on the home page"] else "subpage"
        claims.append(
            Claim(year, f"deadlines.{kind}", str(best.day), best.url, origin, quote, chance)
        )
    return claims


@cache
def load_weights(folder: Path | None = None) -> Fitted:
    """Return a trained folder's weights for deadlines, or the shipped ones."""
    return MODEL.load(folder)


def _is_in_order(schedule: Sequence[tuple[Mention, float]]) -> bool:
    """A date that breaks the order of the deadlines has the wrong year or track."""
    return all(
        first.day <= second.day or (first.is_a_round and second.is_a_round)
        for (first, _), (second, _) in pairwise(schedule)
    )


def _next_round(rounds: Iterable[Mention], today: date) -> Mention:
    in_order = sorted(rounds, key=lambda each: each.day)
    return next((each for each in in_order if each.day >= today), in_order[-1])


def _is_struck(mention: Mention) -> bool:
    return all(is_struck for _, is_struck in mention.row.dates)
