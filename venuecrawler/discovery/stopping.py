"""The stopping rule: how many years in a row may come up empty."""

from dataclasses import dataclass

PATIENCE = 5
PATIENCE_FOR_NEWEST = 25


@dataclass
class StoppingRule:
    """Walks back from `year`. A year that met trouble is neither a hit nor a miss."""

    year: int = 0
    oldest: int = 0
    patience: int = PATIENCE_FOR_NEWEST
    misses: int = 0
    first_missed: int | None = None

    @property
    def goes_on(self) -> bool:
        return self.misses < self.patience and self.year >= self.oldest

    def start(self, newest: int, oldest: int) -> None:
        """Go to the newest year, with nothing found or missed yet."""
        self.year, self.oldest = newest, oldest
        self.patience, self.misses, self.first_missed = PATIENCE_FOR_NEWEST, 0, None

    def hit(self) -> None:
        self.patience, self.misses, self.first_missed = PATIENCE, 0, None
        self.year -= 1

    def miss(self) -> None:
        self.first_missed = self.first_missed or self.year
        self.misses += 1
        self.year -= 1

    def skip(self) -> None:
        self.year -= 1

    def rewind(self) -> None:
        """Return to the first missed year, to try it under other names."""
        self.year, self.misses = self.first_missed or self.year, 0
