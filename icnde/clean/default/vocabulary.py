"""The word lists of `words.txt`, and the spelling in which text is compared with them."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def _folded(text: str) -> str:
    lower = text.casefold()
    if lower.isascii():
        return lower
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", lower)))


def words(text: str) -> list[str]:
    """In lower case, without accents."""
    return _WORD.findall(_folded(text))


def wording(text: str) -> str:
    return " ".join(words(text))


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a label or of a field's name, also where they are joined as in `jobType`."""
    return tuple(words(_HUMP.sub(" ", name)))


@lru_cache(maxsize=4096)
def attributes_in(name: str) -> frozenset[str]:
    """The attributes, such as `price`, that a label or a field's name mentions."""
    found = name_words(name)
    return frozenset(_ATTRIBUTES[w] for w in (*found, " ".join(found)) if w in _ATTRIBUTES)


def attributes_in_compound(word: str) -> set[str]:
    """`Totalpris` holds the Norwegian for `price`."""
    parts = (part for size in range(4, len(word) - 3) for part in (word[:size], word[-size:]))
    return {_ATTRIBUTES[part] for part in parts if part in _ATTRIBUTES}


def is_attribute(label: str) -> bool:
    """Whether the label is an attribute's name and little else: `Release date`, `Posted on`."""
    links = LINKS if "date" in attributes_in(label) else ()
    named = [word for word in name_words(label) if word not in links and word not in _FILLERS]
    return wording(label) in _ATTRIBUTES or (bool(named) and all(w in _ATTRIBUTES for w in named))


def _read_lists() -> dict[str, frozenset[str]]:
    text = re.sub(r"(?m)^#.*", "", Path(__file__).with_name("words.txt").read_text("utf-8"))
    sections = (section.split("]") for section in _folded(text).split("[")[1:])
    return {
        name: frozenset(" ".join(_WORD.findall(entry)) for entry in entries.split())
        for name, entries in sections
    }


_LISTS = _read_lists()
_ATTRIBUTES = {
    word: name.removeprefix("attribute ")
    for name, entries in _LISTS.items()
    if name.startswith("attribute ")
    for word in entries
}
_FILLERS = _LISTS["fillers"]
PHRASE_FIELDS = _LISTS["phrase fields"] | _LISTS["attribute title"] | _LISTS["attribute text"]
PATH_FIELDS = _LISTS["path fields"]
COUNTED = _LISTS["counted"]
BADGES = _LISTS["badges"]
PLACES = _LISTS["places"]
CLASS_WORDS = _LISTS["class words"]
ROLES = _LISTS["roles"]
BUTTON_VERBS = _LISTS["button verbs"]
CODE_FIELDS = _LISTS["code fields"]
KNOWN_SITES = _LISTS["well-known sites"]
CONDITIONS = _LISTS["conditions"]
HOME_PAGES = _LISTS["home pages"]
BUTTONS = _LISTS["buttons"]
SALES_TALK = _LISTS["sales talk"]
SITE_WORDS = _LISTS["site words"]
PAGE_NAMES = _LISTS["page names"]
BYLINES = _LISTS["bylines"]
PARTICLES = _LISTS["particles"]
LINKS = _LISTS["links"]
NAME_OPENERS = _LISTS["name openers"]
QUALIFIERS = _LISTS["qualifiers"]
WEEKDAYS = _LISTS["weekdays"]
VARIANTS = _LISTS["variants"]
