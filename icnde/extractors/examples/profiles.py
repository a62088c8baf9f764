"""What a field's values are like, to recognise the field on a site with other entities."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from statistics import fmean, median

from icnde.extractors.shapes import outline
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.labels import inline_label
from icnde.extractors.template.names import markup_words

MAX_PER_SITE = 400
# A word is usual in a field if this share of its values have it.
USUAL_WORD = 0.08

_WORD = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"\d++(?:,\d{3})*+")
_DATE = re.compile(
    r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(?: [\d:]+)?|(?:19|20)\d\d"
    r"|(?:\w+,? ){0,2}(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.]*[ \d,thsnrd]+)"
)
_AS_ZERO = str.maketrans("123456789", "000000000")
_NAME_WORD = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+|\d+")


class Look:
    """The measurable habits of one site's values for one field."""

    def __init__(self, values: Iterable[str]) -> None:
        self.values = [_bare(value) for value in values]
        self.length = median(map(len, self.values)) or 1
        self.digits = fmean(sum(map(str.isdigit, v)) / (len(v) or 1) for v in self.values)
        numbers = [found[0] for value in self.values if (found := _NUMBER.search(value))]
        usual = len(numbers) * 2 > len(self.values)
        self.dates = fmean(_DATE.fullmatch(value) is not None for value in self.values)
        self.magnitude = median(_magnitude(number) for number in numbers) if usual else None

    @cached_property
    def trigrams(self) -> dict[str, float]:
        padded = (f"^{value[:60].translate(_AS_ZERO)}$" for value in self.values)
        return _unit(Counter(v[n : n + 3] for v in padded for n in range(len(v) - 2)))

    @cached_property
    def outlines(self) -> dict[str, float]:
        return _unit(Counter(map(outline, self.values)))

    def distances(self, other: "Look") -> tuple[float, float, float, float]:
        """In length, share of digits, size of the first number, and share of dates.

        Dates are alike however they are written.
        """
        undated = 1 - min(self.dates, other.dates)
        if self.magnitude is None or other.magnitude is None:
            size: float = self.magnitude != other.magnitude
        else:
            size = min(2, abs(self.magnitude - other.magnitude))
        length = abs(math.log(self.length / other.length))
        digits = abs(self.digits - other.digits)
        return undated * length, undated * digits, undated * size, abs(self.dates - other.dates)


class Profile:
    """Sites write a field each in their own way, so each site's values are kept apart."""

    def __init__(self, cells: Sequence[tuple[str, Sequence[str]]]) -> None:
        by_site: dict[str, list[Sequence[str]]] = defaultdict(list)
        for site, values in cells:
            by_site[site].append(values)
        spread = [rows[:: len(rows) // MAX_PER_SITE + 1] for rows in by_site.values()]
        self.looks = [Look(value for row in rows for value in row) for rows in spread]
        self.variety = fmean(len({row[0] for row in rows}) / len(rows) for rows in spread)
        self.listed = fmean(len(values) > 1 for _, values in cells)
        # A few examples all differ, whatever the field.
        self.certainty = len(cells) / (len(cells) + 10)
        rows = [row for rows in spread for row in rows]
        counts = Counter(word for row in rows for word in _stems(row[0][:60]))
        self._usual_words = {w for w, n in counts.items() if n >= max(2, USUAL_WORD * len(rows))}
        self._values = {_bare(value) for _, values in cells for value in values}
        self._words = {word for value in self._values for word in _WORD.findall(value)}

    def known_values(self, look: Look) -> float:
        return fmean(value in self._values for value in look.values)

    def known_words(self, look: Look) -> float:
        words = [word for value in look.values for word in _WORD.findall(value)[:20]]
        return fmean(word in self._words for word in words) if words else 1 / 2

    def mentions(self, label: str) -> float:
        """What is a label on one site is part of the value on another: `MSRP`, `mpg`."""
        words = _stems(label)
        return len(words & self._usual_words) / len(words) if words else 0

    def spelling_likeness(self, look: Look) -> float:
        return max(_cosine(look.trigrams, own.trigrams) for own in self.looks)

    def outline_likeness(self, look: Look) -> float:
        return max(_cosine(look.outlines, own.outlines) for own in self.looks)

    def distances(self, look: Look) -> tuple[float, float, float, float]:
        """From the site that writes the field most as this column does."""
        return min((look.distances(own) for own in self.looks), key=sum)


def name_likeness(name: str, column: Candidate) -> float:
    """From 0 to 1: `isbn_13` is like the label `ISBN-13`, and half like a class `isbn`."""
    names = column.label, " ".join(markup_words(column))
    return max(_overlap(_stems(name), _stems(own)) for own in names)


def _stems(name: str) -> set[str]:
    return {word.casefold().removesuffix("s")[:6] for word in _NAME_WORD.findall(name)}


def _overlap(wanted: set[str], found: set[str]) -> float:
    shared = len(wanted & found)
    return shared / len(wanted) * (1 + shared / len(found)) / 2 if shared else 0


def _bare(value: str) -> str:
    label = inline_label(value)
    return value.removeprefix(label if len(label) < 12 else "").strip(" :|>,").casefold()


def _magnitude(number: str) -> float:
    return math.log10(1 + int(number.replace(",", "")[:15]))


def _unit(counts: Counter[str]) -> dict[str, float]:
    length = math.sqrt(counts.total()) or 1
    return {key: math.sqrt(count) / length for key, count in counts.items()}


def _cosine(one: dict[str, float], other: dict[str, float]) -> float:
    return sum(one[key] * other[key] for key in one.keys() & other.keys())
