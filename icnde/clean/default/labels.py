"""Constant text before the value: `MSRP: $34,900`, `Rangering 1`, `Employment TypeFull Time`.

Such text is as often part of the value: `Model X`, `London - Paris`, `Star Wars: Andor`.
"""

import re
from collections import Counter

from icnde.clean.annotations import BARE_NUMBERS, QUANTITIES
from icnde.clean.default import constants, starts, vocabulary
from icnde.clean.default.column import GLANCE, HALF, MOST, NEARLY_ALL, Candidate, Features, share_of
from icnde.clean.default.constants import BARS, DASHES
from icnde.clean.default.peers import Peers
from icnde.clean.default.starts import UNSPACED, WITH_COLON, own_name
from icnde.clean.default.vocabulary import (
    attributes_in,
    attributes_in_compound,
    is_attribute,
    name_words,
    words,
)

_INNER_LABEL = re.compile(r"[^\W\d_]+\.?\s?[:：](?!//)")
_CLASS_NAMES = re.compile(r"(?=.*(?:[-_]|[a-z]{3}[A-Z]))(?:[a-z][a-zA-Z\d_-]{2,} )+")
_SHORT_CODE = re.compile(r"(?:[A-Z]{1,2}|[IVX]+|[A-Z]?\d{1,3}[A-Za-z]?)(?::|\Z)")
_SYMBOL_OR_CURRENCY = re.compile(
    r"[^\w\s:：.,，|｜/>()'’\-–—«“»›•·#&\[\]\u0300-\u0eff]|\w [A-Z][A-Za-z]{1,2}\Z"
)
_RANGE = re.compile(r"\d+(?: to |-|–)\d+\Z")
_NUMERIC = frozenset("price rating rank count code measure phone isbn".split())


class Label:
    """The evidence on one such text."""

    find = staticmethod(starts.find)

    def __init__(self, candidate: Candidate, peers: Peers) -> None:
        self.candidate, self.peers = candidate, peers
        self.column, self.rests = candidate.column, candidate.rests
        self.text = text = candidate.rules[0].text
        self.words = words(text) or [text]
        self.wording, self.joint = " ".join(self.words), _joint(text)
        self.before_number = (
            share_of(r.lstrip("+#$£€¥￥ ")[:1].isdigit() for r in self.rests) >= NEARLY_ALL
        )
        self.before_name = (
            share_of(r[0].isalpha() and not r[0].islower() for r in self.rests) >= MOST
        )
        name, letters = "".join(self.column.name), "".join(self.words)
        self.is_own_name = letters in (name, name + "s") or letters + "s" == name
        mentioned = attributes_in(text) or attributes_in_compound(self.words[-1][:30])
        shared = attributes_in(self.column.field).intersection(mentioned)
        self.is_own_attribute = bool(shared) and len(self.words) <= 4
        self.is_attribute = is_attribute(text)
        self.is_badge = self._is_badge()
        self.is_stock_phrase = self.is_badge or self._is_byline() or self._is_page_furniture()
        self.is_known = (
            self.is_own_name
            or self.is_own_attribute
            or self.is_attribute
            or self.is_stock_phrase
            or (self.joint == ":" and self._shares_word())
        )
        self.has_like_fields = self.is_own_name and self._other_fields_open_with_their_names()

    def signs(self) -> Features:
        candidate, column, text, joint = self.candidate, self.column, self.text, self.joint
        return {
            "ends in a colon": joint == ":",
            "ends in a colon, in scraped records": joint == ":" and column.site.is_scraped,
            "is one word with a colon": joint == ":"
            and len(self.words) == 1
            and not text.islower(),
            "has a colon before a number": joint == ":" and self.before_number,
            "ends in a bar, outside code": (joint == "|") * (1 - column.code_share),
            "ends in a line break": joint == "\n",
            "is glued to a capital": self._is_glued(),
            "is the field's name": self.is_own_name,
            "has a word of the field's name": self._shares_word(),
            "is a form of the field's name": self._shares_word() and self.wording.endswith("ed"),
            "abbreviates the field's name": self._abbreviates_name(),
            "names the field's attribute": self.is_own_attribute,
            "names an attribute": self.is_attribute,
            "names a measure before a number": self.is_known and self._names_the_number(),
            "is a long word before a price or count": self.before_number
            and len(self.wording) > 5
            and not attributes_in(column.field).isdisjoint(("price", "count")),
            "is unspaced script before a number": self._is_unspaced_label(),
            "other fields open with their names": self.has_like_fields,
            "other fields open alike": joint != " " and self._other_fields_open_alike(),
            "is a stock phrase of pages": self.is_stock_phrase,
            "frames the value": len(candidate.rules) > 1 and (self.is_badge or text[-1] in "«“"),
            "leaves a whole value of a kind": candidate.kind not in (None, *BARE_NUMBERS)
            and not column.holds_phrases,
            "leaves a date in a field for dates": candidate.kind == "date"
            and "date" in attributes_in(column.field),
            "leaves a kind that the user named": candidate.kind in column.annotations.own,
            "leaves many values": (joint != " ") * constants.plenty(candidate.variety),
            "leaves what other sites have": self.peers.gain(candidate),
            "is a label on other sites": self.wording in self.peers.labels,
        }

    def doubts(self) -> Features:
        candidate, column, text, joint = self.candidate, self.column, self.text, self.joint
        is_unknown, rests, count = not self.is_known, self.rests, len(self.words)
        is_own = self.is_own_name or self.is_own_attribute or self.is_stock_phrase
        is_bare_word = joint == " " and not self.has_like_fields
        mark = {":": text.rstrip()[-1], "|": text.rstrip()[-1], "-": text[-3:]}.get(joint, "")
        return {
            "leaves few values": (not is_own) / candidate.variety,
            "is all that says what its one value is": candidate.variety == 1
            and not (is_own or self._shares_word()),
            "is missing from some values": (not self.is_badge) * (1 - candidate.share),
            "is unknown, and missing from some": is_unknown and candidate.share < NEARLY_ALL,
            "has rivals": constants.rivalry(candidate, mark),
            "is in a title or prose": column.holds_phrases and not (is_own or self.is_attribute),
            "is a step of a path": column.holds_paths and joint not in (" ", "") and is_unknown,
            "is a value elsewhere": not is_own and constants.is_value_elsewhere(text, candidate),
            "is written as a name": is_unknown and count > 1 and text.istitle(),
            "is a phrase before words": is_unknown and count > 2 and not self.before_number,
            "is unknown, and in lower case": is_unknown and text.islower(),
            "holds a number": not (is_own or self.is_attribute) and any(map(str.isdigit, text)),
            "holds a comma or a line break": "," in text[:-2] or "\n" in text[:-1],
            "holds a symbol or a currency": bool(_SYMBOL_OR_CURRENCY.search(text)),
            "ends in a linking word": joint == " " and self.words[-1] in ("of", "for"),
            "has an unknown word before the attribute": joint == " "
            and not (self.is_attribute or self.is_own_name or self.is_stock_phrase)
            and count > 1
            and is_attribute(self.words[-1]),
            "opens a name": is_bare_word and self.wording in vocabulary.NAME_OPENERS,
            "qualifies an amount or date": self._qualifies(),
            "may be a currency": is_unknown and len(text) <= 4 and candidate.kind in QUANTITIES,
            "tells a state": is_unknown and self._tells_a_state(),
            "is part of an identifier": self._is_in_identifier(),
            "splits brackets": constants.splits_brackets("".join(r.text for r in candidate.rules)),
            "leaves a range": not self.is_own_name and share_of(map(_RANGE.match, rests)),
            "leaves a short code": is_bare_word
            and not (self._names_the_number() or text.endswith(". "))
            and share_of(map(_SHORT_CODE.match, rests)),
            "leaves the rest of a sentence": joint in (" ", ":", "")
            and share_of(rest[0].islower() and " " in rest for rest in rests),
            "leaves a symbol": share_of(rest[0] in ":：-–—|/&(,." for rest in rests),
            "leaves half of itself": joint != ":" and self._leaves_half_of_itself(),
            "leaves more labels": self._leaves_more_labels(),
            "leaves spellings of one name": is_unknown and constants.is_one_name(rests),
            "is in code": column.code_share,
        }

    def _is_glued(self) -> bool:
        """`Job TypeFull Time`; not `PlayStation` or `referToParent`."""
        text = self.text
        is_word = text[-1].isalpha() and not (text[-1].isupper() or text[0].islower())
        is_label = self.is_known or " " in text or (len(text) > 6 and self.column.site.is_scraped)
        return self.before_name and is_word and is_label

    def _is_badge(self) -> bool:
        if self.wording == "new":
            return self.text in ("new", "new\n", "New\n", "NEW\n") and self.before_name
        is_distinct = len(self.words) > 1 or self.joint != " " or constants.prose_share(self.rests)
        return self.wording in vocabulary.BADGES and self.before_name and bool(is_distinct)

    def _is_byline(self) -> bool:
        """`Sold by`, `Writtenby:` and `von`; not `Edited by`, which tells the role."""
        last = self.words[-1]
        if last in vocabulary.PARTICLES and len(self.words) == 1:
            is_for_people = not attributes_in(self.column.field).isdisjoint(("author", "cast"))
            is_apt = is_for_people or (
                self.text.islower() and not "".join(self.column.name).endswith("name")
            )
            return (
                is_apt
                and self.joint == " "
                and self.before_name
                and all(" " in r for r in self.rests)
            )
        is_byline = last in vocabulary.BYLINES or (
            self.joint == ":" and last.endswith(("enby", "edby"))
        )
        return is_byline and self.before_name and self.words[0] not in vocabulary.ROLES

    def _is_page_furniture(self) -> bool:
        """The site's name, a link to its home, a button, sales talk, or a list of class names."""
        if _CLASS_NAMES.fullmatch(self.text) and not any(" " in rest for rest in self.rests):
            return not vocabulary.CLASS_WORDS.isdisjoint(name_words(self.text))
        if self.joint in (":", "|", "-"):
            is_home = self.joint != ":" and self.wording in vocabulary.HOME_PAGES
            is_usual = self.candidate.share >= NEARLY_ALL
            return is_home or (is_usual and constants.names_site(self.text, self.column))
        if self.joint != " " and constants.reads_as_command(self.text):
            return True
        is_button = len(self.words) > 1 and self.wording in vocabulary.BUTTONS
        is_talk = is_button or self.wording in vocabulary.SALES_TALK
        return is_talk and (self.before_name or self.joint == ",")

    def _names_the_number(self) -> bool:
        """`Rank 1` is a label and a value, where `Company 1` is a name."""
        return self.before_number and not _NUMERIC.isdisjoint(attributes_in(self.text))

    def _is_unspaced_label(self) -> bool:
        """`口味9.0`; not an address, whose number also follows with no space."""
        is_short = len(self.text) <= 4 and bool(UNSPACED.fullmatch(self.text))
        is_address = "place" in attributes_in(self.column.field)
        return is_short and not is_address and self.candidate.kind is not None

    def _shares_word(self) -> bool:
        """Also by its stem, as `Published` does with `publisher`."""
        stems = {word[:6] for word in self.column.name if len(word) > 2}
        return len(self.words) <= 4 and any(word[:6] in stems for word in name_words(self.text))

    def _abbreviates_name(self) -> bool:
        """`Wt.` for `weight`."""
        name, short = "".join(self.column.name), "".join(self.words)
        letters = iter(name)
        is_short = self.text.rstrip(" :").endswith(".") and 1 < len(short) < len(name)
        return is_short and name[0] == short[0] and all(letter in letters for letter in short)

    def _other_fields_open_with_their_names(self) -> bool:
        """As `Make BMW` does in `Make`, and not as `Season 2` does in `Season`."""
        return any(
            all(text.startswith(name) for text in other.texts[:3])
            and not _SHORT_CODE.match(other.texts[0][len(name) :])
            for other in self.column.siblings
            for name in own_name(other)
        )

    def _other_fields_open_alike(self) -> bool:
        """Whether one has a constant opening of its own, written in the same way."""
        pattern = WITH_COLON if self.joint == ":" else UNSPACED
        return bool(pattern.match(self.text)) and any(
            len(set(other.texts)) > 1 and all(t.startswith(found[0]) for t in other.texts[:GLANCE])
            for other in self.column.siblings
            if (found := pattern.match(other.texts[0])) and not self.text.startswith(found[0])
        )

    def _tells_a_state(self) -> bool:
        graded = (not vocabulary.CONDITIONS.isdisjoint(words(rest[:20])) for rest in self.rests)
        return not vocabulary.VARIANTS.isdisjoint(self.words) or share_of(graded) >= HALF

    def _qualifies(self) -> bool:
        """`Up to: $20` and `Mon-Fri: 9-5` would say something else without it."""
        outer = {self.words[0], self.words[-1]} - set(self.column.name)
        is_bound = not (self.is_stock_phrase or vocabulary.QUALIFIERS.isdisjoint(outer))
        is_apt = self.candidate.kind is not None or self.joint == " "
        return (is_bound and is_apt) or vocabulary.WEEKDAYS.issuperset(self.words)

    def _is_in_identifier(self) -> bool:
        """`doi:10.1000/1`, `GO:0008150` and `id_204`; not `Writtenby:JeffKinney`."""
        text = self.text
        if not text.isascii() or any(len(v.split()) > 1 for v in self.candidate.before[:GLANCE]):
            return False
        is_stem = text[-1] == "_" or (text.isalpha() and text[-1].isupper())
        return is_stem or not (text[0].isupper() and self.is_known)

    def _leaves_half_of_itself(self) -> bool:
        """`Posted` before `on 3 May`, `Release` before `Date: 2020`, `Part` before `Number 12`."""
        shared = constants.common_start(self.rests) if len(set(self.rests)) > 1 else ""
        if self.text[-1].islower():
            return len(shared) > 2 and shared[:3].isalpha()
        first = shared.partition(" ")[0] if " " in shared else ""
        return first.islower() or first.endswith((":", "：")) or is_attribute(first)

    def _leaves_more_labels(self) -> float:
        """In `City: 22 Highway: 25` the labels say which number is which."""
        found = (_INNER_LABEL.search(rest[:200], 1) for rest in self.rests)
        count = max(Counter(label[0] for label in found if label).values(), default=0)
        return min(3 * count / len(self.rests), 1) if count > 1 else 0.0


def _joint(text: str) -> str:
    """What joins the text to the value: a mark, a line break, a space or nothing."""
    last = text.rstrip("«“").split()[-1]
    if last[-1] in ":：" and last != "::":
        return ":"
    if last in DASHES or last[-1] in BARS:
        return "-" if last in DASHES else "|"
    if last[-1] == "—":
        return "-"
    if last[-1] in ",，、":
        return ","
    return text[-1] if text[-1].isspace() else ""
