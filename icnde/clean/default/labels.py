"""Constant text before the value: `MSRP: $34,900`, `Rangering 1`, `Employment TypeFull Time`.

Such text is as often part of the value: `Model X`, `London - Paris`, `Star Wars: Andor`.
"""

import re
from collections import Counter
from collections.abc import Iterator

from icnde.clean.annotations import BARE_NUMBERS, QUANTITIES
from icnde.clean.default import constants, vocabulary
from icnde.clean.default.column import GLANCE, Candidate, Column, Features, share_of
from icnde.clean.default.constants import BARS, DASHES, plenty
from icnde.clean.default.peers import Peers
from icnde.clean.default.vocabulary import (
    BADGES,
    attributes_in,
    is_attribute,
    name_words,
    wording,
    words,
)
from icnde.clean.rules import Rule, placeholders, with_plain_gaps

# A colon between short numbers belongs to a time, a verse or a scale.
_LABEL = re.compile(
    r"(?=[^\W\d_])[^:：|;,{}\n]{1,40}?\s?(?!(?<=\d).\d{1,7}(?![\d-]{4}))(?::(?!//|\\|:)|：)"
)
_INNER_LABEL = re.compile(r"[^\W\d_]+\.?\s?[:：](?!//)")
_CLASS_NAMES = re.compile(r"(?=.*(?:[-_]|[a-z]{3}[A-Z]))(?:[a-z][a-zA-Z\d_-]{2,} )+")
_SHORT_CODE = re.compile(r"(?:[A-Z]{1,2}|[IVX]+|[A-Z]?\d{1,3}[A-Za-z]?)(?::|\Z)")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]{2,}")
_NUMERIC = frozenset("price rating rank count code measure phone isbn".split())
_SYMBOL = re.compile(
    r"[^\w\s:：.,，|｜/>()'’\-–—«“»›•·#&\[\]\u0300-\u0eff]|\w [A-Z][A-Za-z]{1,2}\Z"
)
_RANGE = re.compile(r"\d+(?: to |-|–)\d+\Z")
_BADGE_STARTS = frozenset(badge[:6] for badge in BADGES)
_AFTER_BADGE = re.compile(r" [-–|] |\s++(?![-–|])|(?<=[a-z])(?=[A-Z\d])")
_CLASS_WORDS = frozenset("star stars rating icon badge bubble score".split())
_SPELLINGS = 3


def find(column: Column, peers: Peers) -> Iterator[Candidate]:
    if labels := _labels_with_colon(column):
        yield column.try_out(*(Rule("prefix", label) for label in labels))
    starts = [start for start in constants.shared_starts(column) if start.strip() not in labels]
    for start in dict.fromkeys([*starts, *_own_name(column), *_known_words(column)]):
        yield column.try_out(Rule("start", start))
    if starts and (
        peers.columns
        or column.annotations.own
        or starts[0][-1] in "«“"
        or wording(starts[0]) in BADGES
    ):
        for end in list(constants.shared_ends(column))[:1] or _closing_quote(column):
            opening, closing = Rule("start", starts[0]), Rule("end", end)
            if column.try_out(closing).share >= 0.9 * column.try_out(opening).share >= 0.8:
                yield column.try_out(opening, closing)


def _labels_with_colon(column: Column) -> list[str]:
    """The commonest, with its other spellings."""
    found = (_LABEL.match(value) for value in column.values if ":" in value or "：" in value)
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


def _own_name(column: Column) -> list[str]:
    """The field's name as the first value has it, which no boundary need follow: `SKUab12`."""
    value, name = column.texts[0], " ".join(column.name)
    if not name or value[: len(name)].casefold() != name or placeholders(value[: len(name)]):
        return []
    rest = value[len(name) :]
    return [] if rest[:1].islower() or not rest else [value[: len(name) + (rest[0] == " ")]]


def _known_words(column: Column) -> Iterator[str]:
    """An attribute's name in a script with no spaces; a badge, however few values have it."""
    if unspaced := _UNSPACED.match(column.distinct[0]):
        yield from filter(is_attribute, (unspaced[0][:size] for size in (4, 3, 2)))
    for value in column.distinct:
        if value[:6].lower() in _BADGE_STARTS:
            for gap in _AFTER_BADGE.finditer(value, 1, 30):
                if wording(value[: gap.end()]) in BADGES:
                    yield with_plain_gaps(value[: gap.end()])


def _closing_quote(column: Column) -> list[str]:
    return re.findall(r"[»”]\W?\Z", column.distinct[0][-2:])


def signs(candidate: Candidate, peers: Peers) -> Features:
    column, text, rests = candidate.column, candidate.rules[0].text, candidate.rests
    said, joint = words(text), _joint(text)
    is_named, is_known = _names_field(text, column), is_attribute(text)
    is_akin = _is_akin(text, column)
    leaves_number = share_of(rest.lstrip("+#$£€¥￥ ")[:1].isdigit() for rest in rests) >= 0.9
    leaves_names = share_of(not rest[0].islower() and rest[0].isalpha() for rest in rests) >= 0.8
    is_byline = said[-1] in vocabulary.BYLINES or (
        text.strip().lower() in vocabulary.PARTICLES and all(" " in rest for rest in rests)
    )
    return {
        "ends in a colon": joint == ":",
        "ends in a colon, in scraped records": joint == ":" and column.site.is_scraped,
        "is one word with a colon": joint == ":" and len(said) == 1 and not text.islower(),
        "has a colon before a number": joint == ":" and leaves_number,
        "has a colon after a byline": joint == ":" and said[-1].endswith("by"),
        "ends in a bar": joint == "|",
        "ends in a line break": joint == "\n",
        "is glued to a capital": joint == ""
        and leaves_names
        and not text[-1].isupper()
        and text[-1].isalpha()
        and (is_named or is_known or " " in text),
        "is the field's name": is_named,
        "is the field's name, set off": is_named and joint != " ",
        "has a word of the field's name": _shares_word(text, column),
        "abbreviates the field's name": _abbreviates_field(text, column),
        "names the field's attribute": is_akin,
        "names an attribute": is_known,
        "names an attribute, set off": is_known and joint in (":", "\n", ""),
        "names an attribute before a number": (is_known or is_akin)
        and _names_a_number(text)
        and leaves_number,
        "is unspaced script before a number": bool(_UNSPACED.fullmatch(text))
        and len(text) <= 4
        and "place" not in attributes_in(column.field)
        and candidate.kind is not None,
        "other fields open with their names": is_named and _labelled_fields(column) > 0,
        "other fields open alike": joint != " " and _fields_that_open_alike(candidate) > 0,
        "is a byline": is_byline and leaves_names,
        "is a list of class names": bool(_CLASS_NAMES.fullmatch(text))
        and not any(" " in rest for rest in rests)
        and not _CLASS_WORDS.isdisjoint(name_words(text)),
        "names the site": joint in (":", "|", "-") and constants.names_site(text, column),
        "is a home page's link": joint in ("|", "-") and wording(text) in vocabulary.HOME_PAGES,
        "is a button or sales talk": (wording(text) in vocabulary.SALES_TALK and leaves_names)
        or (
            len(said) > 1 and wording(text) in vocabulary.BUTTONS and leaves_names | (joint != " ")
        ),
        "is a badge": wording(text) in BADGES
        and leaves_names
        and (len(said) > 1 or joint != " " or constants.is_prose(rests)),
        "is a badge and its end": wording(text) in BADGES and len(candidate.rules) > 1,
        "quotes the value": len(candidate.rules) > 1 and text[-1] in "«“",
        "leaves a whole value of a kind": candidate.kind not in (None, *BARE_NUMBERS)
        and not column.holds_phrases,
        "leaves the date that the field is named for": candidate.kind == "date"
        and "date" in constants.kinds_named(column),
        "leaves a kind that the user named": candidate.kind in column.annotations.own,
        "leaves many values": plenty(candidate.variety) * (joint != " "),
        "leaves what other sites have": peers.gain(candidate),
        "is a label on other sites": wording(text) in peers.labels,
    }


def doubts(candidate: Candidate, peers: Peers) -> Features:
    column, text, rests = candidate.column, candidate.rules[0].text, candidate.rests
    said, joint, kind = words(text), _joint(text), candidate.kind
    is_named, is_known = _names_field(text, column), is_attribute(text)
    is_label = is_named or is_known or _is_akin(text, column) or wording(text) in BADGES
    is_bound = wording(text) not in BADGES and not vocabulary.QUALIFIERS.isdisjoint(
        {said[0], said[-1]} - set(column.name)
    )
    mark = {":": text.rstrip()[-1], "|": text.rstrip()[-1], "-": text[-3:]}.get(joint, "")
    opens_name = wording(text) in vocabulary.NAME_OPENERS and joint == " "
    leaves_digits = rests[0][0].isdigit()
    is_alone = not (is_named and _labelled_fields(column))
    return {
        "leaves few values": (not is_named) / candidate.variety,
        "leaves few values, and is no known label": (not is_label) / candidate.variety**0.5,
        "is all that says what its one value is": candidate.variety == 1
        and not (is_named or _is_akin(text, column) or _shares_word(text, column)),
        "is missing from some values": (wording(text) not in BADGES) * (1 - candidate.share),
        "is missing from some, and is no known label": not is_label and candidate.share < 0.9,
        "has rivals": min(4 * constants.share_with_rivals(candidate, mark), 1),
        "ends in a dash": joint == "-",
        "ends in a comma": joint == ",",
        "is in a title or prose": column.holds_phrases
        and not (is_named or is_known or wording(text) in BADGES),
        "is a step of a path": column.holds_paths
        and joint in ("|", "-", "\n")
        and not is_named
        and wording(text) not in vocabulary.HOME_PAGES,
        "is a value elsewhere": not is_named and constants.is_value_elsewhere(text, candidate),
        "is written as a name": len(said) > 1 and text.istitle() and not is_label,
        "is a phrase before names": len(said) > 2 and not is_label and not leaves_digits,
        "is long": len(said) > 3,
        "holds a number": any(map(str.isdigit, text)) and not is_label,
        "ends in a linking word": joint == " " and said[-1] in ("of", "for") and len(said) > 1,
        "leaves a range": joint == " " and not is_named and share_of(map(_RANGE.match, rests)),
        "opens a name": opens_name and is_alone,
        "leaves a short code": is_alone
        and joint == " "
        and not (_names_a_number(text) and leaves_digits)
        and not text.endswith(". ")
        and share_of(map(_SHORT_CODE.match, rests)),
        "leaves the rest of a sentence": joint != "\n"
        and share_of(rest[0].islower() and " " in rest for rest in rests),
        "holds a comma or a line break": "," in text[:-2] or "\n" in text[:-1],
        "takes a symbol or a currency": bool(_SYMBOL.search(text)),
        "leaves a symbol": share_of(rest[0] in ":：-–—|/&(,." for rest in rests),
        "leaves half of itself": joint != ":" and _leaves_more_of_label(candidate),
        "leaves more labels": min(3 * _share_with_more_labels(candidate), 1),
        "leaves spellings of one name": not is_label and constants.is_one_name(candidate.after),
        "qualifies an amount or date": (is_bound and (kind is not None or joint == " "))
        or vocabulary.WEEKDAYS.issuperset(said),
        "may be a currency or unit": len(text.strip()) <= 3 and not is_known and kind in QUANTITIES,
        "tells a state": not is_label and not vocabulary.VARIANTS.isdisjoint(said),
        "is part of an identifier": _is_in_identifier(candidate, is_label),
        "splits brackets": constants.splits_brackets("".join(r.text for r in candidate.rules)),
        "is in code": column.code_share,
        "has words that other sites keep": peers.use_removed_words(candidate),
    }


def _joint(text: str) -> str:
    """What joins the text to the value: a mark, a line break, a space or nothing."""
    last = text.rstrip("«“").split()[-1]
    if last[-1] in ":：" and last != "::":
        return ":"
    if last in DASHES or last[-1] in BARS:
        return "-" if last in DASHES else "|"
    if last[-1] in ",，、":
        return ","
    return text[-1] if text[-1].isspace() else ""


def _names_field(text: str, column: Column) -> bool:
    """Whether the text says no more than the field's name, as `ISBN-13` does for `isbn_13`."""
    name, said = "".join(column.name), "".join(words(text))
    return bool(name) and (said in (name, name + "s") or said + "s" == name)


def _is_akin(text: str, column: Column) -> bool:
    """Whether the text and the field name one attribute, as `Rangering` and `rank` do."""
    return len(words(text)) <= 4 and not attributes_in(text).isdisjoint(attributes_in(column.field))


def _names_a_number(text: str) -> bool:
    """`Rank 1` is a label and a value, where `Company 1` is a name."""
    return not _NUMERIC.isdisjoint(attributes_in(text))


def _shares_word(text: str, column: Column) -> bool:
    """Also by its stem, as `Published` does with `publisher`."""
    said, stems = name_words(text), {word[:6] for word in column.name if len(word) > 2}
    return len(said) <= 4 and any(word[:6] in stems for word in said)


def _abbreviates_field(text: str, column: Column) -> bool:
    """`Wt.` for `weight`."""
    name, said = "".join(column.name), "".join(words(text))
    letters = iter(name)
    is_short = text.rstrip(" :").endswith(".") and 1 < len(said) < len(name)
    return is_short and name[0] == said[0] and all(letter in letters for letter in said)


def _labelled_fields(column: Column) -> int:
    """How many other fields open with their own names, and not as `Season 2` does."""
    others = (
        other for other in column.site.columns if other is not column and len(other.texts) > 2
    )
    return sum(
        all(text.startswith(name) for text in other.texts[:3])
        and (not _SHORT_CODE.match(other.texts[0][len(name) :]) or _names_a_number(name))
        for other in others
        for name in _own_name(other)
    )


def _fields_that_open_alike(candidate: Candidate) -> int:
    """How many other fields have a constant opening of their own, written in the same way."""
    text, column = candidate.rules[0].text, candidate.column
    pattern = _LABEL if _joint(text) == ":" else _UNSPACED if _UNSPACED.match(text) else None
    count = 0
    for other in column.site.columns if pattern else ():
        found = pattern and other.texts and pattern.match(other.texts[0])
        if found and other is not column and not text.startswith(found[0]):
            count += len(set(other.texts)) > 1 and all(
                each.startswith(found[0]) for each in other.texts[:GLANCE]
            )
    return count


def _leaves_more_of_label(candidate: Candidate) -> bool:
    """`Posted` before `on 3 May`, `Release` before `Date: 2020`, `Part` before `Number 12`."""
    shared = constants.common_start(candidate.after) if candidate.variety > 1 else ""
    if candidate.rules[0].text[-1].islower():
        return len(shared) > 2 and shared[:3].isalpha()
    first, space, _ = shared.partition(" ")
    return bool(space and first) and (first.islower() or first[-1] in ":：" or is_attribute(first))


def _share_with_more_labels(candidate: Candidate) -> float:
    """In `City: 22 Highway: 25` the labels say which number is which."""
    found = (_INNER_LABEL.search(rest[:200], 1) for rest in candidate.rests)
    inner = Counter(label[0] for label in found if label)
    count = max(inner.values(), default=0)
    return count / len(candidate.rests) if count > 1 else 0.0


def _is_in_identifier(candidate: Candidate, is_label: bool) -> bool:
    """`doi:10.1000/1`, `GO:0008150` and `id_204`; not `Writtenby:JeffKinney`."""
    text = candidate.rules[0].text
    if not text.isascii() or any(len(value.split()) > 1 for value in candidate.before[:GLANCE]):
        return False
    is_stem = text[-1] == "_" or (text.isalpha() and text.isupper())
    return is_stem or not (text[0].isupper() and (is_label or text.endswith("by:")))
