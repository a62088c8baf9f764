"""Values that hold a second attribute or a note: `Ian Mahinmi #28 C`, `Ray (2004)`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from icnde.clean.default.affixes import constant_ends
from icnde.clean.default.column import Column, Trial, share_of, share_with_digits
from icnde.clean.default.labels import is_one_name
from icnde.clean.default.peers import Witnesses
from icnde.clean.rules import Rule, placeholders

_COMMON = 0.25
_NEARLY_ALL = 0.9
_STRONG_GAIN = 0.6
_CLEAR_GAIN = 0.15
_SLIGHT_GAIN = 0.01
_LONGEST_VALUE = 300
_MAX_NOTES = 8
_MARKS = (" | ", "; ", " #", " • ", " · ")
_DASHES = (" - ", " – ", " — ", " / ")
_NOTE = re.compile(r"(?<=.)(?:\([^(){}]+\)|\[[^][{}]+\])\Z")
_NUMBERED = re.compile(r"^(#?)\d\d? (?=[A-Z])", re.MULTILINE)
_JOINING_WORD = re.compile(r"(?<=[^\d\s,]) [a-z]{2,12}(?= )|(?: [|/•·]|[,;])? [^\W\d_]{2,20}:(?= )")
_ANY_NOTE = Rule("suffix", "({text})")


def find(column: Column, peers: Sequence[Column], has_twin: bool) -> list[Rule]:
    """`has_twin`: another field of the site holds the same values, so each means another part."""
    noted = [value.partition("(")[0].rstrip() for value in column.values if value[-1] == ")"]
    if column.annotations.kind_of(noted) == "isbn":
        return [_ANY_NOTE]
    if column.kind or share_of(len(value) > _LONGEST_VALUE for value in column.values) > 0.5:
        return []
    trials = [trial for trial in map(column.try_out, _cuts(column)) if _is_sound(trial, column)]
    gains = [(_gain(trial, column, peers), trial.rules) for trial in trials]
    best, rules = max(gains, key=lambda gain: gain[0], default=(0.0, []))
    if best > 0 or has_twin:
        return rules if best > 0 else []
    return next((trial.rules for trial in trials if _is_aside(trial, column)), [])


def _cuts(column: Column) -> Iterator[list[Rule]]:
    """Each way to cut the values at something that many of them hold."""
    yield from _cuts_at_notes(column)
    text = "\n".join(column.values)
    needed = max(_COMMON * column.records, 3)
    yield from ([Rule("prefix", sign + "{number} ")] for sign in _usual(_NUMBERED, text, needed))
    marks = [mark for mark in _MARKS + _DASHES if text.count(mark) >= needed]
    marks += [word + " " for word in _usual(_JOINING_WORD, text, needed)]
    openings = constant_ends(column, "prefix")[:1] if marks else []
    for mark in marks:
        yield [Rule("from", mark)]
        yield from ([opening, Rule("from", mark)] for opening in openings)
        if mark.endswith(" "):
            yield [Rule("through", mark)]


def _usual(pattern: re.Pattern[str], text: str, needed: float) -> list[str]:
    """The one or two commonest matches, if they are common enough."""
    if len(found := pattern.findall(text)) < needed:
        return []
    return [match for match, count in Counter(found).most_common(2) if count >= needed]


def _cuts_at_notes(column: Column) -> Iterator[list[Rule]]:
    needed = max(_COMMON * column.records, 3)
    dated = [value for value in column.values if value[-4:].isdigit() and ", " in value]
    if len(dated) >= needed:
        yield from ([Rule(action, ", {date}")] for action in ("suffix", "keep"))
    notes = [n[0] for value in column.values if value[-1] in ")]" and (n := _NOTE.search(value))]
    if len(notes) < needed:
        return
    kind = column.annotations.kind_of([note[1:-1] for note in notes])
    usual = Counter(notes).most_common(_MAX_NOTES)
    opening, closing = usual[0][0][0], usual[0][0][-1]
    if kind:
        pattern = f"{opening}{{{kind}}}{closing}"
        yield from ([Rule(action, pattern)] for action in ("suffix", "keep"))
    elif sum(count for _, count in usual) >= _NEARLY_ALL * len(notes) > len(usual):
        yield [Rule("suffix", note) for note, _ in usual if not placeholders(note)]
    else:
        yield [Rule("suffix", opening + "{text}" + closing)]


def _is_sound(trial: Trial, column: Column) -> bool:
    mark = trial.rules[-1].text
    if trial.share < _COMMON or len(set(trial.after)) < 3 or is_one_name(trial.after):
        return False
    return mark.endswith(": ") or not _splits_a_measure(trial, column)


def _splits_a_measure(trial: Trial, column: Column) -> bool:
    """Numbers on both sides belong together: `24 City / 32 Hwy`, `175 lb (79 kg)`, `$5 - $7`."""
    kind = column.annotations.kind_of(trial.after)
    if kind == "number":
        return True
    if kind in (None, "height", "year"):
        return min(share_with_digits(trial.after), share_with_digits(trial.removed())) >= 0.8
    other_parts = [part.strip(" ()[]|;/-–—") for part in trial.removed()]
    return column.annotations.kind_of(other_parts) == kind


def _gain(trial: Trial, column: Column, peers: Sequence[Column]) -> float:
    """How much more the column would resemble the other sites'; 0 for too little."""
    rule = trial.rules[-1]
    is_clear_mark = rule.text in _MARKS or rule.text in ("({date})", "({year})", "#{number} ")
    # Dashes, words and brackets also stand inside names, where only some of the names have them.
    if not peers or not (trial.share >= _NEARLY_ALL or is_clear_mark or _is_aside(trial, column)):
        return 0.0
    witnesses = Witnesses(trial, peers)
    gain = witnesses.gain()
    if gain < _gain_needed(trial):
        gain = _SLIGHT_GAIN if is_clear_mark and witnesses.lack_removed_numbers() else 0.0
    return gain * trial.share if gain and not witnesses.use_removed_words() else 0.0


def _gain_needed(trial: Trial) -> float:
    action, mark = trial.rules[-1]
    if mark == "{number} ":
        return _STRONG_GAIN
    # Few titles are on two sites, but a tail that follows every one of them is no accident.
    is_tail = action in ("from", "suffix") and mark[0] != ","
    return _SLIGHT_GAIN if is_tail and trial.share >= _NEARLY_ALL else _CLEAR_GAIN


def _is_aside(trial: Trial, column: Column) -> bool:
    """What one site alone can show: a year after every name, or prose after a category."""
    if trial.rules == [Rule("suffix", "({year})")]:
        return trial.share >= 0.6
    if len(trial.rules) > 1 or trial.rules[0].action not in ("suffix", "from"):
        return False
    categories = set(trial.after)
    bare = set(column.values) - set(trial.before)
    is_prose = len(set(trial.before)) >= 5 * len(categories)
    return (
        is_prose
        and len(categories & bare) >= 3
        and share_of(map(bare.__contains__, trial.after)) >= 0.8
    )
