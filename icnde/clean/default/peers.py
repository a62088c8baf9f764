"""What the same field on other sites says about a removal."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from icnde.clean.annotations import BARE_NUMBERS
from icnde.clean.default.column import HALF, Candidate, Column, share_of, share_with_digits
from icnde.clean.default.vocabulary import wording, words

_SAME_TEMPLATE = 0.3
_FEW_MATCHES = 3
_FAMILIAR = 0.25
# A word may be this much rarer elsewhere and still belong to the field.
_RARER = 10


class Peers:
    """The same field on other sites. Those that a removal would change too are no evidence."""

    def __init__(self, columns: Sequence[Column] = ()) -> None:
        self.columns = [column for column in columns if column.values]

    @cached_property
    def labels(self) -> set[str]:
        """The wording of the labels with a colon that these sites lose."""
        texts = (rule.text for column in self.columns for rule in column.rules)
        return {wording(text) for text in texts if text[0].isalpha() and text[-1] in ":："}

    def gain(self, candidate: Candidate) -> float:
        """How many more of the values, as a share, look like the other sites' once they are cut."""
        if not self.columns or candidate.variety < _FEW_MATCHES:
            return 0.0
        unlike = self._unlike(candidate)
        if len(after := _recognised(candidate.after, unlike)) < _FEW_MATCHES:
            return 0.0
        before = _recognised(candidate.before, unlike)
        was = share_of(value in before for value in candidate.before)
        now = share_of(value in after for value in candidate.after)
        return now - was if now > 2 * was else 0.0

    def use_removed_words(self, candidate: Candidate) -> bool:
        """Whether what would go is the stuff that this field is made of elsewhere."""
        if not (unlike := self._unlike(candidate)):
            return False
        removed = Counter(words(" ".join(candidate.removed)))
        scale = _RARER * len(candidate.before) / len(unlike)
        familiar = sum(
            min(count, scale * sum(column.word_shares.get(word, 0.0) for column in unlike))
            for word, count in removed.items()
        )
        return familiar > _FAMILIAR * removed.total()

    def lack_removed_numbers(self, candidate: Candidate) -> bool:
        """Whether the field is words elsewhere, and the cut takes just the numbers out of it."""
        if not (unlike := self._unlike(candidate)):
            return False
        worded = [candidate.after, *(column.values for column in unlike)]
        has_numbers = share_with_digits(candidate.removed) >= HALF
        return has_numbers and max(map(share_with_digits, worded)) <= _FAMILIAR

    def _unlike(self, candidate: Candidate) -> list[Column]:
        return [c for c in self.columns if c.try_out(*candidate.rules).share < _SAME_TEMPLATE]


def _recognised(values: list[str], columns: Sequence[Column]) -> set[str]:
    """The values that these columns have too, or that are of their kind."""
    distinct = {value: value.casefold() for value in values}
    found: set[str] = set()
    for column in columns:
        known = column.known_values
        found.update(value for value, folded in distinct.items() if folded in known)
    kinds = {"date" if column.kind == "year" else column.kind for column in columns}
    for kind in kinds:
        if kind and kind not in BARE_NUMBERS:
            fits = columns[0].annotations.fits
            found.update([value for value in distinct.keys() - found if fits(kind, value)])
    return found
