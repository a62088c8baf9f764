"""Text that many of a column's values start or end with, and what its wording shows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil, log
from os.path import commonprefix

from icnde.clean.default.column import GLANCE, MOST, Candidate, Column, share_of, share_with_digits
from icnde.clean.default.vocabulary import BUTTON_VERBS, KNOWN_SITES, words
from icnde.clean.rules import placeholders, with_plain_gaps

BARS = "|｜•·»›«"
DASHES = ("-", "–", "—", "::", ">", "/", "→", "--", "~")
DOMAIN = re.compile(r"(?i)\w\w\.(?:com|net|org|info|io|fm|tv|co|[a-z]{2}(?-i:(?<=[a-z]{2})))\b")

_LONGEST = 1000
_NEARLY_ALL = 0.9
_SOME = 0.3
_FEWEST = 3
_WINDOWS = 8
_MANY = 100
# Between words, and where a script, the case or digits change inside one.
_BOUNDARY = re.compile(
    r"(?<=\s)(?=\S)|(?<=[:：|｜_,，、«“—】\]])(?=\S)|(?<=\S)(?=[|｜_(（\[【»”])|(?<=[^\sA-Z])(?=[$£€¥￥₹])"
    r"|(?<=…)(?=\w)|(?<=\.\.\.)(?=\w)|(?<=[a-zß-ÿа-я.)])(?=[A-ZÀ-ÞА-Я])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])"
    r"|(?<=[^\x00-\u2e7f])(?=[!-~])|(?<=[!-~])(?=[^\x00-\u2e7f])"
)


def shared_starts(column: Column) -> Iterator[str]:
    """Each text that many values start with and that ends at a boundary, longest first."""
    for run, value in _runs([value[:_LONGEST] for value in _varied(column)], step=1):
        cuts = [found.start() for found in _BOUNDARY.finditer(value, 1, len(run) + 1)]
        yield from _worded(value[:cut] for cut in _likeliest(cuts, value))


def shared_ends(column: Column) -> Iterator[str]:
    """The same for the other end. A text includes the space before it."""
    for run, value in _runs([value[: -_LONGEST - 1 : -1] for value in _varied(column)], step=-1):
        found = _BOUNDARY.finditer(value, max(len(value) - len(run), 1))
        sizes = [len(value) - len(value[: each.start()].rstrip()) for each in found][::-1]
        yield from _worded(value[-size:] for size in _likeliest(sizes, value[::-1]))


def _varied(column: Column) -> list[str]:
    """One or two records share whatever they happen to."""
    return column.distinct if len(column.values) >= _FEWEST else []


def _runs(texts: list[str], step: int) -> Iterator[tuple[str, str]]:
    """The longest start that nearly all texts share, and that some do; each with one value."""
    if not texts:
        return
    few = min(max(ceil(_SOME * len(texts)), _FEWEST), len(texts))
    openings = [text[:2] for text in texts]
    # Most columns end here, where too few openings recur for any to be common.
    if len(texts) - len(set(openings)) + 1 < few:
        return
    opening, count = Counter(openings).most_common(1)[0]
    if count < few:
        return
    ordered = sorted(with_plain_gaps(text) for text in texts if text.startswith(opening))
    for size in sorted({min(ceil(_NEARLY_ALL * len(texts)), count), few}, reverse=True):
        firsts = range(0, count - size + 1, count // _WINDOWS + 1)
        runs = [(common_start([ordered[n], ordered[n + size - 1]]), ordered[n]) for n in firsts]
        run, text = max(runs, key=lambda pair: len(pair[0]))
        yield run, text[::step]


def _likeliest(cuts: list[int], text: str) -> list[int]:
    """Of many places to cut, the outermost, the innermost, and those beside a symbol."""
    marked = [cut for cut in cuts if not text[:cut].rstrip(" ")[-1:].isalnum()]
    return sorted({*cuts[:3], *marked[:2], *marked[-2:], *cuts[-1:]}, reverse=True)


def _worded(texts: Iterator[str]) -> Iterator[str]:
    return (text for text in texts if any(map(str.isalpha, text)) and not placeholders(text))


def common_start(texts: Sequence[str]) -> str:
    return commonprefix(texts)  # noqa: RUF071, since these are not paths


def plenty(count: int) -> float:
    """From 0 for one value to 1 for a hundred."""
    return min(log(count, _MANY), 1.0)


def names_site(text: str, column: Column) -> bool:
    """Whether the text holds a domain, or the name of a host that the records link to."""
    found, hosts = words(text), column.site.host_words
    letters = "".join(found)
    is_host = letters in hosts or any(len(host) > 3 and host in letters for host in hosts)
    return is_host or bool(DOMAIN.search(text)) or (len(found) == 1 and letters in KNOWN_SITES)


def reads_as_command(text: str) -> bool:
    """`Add to favourites`, but not the sentence `See below.`"""
    found, bare = words(text), text.strip(" \n,([")
    return 1 < len(found) < 6 and found[0] in BUTTON_VERBS and bare[0].isupper() and bare[-1] != "."


def splits_brackets(text: str) -> bool:
    return any(text.count(a) != text.count(b) for a, b in ("()", "[]", "（）", "【】", "«»", "“”"))


def is_value_elsewhere(text: str, candidate: Candidate) -> bool:
    """Whether the text is a whole value too, here or in another field: `London` in `origin`."""
    name = text.strip(" \n:：()[]" + BARS + "".join(DASHES))
    others = (column.distinct for column in candidate.column.site.columns)
    return name in candidate.after or any(name in values for values in others)


def is_one_name(values: Sequence[str]) -> bool:
    """Whether the values are spellings of one name, such as a conference's over the years."""
    spellings = sorted((set(words(value[:300])) for value in set(values[:GLANCE])), key=len)
    if len(spellings) < 2:
        return False
    counts = Counter(chain.from_iterable(spellings))
    common = {word for word, n in counts.items() if n >= MOST * len(spellings) and word.isalpha()}
    if not common or share_with_digits(" ".join(each - common) for each in spellings) >= MOST:
        return False
    if len(common) == 1:
        return common in spellings
    return len(common) * 2 >= len(spellings[len(spellings) // 2])


def rivalry(candidate: Candidate, mark: str) -> float:
    """From 0 to 1, as more values have other text at this mark: `Size:` beside `Colour:`."""
    rivals = sum(mark in value for value in candidate.untouched) if mark else 0
    return min(4 * rivals / (rivals + len(candidate.before)), 1)


def prose_share(values: Sequence[str]) -> float:
    return share_of(len(value) > 80 for value in values)
