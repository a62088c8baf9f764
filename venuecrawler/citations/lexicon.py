"""The words of a venue string that do something other than name its subject."""

from functools import lru_cache
from typing import Literal

from venuecrawler.names.roots import singular
from venuecrawler.names.vocabulary import (
    FILLER,
    INTEREST_GROUP,
    INTERNATIONAL,
    KINDS,
    QUALIFIERS,
    SPONSORS,
)

# A "mark" tells venues on one subject apart. An "opener" is a mark that a name begins with.
Role = Literal["subject", "mark", "opener", "link", "filler", "detail", "comma", "stop"]

MEETINGS = frozenset({"conference", "symposium", "workshop", "workshops"})
PERIODICALS = frozenset({"journal", "transactions", "magazine", "newsletter"})
_OPTIONAL_STEMS = frozenset({"advance", "working", "world", "technical"})
OPTIONAL_ABBREVIATIONS = frozenset({"adv"})

# Each word, with the other spellings that are read as it.
_SPELLINGS: dict[tuple[Role, str], str] = {
    ("mark", "workshops"): "wksps wkshps companion adjunct",
    ("mark", "newsletter"): "newsl",
    ("mark", "international"): " ".join(INTERNATIONAL),
    ("link", "of"): "ofthe",
    ("opener", "proceedings"): "proc procs proceeding anais actas actes",
}
_PLAIN: dict[Role, str] = {
    "filler": " ".join([*FILLER, *QUALIFIERS - {"working"}, "series"]),
    "mark": " ".join([*SPONSORS, "joint"]),
    "link": "on of for in",
    "detail": """january february march april may june july august september october november
        december jan feb mar apr jun jul aug sep sept oct nov dec
        st nd rd th twenty thirty forty fifty sixty seventy
        vol volume no pp pages page eds ed issue isbn issn doi lncs lnai springer verlag press
        submitted accepted appear appeared presented published forthcoming held""",
}

KNOWN_WORDS: dict[str, tuple[Role, str]] = {
    **{word: ("mark", kind) for word, kind in KINDS.items() if kind != "school"},
    **{word: (role, word) for role, text in _PLAIN.items() for word in text.split()},
    **{word: read for read, text in _SPELLINGS.items() for word in [read[1], *text.split()]},
}
# The short words that are found run into their neighbours.
GLUED = frozenset({"acm", "and", "for", "in", "int", "nd", "of", "on", "rd", "st", "th", "the"})
# Those that are worth recognising with a letter wrong.
OFTEN_MISTYPED = [
    *(word for word in KNOWN_WORDS if len(word) >= 8),
    *("proc", "conf", "ieee", "ofthe", "journal"),
]
# What libraries and publishers put around a name.
BOILERPLATE = (
    "table of(?: contents)?",
    r"https?:\S*",
    "conference record",
    r"at the(?= [^,:]{0,40}(?:conf|symp))",
    r"(?<=ieee )comp[a-z]*\.? soc[a-z]*",
    "(?<=..)special issue on [^,.:]*",
    "special issue",
    "(?:revised|selected|extended) (?:selected )?(?:papers|abstracts)",
    "lecture notes in computer science(?= ?[(,:0-9])",
)


def read_word(word: str) -> tuple[Role, str]:
    """A word's role, and the form in which it is compared."""
    if word in KNOWN_WORDS:
        return KNOWN_WORDS[word]
    if word.rstrip("stndrh").isdigit():
        return "detail", word
    return "subject", singular(word)


@lru_cache(maxsize=20_000)
def is_optional(term: str) -> bool:
    """Whether citations of a meeting add or drop the word freely, as they do `SIGPLAN`."""
    return term in _OPTIONAL_STEMS or bool(INTEREST_GROUP.fullmatch(term))
