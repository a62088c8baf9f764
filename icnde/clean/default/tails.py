"""Constant text after the value: `Salt Roads | Inkwell`, `... Read more`.

Such text is as often part of the value: `245 lbs.`, `Cook County`, `Rome - London`.
"""

import re
from collections.abc import Iterator

from icnde.clean.annotations import QUANTITIES
from icnde.clean.default import constants, vocabulary
from icnde.clean.default.column import Candidate, Column, Features, share_of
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
_REACH = 60


def find(column: Column, peers: Peers) -> Iterator[Candidate]:
    for end in dict.fromkeys([*_buttons(column), *constants.shared_ends(column)]):
        # Such an end would also be found inside a word.
        if not end[0].islower():
            yield column.try_out(Rule("end", end))


def _buttons(column: Column) -> Iterator[str]:
    """A button's text is known by its words, however few values have it."""
    for value in column.distinct:
        last = value[-8:].rstrip(" )]）】»›>→.…")[-2:]
        if (last.lower() in _BUTTON_ENDS or not value[-2:].isascii()) and (
            found := _LAST_PHRASE.search(with_plain_gaps(value[-_REACH:]), 1)
        ):
            text, phrase = found[0], found[1]
            if wording(phrase) in BUTTONS or (
                value[-1] in "»›→" and constants.opens_with_button(phrase)
            ):
                # The dots show that the text was cut short, so they stay where they can.
                is_distinct = " " in phrase or "\n" in text
                yield text.lstrip(".…") if is_distinct else text


def signs(candidate: Candidate, peers: Peers) -> Features:
    column, text, rests = candidate.column, candidate.rules[0].text, candidate.rests
    said, joint = words(text), _joint(text)
    is_set_off = joint in ("|", "-", "\n")
    is_button = constants.opens_with_button(text) and len(said) <= 6
    leaves_names = share_of(rest.count(" ") >= 2 for rest in rests)
    is_site_talk = any(
        word in vocabulary.SITE_WORDS or word[-1] in vocabulary.SITE_WORDS for word in said
    )
    return {
        "follows a bar": joint == "|" and text.strip()[0] not in "•·",
        "follows a bullet": text.strip()[0] in "•·",
        "follows a dash": joint == "-",
        "follows a line break": joint == "\n",
        "follows an ellipsis": joint == "…" or all(r.endswith(("...", "…")) for r in rests),
        "follows a colon": all(rest[-1] in ":;" for rest in rests),
        "is a button, set off": is_button and (joint not in (" ", ",") or _end_sentences(rests)),
        "is a button of several words": is_button and len(said) > 1 and not text.islower(),
        "is sales talk": wording(text) in vocabulary.SALES_TALK,
        "names the site": (joint != "" or not text.isascii())
        and constants.names_site(text, column),
        "is a site's name, set off": is_set_off
        and len(said) <= 3
        and constants.names_site(text, column),
        "has a word of sites' talk": is_site_talk and (is_set_off or _end_sentences(rests)),
        "names a kind of page": wording(text) in vocabulary.PAGE_NAMES
        and plenty(candidate.variety) ** 4 * leaves_names,
        "names the field's attribute in brackets": joint == "("
        and len(said) <= 2
        and (said[-1] in column.name or "author" in attributes_in(text)),
        "is a slogan": is_set_off and len(said) > 3,
        "is a passage after other passages": (_end_sentences(rests) or joint == "\n")
        and len(said) > 3
        and constants.is_prose(candidate.before),
        "is set off in a title": is_set_off
        and "title" in attributes_in(column.field)
        and column.site.is_scraped,
        "is set off from long names": is_set_off * column.site.is_scraped * leaves_names,
        "leaves a whole value of a kind": candidate.kind not in (None, *QUANTITIES)
        and not column.holds_phrases,
        "leaves a price before a button": is_button and candidate.kind == "price",
        "leaves a kind that the user named": candidate.kind in column.annotations.own,
        "leaves many values": plenty(candidate.variety) * (joint not in (" ", "", ",")),
        "leaves what other sites have": peers.gain(candidate),
    }


def doubts(candidate: Candidate, peers: Peers) -> Features:
    column, text, rests = candidate.column, candidate.rules[0].text, candidate.rests
    said, joint = words(text), _joint(text)
    is_content = not constants.opens_with_button(text)
    mark = {"|": text.strip()[0], "-": text[:3], "(": text.strip()[0]}.get(joint, "")
    last_words = {rest.split()[-1] for rest in rests}
    return {
        "leaves few values": is_content / candidate.variety,
        "is missing from some values": is_content * (1 - candidate.share),
        "has rivals": is_content * min(4 * constants.share_with_rivals(candidate, mark), 1),
        "follows a comma": joint == "," and not _end_sentences(rests),
        "is one word that may be a button's": not is_content
        and len(said) == 1
        and joint in ("|", "-", " ")
        and not _end_sentences(rests),
        "has several parts": joint in ("|", "-")
        and any(f" {dash} " in text[3:] for dash in DASHES),
        "is a place": bool(_PLACE.search(text)) or wording(text) in vocabulary.PLACES,
        "goes on with a sentence": joint == " "
        and text.islower()
        and share_of(rest[-1].isalpha() and rest.split()[-1].islower() for rest in rests),
        "is a step of a path": column.holds_paths and joint in ("|", "-"),
        "is a value elsewhere": constants.is_value_elsewhere(text, candidate)
        and not constants.names_site(text, column),
        "holds a number": len(said) <= 4 and any(map(str.isdigit, text)),
        "may be a unit": is_content
        and joint not in ("|", "\n", "-")
        and share_of(_ENDS_IN_NUMBER.search(rest[-20:]) for rest in rests) > 0.6,
        "may end a range": joint == "-" and candidate.kind is not None,
        "tells a state": is_content and len(said) <= 4 and not vocabulary.VARIANTS.isdisjoint(said),
        "opens with a unit or a stop": text[0] == " " and not text[1].isalnum() and joint == " ",
        "is a short code": len(said) == 1 and len(said[0]) <= 3 and text.isupper(),
        "leaves half of itself": joint != "|"
        and candidate.variety > 1
        and len(last_words) == 1
        and rests[0][-1] not in ".…!?:;",
        "leaves an open bracket or a mark": share_of(rest[-1] in "([（【|｜-–—" for rest in rests),
        "leaves spellings of one name": is_content
        and joint != "|"
        and constants.is_one_name(candidate.after),
        "spells out what it leaves": len(said) > 2
        and candidate.variety > 1
        and len({rest.split()[0] for rest in rests}) == 1,
        "splits brackets": constants.splits_brackets(text),
        "is in code": column.code_share,
        "has words that other sites keep": peers.use_removed_words(candidate),
    }


def _end_sentences(values: list[str]) -> bool:
    return share_of(value.rstrip(", \n")[-1:] in '.!?…。！？"”:;' for value in values) >= 0.8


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
