"""AERD: choose the column whose values are most like a field's values on other sites."""

from collections.abc import Mapping

from icnde.extractors.candidates import Candidate
from icnde.extractors.examples.profiles import Look, Profile, name_likeness
from icnde.extractors.prominence import Prominence

WEIGHTS = {
    "known values": 2.0,
    "known words": 1.5,
    "spelling": 3.5,
    "outline": 0.5,
    "form": 3.0,
    "variety": 0.7,
    "list": 0.4,
    "name": 2.0,
    "quality": 1.5,
    "prominence": 0.6,
    "part": -0.3,
    "heading": 0.6,
}
MIN_SCORE = 5.0


def assign(
    profiles: Mapping[str, Profile], columns: list[Candidate], prominence: Prominence
) -> dict[str, Candidate]:
    """The surest pairs first. A column serves one field, and a field may find none."""
    looks = {column: Look(column.values) for column in columns if column.values}
    pairs = []
    for name, profile in profiles.items():
        for column, look in looks.items():
            signs = evidence(name, profile, column, look, prominence)
            pairs.append((sum(WEIGHTS[sign] * signs[sign] for sign in WEIGHTS), name, column))
    chosen: dict[str, Candidate] = {}
    for score, name, column in sorted(pairs, key=lambda pair: -pair[0]):
        if score >= MIN_SCORE and name not in chosen and column not in chosen.values():
            chosen[name] = column
    return chosen


def evidence(
    name: str, profile: Profile, column: Candidate, look: Look, prominence: Prominence
) -> dict[str, float]:
    variety = len(set(column.cells.values())) / len(column.cells)
    # The field with a wordy value of its own for every entity is the entity's name.
    names_entity = profile.variety**2 * all(own.digits < 0.25 for own in profile.looks)
    return {
        "known values": profile.known_values(look),
        "known words": profile.known_words(look),
        "spelling": profile.spelling_likeness(look),
        "outline": profile.outline_likeness(look),
        "form": profile.form_likeness(look),
        "variety": -max(0.0, profile.variety - variety),
        "list": column.is_list * (1.0 if profile.listed > 0.02 else -1.0),
        "name": name_likeness(name, column),
        "quality": column.quality,
        "prominence": prominence(column),
        "part": float(column.part > 0),
        "heading": names_entity * prominence.as_heading(column),
    }
