"""The strings that go to the search service."""

import random
import re
from collections.abc import Iterable

from venuecrawler.items import Venue

SAMPLED_SHARE = 0.3
MAX_NAME_LENGTH = 250
# Quotes, colons, bangs, a leading sign and a capital OR are operators to one engine or another.
OPERATORS = re.compile(r"""["“”:!|*<>()\[\]{}]|(?<!\S)[-+~?]+|\b(?:OR|AND|NOT)\b""")


def name_pairs(venue: Venue, former: bool) -> list[str]:
    """The thesis's list L (the first pair and a seeded sample of the rest) or, if former, LF."""
    acronyms = venue.former_acronyms if former else venue.acronyms
    titles = venue.former_titles if former else venue.titles
    joined = (
        f"{acronym} {title}".strip() for acronym in acronyms or [""] for title in titles or [""]
    )
    pairs = [pair for pair in dict.fromkeys(joined) if pair]
    if former:
        return pairs
    rest = pairs[1:]
    return pairs[:1] + random.Random(venue.label).sample(rest, round(SAMPLED_SHARE * len(rest)))


def query(name: str, years: Iterable[int] = ()) -> str:
    """Return a search for a name in some years, as plain words with no operator."""
    words = OPERATORS.sub(" ", name[:MAX_NAME_LENGTH]).split()
    return " ".join([*words, *map(str, years)])
