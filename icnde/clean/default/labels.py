"""Labels that end in a colon: `MSRP: $34,900`."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import chain

from icnde.clean.annotations import QUANTITIES
from icnde.clean.default.column import Column, Trial, share_with_digits, words
from icnde.clean.default.vocabulary import QUALIFIERS, WEEKDAYS
from icnde.clean.rules import Rule

# A colon between short numbers belongs to a time, a verse or a scale.
_LABEL = re.compile(
    r"(?=[^\W\d_])[^:：|;,{}\n]{1,40}?\s?(?!(?<=\d).\d{1,7}(?![\d-]{4}))(?::(?!//|\\|:)|：)"
)
_INNER_LABEL = re.compile(r"[^\W\d_]+\.?\s?[:：](?!//)")
_MAX_WORDS = 4
_NEARLY_ALL = 0.8
_SOME = 0.05
_STEM = 4
_LONG_SERIES = 20


def find(column: Column, labels_elsewhere: Collection[str]) -> list[Rule]:
    found = (_LABEL.match(value) for value in column.values if ":" in value or "：" in value)
    if not (seen := [" ".join(label[0].split()) for label in found if label]):
        return []
    counts = Counter(seen)
    commonest, _ = counts.most_common(1)[0]
    # Labels that differ, such as `Colour:` and `Size:`, tell the values apart and must stay.
    spellings = [label for label in counts if _mean_the_same(label, commonest, column)]
    labelled = sum(counts[label] for label in spellings)
    if labelled < _NEARLY_ALL * counts.total() or labelled < _SOME * column.records:
        return []
    trial = column.try_out(Rule("prefix", label) for label in spellings)
    if not trial.after or _has_more_labels(trial) or _is_namespace(commonest, trial, column):
        return []
    if _opens_a_sentence(commonest, trial):
        return []
    if names_field(commonest, column.field):
        return trial.rules
    if _qualifies(commonest, trial, column):
        return []
    if wording(commonest) in labels_elsewhere:
        return trial.rules
    return trial.rules if _is_template(commonest, trial, column) else []


def wording(label: str) -> str:
    return " ".join(words(label))


def names_field(label: str, field: str) -> bool:
    """Whether the text says no more than the field's own name, as `ISBN-13` does for `isbn_13`."""
    name = "".join(words(field.rpartition(".")[2]))
    return bool(name) and "".join(words(label)) in (name, name + "s")


def _mean_the_same(label: str, other: str, column: Column) -> bool:
    """`Author:` and `Authors:`; `Price:` and `Sale price:`, unless one record can hold both."""
    shorter, longer = sorted((wording(label), wording(other)), key=len)
    if shorter == longer or len(shorter) < _STEM or any(map(str.isdigit, longer)):
        return shorter == longer
    if longer.startswith(shorter):
        return len(longer) - len(shorter) <= 2
    return longer.endswith(" " + shorter) and len(column.values) == column.records


def _has_more_labels(trial: Trial) -> bool:
    """In `City: 22 Highway: 25` the labels say which number is which."""
    inner = Counter(
        label[0] for rest in trial.after if (label := _INNER_LABEL.search(rest[:200], 1))
    )
    return max(inner.values(), default=0) * 2 > len(trial.after)


def _opens_a_sentence(label: str, trial: Trial) -> bool:
    """`Read from a picture: title, city.` is a remark, and means nothing without its start."""
    if not all(rest.endswith(".") for rest in trial.after):
        return False
    return len(label.split()) > 2 or all(rest[0].islower() for rest in trial.after)


def _qualifies(label: str, trial: Trial, column: Column) -> bool:
    """`Up to: $20` and `Mon-Fri: 9-5` would say something else without it."""
    named = words(label)
    if len(named) > 1 and WEEKDAYS.issuperset(named):
        return True
    is_bound = named[-1] in QUALIFIERS and set(named).isdisjoint(words(column.field))
    return is_bound and column.annotations.kind_of(trial.after) in (*QUANTITIES, "date")


def _is_namespace(label: str, trial: Trial, column: Column) -> bool:
    """`doi:10.1000/1` and `GO:0008150` are identifiers; `Writtenby:JeffKinney` is not."""
    if not label.isascii() or any(" " in value or not value.isascii() for value in trial.before):
        return False
    if label.islower():
        return True
    kind = column.annotations.kind_of(trial.after)
    return not (label.istitle() or names_field(label, column.field) or kind not in (None, "number"))


def _is_template(label: str, trial: Trial, column: Column) -> bool:
    if len(label.split()) > _MAX_WORDS or len(set(trial.after)) < 2:
        return False
    kind = column.annotations.kind_of(trial.after)
    if trial.share >= _NEARLY_ALL:
        is_doubtful = len(trial.after) < 3 or may_name_series(label, trial, column)
        return bool(kind) or not (is_doubtful or is_one_name(trial.after))
    cut = set(trial.before)
    bare = [value for value in column.values if value not in cut]
    return trial.share >= 0.4 and kind is not None and kind == column.annotations.kind_of(bare)


def may_name_series(text: str, trial: Trial, column: Column) -> bool:
    """A few titles can all start with `Star Wars:` or `Workshop on graphs -`."""
    named = words(text)
    is_name = len(named) > 2 or (len(named) == 2 and text.istitle())
    is_few = len(set(trial.before)) < _LONG_SERIES and not trial.after[0][0].isdigit()
    return is_name and is_few and set(named).isdisjoint(words(column.field))


def is_one_name(values: list[str]) -> bool:
    """Whether the values are spellings of one name, such as a conference's over the years."""
    spellings = sorted((set(words(value[:300])) for value in set(values)), key=len)
    counts = Counter(chain.from_iterable(spellings))
    common = {word for word, count in counts.items() if count >= 0.8 * len(spellings)}
    if (
        not common
        or share_with_digits(" ".join(spelling - common) for spelling in spellings) >= 0.8
    ):
        return False
    if len(common) == 1:
        return common in spellings
    return len(common) > 1 and len(common) * 2 >= len(spellings[len(spellings) // 2])
