"""The strings that go to the search service."""

import random
import re
from collections.abc import Iterable

from venuecrawler.items import Venue

SAMPLED_SHARE = 0.3
MAX_NAME_LENGTH = 250
# Quotes, colons, bangs and a word's leading sign are operators to one engine or another.
OPERATORS = re.compile(r"""["“”:!|*<>()\[\]{}]|(?<!\S)[-+~?]+""")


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
    """A search for a name, as plain words, in any of some years."""
    words = OPERATORS.sub(" ", name[:MAX_NAME_LENGTH]).split()
    return " ".join([*words, " OR ".join(map(str, years))]).strip()
