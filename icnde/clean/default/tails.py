"""Constant text after the value: `Salt Roads | Inkwell`, `... Read more`.

Such text is as often part of the value: `245 lbs.`, `Cook County`, `Rome - London`.
"""

import re
from collections.abc import Iterator

from icnde.clean.default import constants, vocabulary
from icnde.clean.default.column import MOST, Candidate, Column, Features, share_of
from icnde.clean.default.constants import BARS, DASHES, plenty
from icnde.clean.default.peers import Peers
from icnde.clean.default.vocabulary import BUTTONS, attributes_in, wording, words
from icnde.clean.rules import Rule, with_plain_gaps

_LAST_PHRASE = re.compile(
    r"(?:\s?(?:\.{3,}|…)\s?|\s?[(\[（【]|\s[|»△]\s|\n|(?<=[.!?。！？])\s?)"
    r"([^\W\d_][^\W\d]*+(?: [^\W\d]++){0,4})(?:\s?[)\]）】»›>→.…]++)?\Z"
)
_BUTTON_ENDS = frozenset(button[-2:] for button in BUTTONS)
_ENDS_IN_NUMBER = re.compile(r"\d[^\s,)]*\Z")
_NOTE = re.compile(r"\s?[(\[（【].*[)\]）】]")
_PLACE = re.compile(r"[a-z], [A-Z]{2}\b")
_STOPS = frozenset('.!?…。！？"”:;')
_REACH = 60


class Tail:
    """The evidence on one such text."""

    @staticmethod
    def find(column: Column, peers: Peers) -> Iterator[Candidate]:
        for end in dict.fromkeys([*_buttons(column), *constants.shared_ends(column)]):
            # Such an end would also be found inside a word.
            if not end[0].islower():
                yield column.try_out(Rule("end", end))

    def __init__(self, candidate: Candidate, peers: Peers) -> None:
        self.candidate, self.peers = candidate, peers
        self.column, self.rests = candidate.column, candidate.rests
        self.text = text = candidate.rules[0].text
        self.words = words(text) or [text]
        self.wording, self.joint = " ".join(self.words), _joint(text)
        self.is_set_off = self.joint in ("|", "-", "\n")
        self.is_button = _opens_with_button(text) and len(self.words) <= 6
        self.names_site = constants.names_site(text, self.column)
        last_marks = (rest.rstrip(", \n")[-1:] for rest in self.rests)
        self.follows_sentence = share_of(mark in _STOPS for mark in last_marks) >= MOST
        numbered = share_of(_ENDS_IN_NUMBER.search(rest[-20:]) for rest in self.rests)
        self.may_be_unit = numbered > MOST and not (self.is_set_off or self.is_button)

    def signs(self) -> Features:
        candidate, column, text, joint = self.candidate, self.column, self.text, self.joint
        is_set_off, count = self.is_set_off, len(self.words)
        is_bullet = text.strip()[0] in "•·"
        return {
            "follows a bar, outside code": (joint == "|" and not is_bullet)
            * (1 - column.code_share),
            "follows a bullet": is_bullet,
            "follows a dash": joint == "-",
            "follows an ellipsis": joint == "…"
            or all(r.endswith(("...", "…")) for r in self.rests),
            "is a button, set off": self.is_button
            and (joint in ("\n", "(", "…", "") or self.follows_sentence),
            "is a button of several words": self.is_button and count > 1 and not text.islower(),
            "reads as a command, set off": constants.reads_as_command(text)
            and (joint != " " or self.follows_sentence or text[2:].islower()),
            "is sales talk": self.wording in vocabulary.SALES_TALK,
            "names the site": self.names_site and is_set_off and count <= 3,
            "has a word of sites' talk": self._has_site_word()
            and (is_set_off or self.follows_sentence),
            "names a kind of page after many long names": self._names_page(),
            "names the author's role": joint == "("
            and count <= 2
            and "author" in attributes_in(text),
            "is a slogan in scraped records": is_set_off and count > 3 and column.site.is_scraped,
            "is a passage after other passages": (self.follows_sentence or joint == "\n")
            and count > 3
            and constants.prose_share(candidate.before),
            "is set off in a scraped title": is_set_off
            and "title" in attributes_in(column.field)
            and column.site.is_scraped,
            "leaves a kind that the user named": candidate.kind in column.annotations.own,
            "leaves many values": (joint not in (" ", "", ",")) * plenty(candidate.variety),
            "leaves what other sites have": not self.may_be_unit and self.peers.gain(candidate),
        }

    def doubts(self) -> Features:
        candidate, column, text, joint = self.candidate, self.column, self.text, self.joint
        is_unknown, rests, count = not self.is_button, self.rests, len(self.words)
        is_varied = len(set(rests)) > 1
        mark = {"|": text.strip()[0], "-": text[:3], "(": text.strip()[0]}.get(joint, "")
        return {
            "leaves few values": is_unknown / candidate.variety,
            "is missing from some values": is_unknown * (1 - candidate.share),
            "has rivals": is_unknown * constants.rivalry(candidate, mark),
            "follows a list of alternatives": joint == "|" and self.is_button and count == 1,
            "has several parts": joint in ("|", "-") and any(f" {d} " in text[3:] for d in DASHES),
            "is a place": bool(_PLACE.search(text)) or self.wording in vocabulary.PLACES,
            "goes on with a sentence": joint == " "
            and text.islower()
            and share_of(rest[-1].isalpha() and rest.split()[-1].islower() for rest in rests),
            "is a step of a path": column.holds_paths and self.is_set_off,
            "is a value elsewhere": not self.names_site
            and constants.is_value_elsewhere(text, candidate),
            "holds a number": count <= 4 and any(map(str.isdigit, text)),
            "may end a range": joint == "-" and candidate.kind is not None,
            "tells a state": is_unknown
            and not vocabulary.VARIANTS.isdisjoint(self.words[: 4 if count <= 4 else 1]),
            "opens with a symbol or a stop": joint == " " and text[1] in ".$£€%[(#@",
            "is a short code": len(self.wording) <= 3
            and text.isupper()
            and joint != "|"
            and not self.names_site,
            "leaves an open bracket or a mark": share_of(r[-1] in "([（【|｜-–—" for r in rests),
            "leaves spellings of one name": is_unknown
            and joint != "|"
            and constants.is_one_name(rests),
            "spells out what it leaves": count > 2
            and is_varied
            and len({rest.split()[0] for rest in rests}) == 1,
            "splits brackets": constants.splits_brackets(text.replace(" » ", "")),
            "is in code": column.code_share,
            "has words that other sites keep": self.peers.use_removed_words(candidate),
        }

    def _has_site_word(self) -> bool:
        """In a script with no spaces, such a word ends the name."""
        known = vocabulary.SITE_WORDS
        found = vocabulary.name_words(self.text)
        is_name = len(found) > 1 or not self.text.isascii()
        return is_name and any(not known.isdisjoint((word, word[-1], word[-2:])) for word in found)

    def _names_page(self) -> float:
        """`2011 Scion xB Overview`. A few journals may all be a `Review`, but not a hundred."""
        if self.wording not in vocabulary.PAGE_NAMES or self.may_be_unit:
            return 0.0
        return plenty(self.candidate.variety) ** 4 * share_of(r.count(" ") > 1 for r in self.rests)


def _buttons(column: Column) -> Iterator[str]:
    """A button's text is known by its words, however few values have it."""
    for value in column.distinct:
        last = value[-8:].rstrip(" )]）】»›>→.…")[-2:]
        if (last.lower() in _BUTTON_ENDS or not value[-2:].isascii()) and (
            found := _LAST_PHRASE.search(with_plain_gaps(value[-_REACH:]), 1)
        ):
            text, phrase = found[0], found[1]
            if wording(phrase) in BUTTONS or (value[-1] in "»›→" and _opens_with_button(phrase)):
                # The dots show that the text was cut short, so they stay where they can.
                is_distinct = " " in phrase or "\n" in text
                yield text.lstrip(".…") if is_distinct else text


def _opens_with_button(text: str) -> bool:
    """`Read more`, and `Read more on our site`."""
    found = words(text)
    return any(" ".join(found[:size]) in BUTTONS for size in (len(found), 2, 3))


def _joint(text: str) -> str:
    """What joins the value to the text: a mark, a line break, a space or nothing."""
    first = text.split()[0]
    if first[0] in BARS or (text[0] == "_" and not text.isascii()):
        return "|"
    if first in (*DASHES, ":") or (text[0] == "-" and not text.isascii()):
        return "-"
    if first.startswith(("...", "…")):
        return "…"
    if _NOTE.fullmatch(text):
        return "("
    return "," if first[0] in ",，、" else text[0] if text[0].isspace() else ""
