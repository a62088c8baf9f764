"""What the wording of one site's values shows about constant words that no symbol sets off."""

from icnde.clean.default.column import Trial, share_of, words
from icnde.clean.default.labels import names_field

_COMMON = 0.4
_NEARLY_ALL = 0.9
_MAX_WORDS = 3


def stands_out(trial: Trial, text: str, field: str) -> bool:
    if len(text.split()) > _MAX_WORDS:
        return False
    if trial.rules[0].action == "prefix":
        return _reads_as_label(trial, text, field)
    is_half_a_phrase = len({rest.split()[-1] for rest in trial.after}) == 1
    return not is_half_a_phrase and (_breaks_style(trial, text) or _ends_every_heading(trial, text))


def _reads_as_label(trial: Trial, text: str, field: str) -> bool:
    """`by Ann Lee`, `Published by Bantam` in `publisher`, `Weight 220` in `weight`."""
    if names_field(text, field):
        return not any(rest[0].islower() for rest in trial.after)
    if abbreviates(text, field) and all(rest[0].isdigit() for rest in trial.after):
        return True
    if share_of(rest[0].isupper() for rest in trial.after) < _NEARLY_ALL:
        return False
    first = words(text)[0]
    return text.islower() or any(_is_inflection(first, word) for word in words(field))


def abbreviates(text: str, field: str) -> bool:
    """`Wt.` for `weight`."""
    name, letters = "".join(words(field)), "".join(words(text))
    remaining = iter(name)
    return text.endswith(".") and name[:1] == letters[:1] and all(c in remaining for c in letters)


def _is_inflection(word: str, other: str) -> bool:
    """`published` and `publisher`; not `hotel` and `hotels`, where the word may start a name."""
    stem = word[: max(3, len(word) - 2)]
    return other.startswith(stem) and not (other.startswith(word) or word.startswith(other))


def _breaks_style(trial: Trial, text: str) -> bool:
    """Lower-case words after a title that is set in capitals, or set off by a comma."""
    if not text.islower():
        return False
    endings = [rest.split() for rest in trial.after]
    if all(rest[0][0].isupper() and rest[-1].endswith(",") for rest in endings):
        return True
    return share_of(len(rest) > 1 and rest[-1].istitle() for rest in endings) >= _COMMON


def _ends_every_heading(trial: Trial, text: str) -> bool:
    """No noun ends every one of a hundred long names by chance: `2011 Scion xB Overview`."""
    is_long = share_of(len(rest.split()) >= 3 for rest in trial.after) >= _NEARLY_ALL
    return trial.share == 1 and len(set(trial.after)) >= 100 and is_long and text[0].isupper()
