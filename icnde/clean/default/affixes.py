"""Constant words at either end, with no colon to give them away: `Salt Roads | Inkwell`.

Such words are as often part of the value (`2010 Ford Flex`, `245 lbs.`, `Cook County`), so each
test here looks for one sign that the template put them there.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from icnde.clean.annotations import BARE_NUMBERS, QUANTITIES
from icnde.clean.default.column import Column, Trial, share_of, share_with_digits, words
from icnde.clean.default.labels import is_one_name, may_name_series, names_field, wording
from icnde.clean.default.peers import Witnesses
from icnde.clean.default.style import abbreviates, is_sales_talk, stands_out
from icnde.clean.default.vocabulary import (
    HOME_PAGES,
    PATH_FIELDS,
    PHRASE_FIELDS,
    QUALIFIERS,
    READ_MORE,
    ROLES,
)
from icnde.clean.rules import Rule, placeholders

_COMMON = 0.4
_MOST = 0.6
_USUAL = 0.8
_NEARLY_ALL = 0.9
_MAX_WORDS = 12
_MIN_DISTINCT = 3
_LONG_PHRASE = 3
_BARS = frozenset("|｜•·»›«")
_DASHES = frozenset(["-", "–", "—", "::", ">"])
_STEPS = frozenset([">", "»", "›", "/", "::"])
_CODE = re.compile(r"\W*[A-Z]{2,3}\W*")
_NOTE = re.compile(r"\([^()]+\)|\[[^][]+\]")
_CODE_IN_NOTE = re.compile(r"\d|\b\w/\w\b")
_END_OF_RANGE = re.compile(r"^[-–—] \d\S*$|^\d\S* [-–—]$")
_ENDS_IN_NUMBER = re.compile(r"\d[^\s,)]*\Z")
_GLUED_TAIL = re.compile(r"(?<=\S)[|｜_][^\W\d_]+\Z")
_AFTER_ELLIPSIS = re.compile(r"(?:\.\.\.|…) ?[^\W\d][\w ]*")


def find(column: Column, peers: Sequence[Column], labels_elsewhere: Collection[str]) -> list[Rule]:
    prefixes, suffixes = constant_ends(column, "prefix"), constant_ends(column, "suffix")
    pairs = [[prefix, suffix] for prefix in prefixes[:3] for suffix in suffixes[:3]]
    for rules in [[rule] for rule in prefixes + suffixes] + pairs:
        trial = column.try_out(rules)
        if trial.share < _COMMON or len(set(trial.after)) < _MIN_DISTINCT:
            continue
        if _frames_annotation(trial, column):
            return rules
        if len(rules) == 1 and _is_noise(trial, column, peers, labels_elsewhere):
            return rules
        if len(rules) == 2 and _frames_known_values(trial, peers):
            return rules
    return _glued_site_name(column)


def _glued_site_name(column: Column) -> list[Rule]:
    """In scripts with no spaces, none stands around the bar either: `小川洋子｜楽天ブックス`."""
    if not (tail := _GLUED_TAIL.search(column.values[0][-40:])) or tail[0].isascii():
        return []
    trial = column.try_out([Rule("suffix", tail[0])])
    is_noise = trial.share >= _NEARLY_ALL and len(set(trial.after)) >= _MIN_DISTINCT
    return trial.rules if is_noise and not is_one_name(trial.after) else []


def constant_ends(column: Column, action: str) -> list[Rule]:
    """Runs of words that many values start or end with, longest first."""
    at_start = action == "prefix"
    if at_start:
        rows = [value.split(None, _MAX_WORDS) for value in column.values]
    else:
        rows = [value.rsplit(None, _MAX_WORDS)[::-1] for value in column.values]
    run: list[str] = []
    rules: list[Rule] = []
    needed = max(_COMMON * min(column.records, len(set(column.values))), _MIN_DISTINCT)
    while following := [row[len(run)] for row in rows if len(row) > len(run) + 1]:
        # Most columns end here, where too few words recur for any to be common.
        if len(following) - len(set(following)) + 1 < needed:
            break
        word, count = Counter(following).most_common(1)[0]
        if count < needed or placeholders(word):
            break
        rows = [row for row in rows if len(row) > len(run) + 1 and row[len(run)] == word]
        run.append(word)
        text = " ".join(run if at_start else run[::-1])
        if any(map(str.isalpha, text)):
            rules.append(Rule(action, text + " " if at_start else " " + text))
        needed = max(_NEARLY_ALL * count, _MIN_DISTINCT)
    return rules[::-1]


def _frames_annotation(trial: Trial, column: Column) -> bool:
    """`Pub Date 20/05/2015`: a whole date, price or phone number is all that would remain."""
    kind = column.annotations.kind_of(trial.after)
    if kind is None or kind in BARE_NUMBERS or trial.share < _NEARLY_ALL:
        return False
    if not PHRASE_FIELDS.isdisjoint(words(column.field)[-1:]):
        return False
    # After a dash stands the other end of a range, or a state: `2010 - present`, `$5 - Sold`.
    if trial.rules[-1].action == "suffix" and trial.rules[-1].text.split()[0] in _DASHES:
        return False
    # Words after an amount are its unit, and lower-case words before it qualify it.
    if kind in QUANTITIES and any(r.action == "suffix" or r.text.islower() for r in trial.rules):
        return False
    if kind in (*QUANTITIES, "date") and not QUALIFIERS.isdisjoint(words(trial.rules[0].text)):
        return False
    # A label may end in a number, as `ISBN-13` does. Any other is data: `at 10:00`.
    heads = (rule.text[:2] if rule.action == "prefix" else rule.text for rule in trial.rules)
    return share_with_digits(heads) == 0


def _frames_known_values(trial: Trial, peers: Sequence[Column]) -> bool:
    """`See all Canon products`, where other sites say `Canon`."""
    if trial.share < _NEARLY_ALL or share_with_digits(trial.before) > _COMMON:
        return False
    if is_one_name(trial.after) or any("," in value for value in trial.removed()):
        return False
    witnesses = Witnesses(trial, peers)
    return witnesses.gain() >= _COMMON and not witnesses.use_removed_words()


def _is_noise(
    trial: Trial, column: Column, peers: Sequence[Column], labels_elsewhere: Collection[str]
) -> bool:
    action, text = trial.rules[0].action, trial.rules[0].text.strip()
    joint = text.split()[-1 if action == "prefix" else 0]
    if _splits_brackets(text) or _spells_out_name(trial, text):
        return False
    if _is_level_of_path(text, joint, column):
        return False
    if is_one_name(_without_sales_talk(trial.after) if joint in _BARS else trial.after):
        return False
    if joint in _BARS:
        return _has_no_rival(trial, sum(joint in value for value in column.values))
    if wording(text) in labels_elsewhere:
        return trial.share >= _MOST and not _is_unit(trial, column)
    if action == "suffix" and _CODE.fullmatch(text):
        return False
    if action == "suffix" and _NOTE.fullmatch(text):
        return _is_idle_note(trial, text, column, peers)
    if action == "suffix" and (_links_to_more(text) or _urges_to_pay(trial, text, column)):
        return True
    if trial.share < _USUAL or _is_component(trial, text, column):
        return False
    witnesses = Witnesses(trial, peers)
    if witnesses.use_removed_words():
        # `Rated R` is still a label where other sites say `R` and `Not Rated`.
        return witnesses.gain() >= _MOST and witnesses.share_cut() == 0
    if witnesses.gain() > 0 and not witnesses.outnumbered:
        return True
    if trial.share < _NEARLY_ALL:
        return False
    follows_colon = action == "suffix" and all(rest[-1] in ":;" for rest in trial.after)
    if joint in _DASHES or follows_colon:
        is_short = len(words(text)) < _LONG_PHRASE
        return is_short or not may_name_series(text, trial, column)
    return stands_out(trial, text, column.field)


def _without_sales_talk(values: list[str]) -> list[str]:
    """`Desk online kaufen` and `Lamp online kaufen` are not one name."""
    ends = values[0].split()
    talk = (" ".join(ends[-size:]) for size in (2, 1) if is_sales_talk(" ".join(ends[-size:])))
    tail = next(talk, "")
    return [value.removesuffix(tail) for value in values]


def _urges_to_pay(trial: Trial, text: str, column: Column) -> bool:
    """`$12.50 Add to cart`."""
    is_usual = trial.share >= _NEARLY_ALL
    return is_usual and is_sales_talk(text) and column.annotations.kind_of(trial.after) == "price"


def _links_to_more(text: str) -> bool:
    return bool(_AFTER_ELLIPSIS.fullmatch(text)) or "_".join(words(text)) in READ_MORE


def _spells_out_name(trial: Trial, text: str) -> bool:
    """In `FSE 2016 - Fast Software Encryption` the constant part is the longer half of one name."""
    spellings = (set(filter(str.isalpha, words(rest[:300]))) for rest in trial.after)
    return len(words(text)) >= _LONG_PHRASE and bool(set.intersection(*spellings))


def _is_level_of_path(text: str, joint: str, column: Column) -> bool:
    """In `breadcrumb`, the shared `Electronics > Audio >` is most of what the value says."""
    is_level = joint in _STEPS and wording(text) not in HOME_PAGES
    return is_level and not PATH_FIELDS.isdisjoint(words(column.field)[-1:])


def _splits_brackets(text: str) -> bool:
    return text.count("(") != text.count(")") or text.count("[") != text.count("]")


def _is_unit(trial: Trial, column: Column) -> bool:
    """Whether marked words follow a number that would mean less without them: `21 (Hwy)`."""
    is_suffix = trial.rules[0].action == "suffix"
    return is_suffix and column.annotations.kind_of(trial.after) in (*BARE_NUMBERS, "price")


def _is_idle_note(trial: Trial, text: str, column: Column, peers: Sequence[Column]) -> bool:
    """`(for sale)` on every title; not on most, nor a name or code such as `(Spain)` or `(U21)`."""
    noted = sum(value[-1] in ")]" for value in column.values)
    if not _has_no_rival(trial, noted) or _is_unit(trial, column):
        return False
    is_remark = text.islower() and not _CODE_IN_NOTE.search(text)
    is_template = is_remark or is_sales_talk(text) or _names_a_role(text, column)
    if trial.share >= _NEARLY_ALL and is_template:
        return True
    return Witnesses(trial, peers).gain() > 0


def _names_a_role(note: str, column: Column) -> bool:
    """`Ann Lee (Author)`."""
    return names_field(note, column.field) or wording(note) in ROLES


def _is_component(trial: Trial, text: str, column: Column) -> bool:
    """A number, a currency, a unit, an abbreviation, or one of the parts of an address."""
    if any(map(str.isdigit, words(text))) or _END_OF_RANGE.search(text):
        return True
    if trial.rules[0].action == "prefix":
        is_label = abbreviates(text, column.field) or names_field(text, column.field)
        is_short = len(text) <= 3 and not is_label
        is_currency = is_short and share_of(rest[0].isdigit() for rest in trial.after) > _MOST
        return is_currency or text.endswith((",", ":"))
    if text.split()[0] in _DASHES:
        return column.annotations.kind_of(trial.after) in (*QUANTITIES, "date")
    if share_of(_ENDS_IN_NUMBER.search(rest[-20:]) for rest in trial.after) > _MOST:
        is_price = column.annotations.kind_of(trial.after) == "price"
        return not (is_price and text.isupper())
    is_listed = share_of("," in rest for rest in trial.after) > _MOST
    return text.endswith(".") or (is_listed and not text.islower())


def _has_no_rival(trial: Trial, marked: int) -> bool:
    """`(for sale)` on every title is the template's; `(black)` beside `(red)` is not."""
    return len(trial.before) >= _NEARLY_ALL * marked and trial.share >= _MOST
