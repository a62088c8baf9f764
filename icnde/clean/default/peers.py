"""What the same field on other sites says about a removal."""

from collections import Counter
from collections.abc import Sequence

from icnde.clean.annotations import BARE_NUMBERS
from icnde.clean.default.column import Column, Trial, share_of, share_with_digits, words

_SAME_TEMPLATE = 0.3
_FEW_MATCHES = 3
_FAMILIAR = 0.25
# A word may be this much rarer elsewhere and still belong to the field.
_RARER = 10


class Witnesses:
    """The other sites whose values the rules under trial would leave alone."""

    def __init__(self, trial: Trial, peers: Sequence[Column]) -> None:
        self._trial = trial
        self._columns = [peer for peer in peers if peer.try_out(trial.rules).share < _SAME_TEMPLATE]
        self.outnumbered = len(self._columns) * 2 < len(peers)

    def gain(self) -> float:
        """How many more of the values, as a share, look like the other sites' once they are cut."""
        before, after = self._recognised(self._trial.before), self._recognised(self._trial.after)
        if len(after) < _FEW_MATCHES:
            return 0.0
        was = share_of(value in before for value in self._trial.before)
        now = share_of(value in after for value in self._trial.after)
        return now - was if now > 2 * was else 0.0

    def share_cut(self) -> float:
        return max((c.try_out(self._trial.rules).share for c in self._columns), default=0.0)

    def use_removed_words(self) -> bool:
        """Whether what would go is the stuff that this field is made of elsewhere."""
        removed = Counter(words(" ".join(self._trial.removed())))
        values = len(self._trial.before)
        familiar = sum(
            min(count, _RARER * values * self._share_elsewhere(word))
            for word, count in removed.items()
        )
        return familiar > _FAMILIAR * removed.total()

    def lack_removed_numbers(self) -> bool:
        """Whether the field is words elsewhere, and the cut takes just the numbers out of it."""
        worded = [self._trial.after, *(column.values for column in self._columns)]
        if not self._columns or max(map(share_with_digits, worded)) > _FAMILIAR:
            return False
        return share_with_digits(self._trial.removed()) >= 0.5

    def _share_elsewhere(self, word: str) -> float:
        shares = [column.word_shares.get(word, 0.0) for column in self._columns]
        return sum(shares) / len(shares) if shares else 0.0

    def _recognised(self, values: list[str]) -> set[str]:
        distinct = {value: value.casefold() for value in values}
        found: set[str] = set()
        for column in self._columns:
            known = column.known_values
            found.update(value for value, folded in distinct.items() if folded in known)
            kind = "date" if column.kind == "year" else column.kind
            if kind and kind not in BARE_NUMBERS:
                found.update(v for v in distinct.keys() - found if column.annotations.fits(kind, v))
        return found
