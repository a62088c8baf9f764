"""Find the texts at the start of a column's values that may be labels."""

import re
from collections import Counter
from collections.abc import Iterator

from icnde.clean.default.column import NEARLY_ALL, Candidate, Column
from icnde.clean.default.constants import shared_ends, shared_starts
from icnde.clean.default.peers import Peers
from icnde.clean.default.vocabulary import BADGES, is_attribute, wording
from icnde.clean.rules import Rule, placeholders, with_plain_gaps

# A colon between short numbers belongs to a time, a verse or a scale.
WITH_COLON = re.compile(
    r"(?=[^\W\d_])[^:：|;,{}\n]{1,40}?\s?(?!(?<=\d).\d{1,7}(?![\d-]{4}))(?::(?!//|\\|:)|：)"
)
UNSPACED = re.compile(r"(?:[\u0e00-\u0e7f]|[^\W\x00-\u303f\uff00-\uffef]){2,}")

_BADGE_STARTS = frozenset(badge[:3] for badge in BADGES)
_AFTER_BADGE = re.compile(r" [-–|] |\s++(?![-–|])|(?<=[a-z])(?=[A-Z\d])")
_SPELLINGS = 3


def find(column: Column, peers: Peers) -> Iterator[Candidate]:
    if labels := _labels_with_colon(column):
        yield column.try_out(*(Rule("prefix", label) for label in labels))
    starts = [start for start in shared_starts(column) if start.strip() not in labels]
    for start in dict.fromkeys([*starts, *own_name(column), *_known_words(column)]):
        yield column.try_out(Rule("start", start))
    if starts:
        yield from _frame(starts[0], column, peers)


def _frame(start: str, column: Column, peers: Peers) -> Iterator[Candidate]:
    """Text at both ends, where something could show that it goes together: `See all X products`."""
    if not (
        peers.columns or column.annotations.own or start[-1] in "«“" or wording(start) in BADGES
    ):
        return
    quote = re.findall(r"[»”]\W?\Z", column.distinct[0][-2:])
    for end in list(shared_ends(column))[:1] or quote:
        opening, closing = Rule("start", start), Rule("end", end)
        if min(column.try_out(opening).share, column.try_out(closing).share) >= NEARLY_ALL:
            yield column.try_out(opening, closing)


def _labels_with_colon(column: Column) -> list[str]:
    """The commonest, with its other spellings."""
    found = (WITH_COLON.match(value) for value in column.values if ":" in value or "：" in value)
    if not (seen := [" ".join(label[0].split()) for label in found if label]):
        return []
    labels = [label for label, _ in Counter(seen).most_common(_SPELLINGS)]
    return [label for label in labels if _mean_the_same(label, labels[0], column)]


def _mean_the_same(label: str, other: str, column: Column) -> bool:
    """`Author:` and `Authors:`; `Price:` and `Sale price:`, unless one record can hold both."""
    shorter, longer = sorted((wording(label), wording(other)), key=len)
    if shorter == longer or len(shorter) < 4 or any(map(str.isdigit, longer)):
        return shorter == longer
    if longer.startswith(shorter):
        return len(longer) - len(shorter) <= 2
    return longer.endswith(" " + shorter) and len(column.values) == column.records


def own_name(column: Column) -> list[str]:
    """The field's name as the first value has it, which no boundary need follow: `SKUab12`."""
    value, name = column.texts[0], " ".join(column.name)
    if not name or value[: len(name)].casefold() != name or placeholders(value[: len(name)]):
        return []
    rest = value[len(name) :]
    return [] if rest[:1].islower() or not rest else [value[: len(name) + (rest[0] == " ")]]


def _known_words(column: Column) -> Iterator[str]:
    """An attribute's name in a script with no spaces; a badge, however few values have it."""
    if unspaced := UNSPACED.match(column.distinct[0]):
        yield from filter(is_attribute, (unspaced[0][:size] for size in (4, 3, 2)))
    for value in column.distinct:
        if value[:3].lower() in _BADGE_STARTS:
            for gap in _AFTER_BADGE.finditer(value, 1, 30):
                if wording(value[: gap.end()]) in BADGES:
                    yield with_plain_gaps(value[: gap.end()])
