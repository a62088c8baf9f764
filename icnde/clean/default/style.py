"""What the wording of one site's values shows about constant words that no symbol sets off.

Their case shows nothing: `rue Monge` and `Ann Lee et al` look just like `by Ann Lee`.
"""

import re

from icnde.clean.default import vocabulary
from icnde.clean.default.column import Trial, share_of, words
from icnde.clean.default.labels import names_field, wording

_NEARLY_ALL = 0.9
_MAX_WORDS = 3
_NUMBERED_PHRASE = re.compile(r"\d+[:.]? ([^\W\d]{3}.*)")
_CLASS_NAME = re.compile(r"[a-z]+(?:[-_][a-z]+)+")


def stands_out(trial: Trial, text: str, field: str) -> bool:
    if len(text.split()) > _MAX_WORDS:
        return False
    if trial.rules[0].action == "prefix":
        return _reads_as_label(trial, text, field)
    is_half_a_phrase = len({rest.split()[-1] for rest in trial.after}) == 1
    return not is_half_a_phrase and (is_sales_talk(text) or _names_the_page(trial, text))


def _reads_as_label(trial: Trial, text: str, field: str) -> bool:
    """`Weight 220` in `weight`, `Published Bantam` in `publisher`, `star-rating Five`."""
    if wording(text) in vocabulary.NAME_OPENERS:
        return False
    if names_field(text, field):
        return not any(rest[0].islower() for rest in trial.after) and not _opens_a_name(trial)
    if abbreviates(text, field) and all(rest[0].isdigit() for rest in trial.after):
        return True
    if share_of(rest[0].isupper() for rest in trial.after) < _NEARLY_ALL:
        return False
    if _is_byline(trial, text) or is_sales_talk(text):
        return True
    if _CLASS_NAME.fullmatch(text):
        return not any(" " in rest for rest in trial.after)
    return any(_is_inflection(words(text)[0], word) for word in words(field))


def _opens_a_name(trial: Trial) -> bool:
    """`Model S`, `Episode 1: The River`, `Type 2 diabetes`: what follows could not stand alone."""
    if share_of(len(rest) == 1 and rest.isalpha() for rest in trial.after) > 0.5:
        return True
    numbered = [found[1] for rest in trial.after if (found := _NUMBERED_PHRASE.match(rest))]
    return 2 * len(set(numbered)) > len(set(trial.after)) or any(r[0] == "(" for r in trial.after)


def _is_byline(trial: Trial, text: str) -> bool:
    if text in vocabulary.BYLINES_OR_PARTICLES:
        return share_of(" " in rest for rest in trial.after) >= _NEARLY_ALL
    return words(text)[-1] in vocabulary.BYLINE_ENDS


def is_sales_talk(text: str) -> bool:
    return "_".join(words(text)) in vocabulary.SALES_TALK


def _names_the_page(trial: Trial, text: str) -> bool:
    """`2011 Scion xB Overview`. A few journals may all be a `Review`, but not a hundred."""
    is_long = share_of(len(rest.split()) >= 3 for rest in trial.after) >= _NEARLY_ALL
    is_general = trial.share == 1 and len(set(trial.after)) >= 100
    return is_long and is_general and not vocabulary.PAGE_NAMES.isdisjoint(words(text))


def abbreviates(text: str, field: str) -> bool:
    """`Wt.` for `weight`."""
    name, letters = "".join(words(field)), "".join(words(text))
    remaining = iter(name)
    return text.endswith(".") and name[:1] == letters[:1] and all(c in remaining for c in letters)


def _is_inflection(word: str, other: str) -> bool:
    """`published` and `publisher`; not `hotel` and `hotels`, where the word may start a name."""
    stem = word[: max(4, len(word) - 2)]
    return other.startswith(stem) and not (other.startswith(word) or word.startswith(other))
