"""AERD: choose the column whose values are most like a field's values on other sites."""

from collections.abc import Mapping

from icnde.extractors.examples.profiles import Look, Profile, name_likeness
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.prominence import Prominence

# Whether the column is the same kind of thing as the field.
LIKENESS = {
    "known values": 2.3,
    "known words": 1.7,
    "spelling": 3.7,
    "outline": 0.4,
    "form": 3.0,
    "name": 2.0,
    "label in values": 1.2,
}
# Which of several such columns is about the page's own subject.
STANDING = {
    "variety": 0.7,
    "foreign label": -0.6,
    "shared": 0.5,
    "list": 0.4,
    "quality": 1.7,
    "prominence": 0.65,
    "part": -0.4,
    "heading": 0.6,
}
MIN_LIKENESS = 2.2


def assign(
    profiles: Mapping[str, Profile], columns: list[Candidate], prominence: Prominence
) -> dict[str, Candidate]:
    """The surest pairs first. A column serves one field, and a field may find none."""
    looks = {column: Look(column.values) for column in columns if column.values}
    pairs = []
    for name, profile in profiles.items():
        for column, look in looks.items():
            signs = evidence(name, profile, column, look, prominence)
            likeness, standing = (sum(w[s] * signs[s] for s in w) for w in (LIKENESS, STANDING))
            if likeness >= MIN_LIKENESS:
                pairs.append((likeness + standing, name, column))
    chosen: dict[str, Candidate] = {}
    for _, name, column in sorted(pairs, key=lambda pair: -pair[0]):
        if name not in chosen and column not in chosen.values():
            chosen[name] = column
    return chosen


def evidence(
    name: str, profile: Profile, column: Candidate, look: Look, prominence: Prominence
) -> dict[str, float]:
    variety = len(set(column.cells.values())) / len(column.cells)
    # The field with a wordy value of its own for every entity is the entity's name.
    names_entity = (
        profile.certainty * profile.variety**2 * all(own.digits < 0.25 for own in profile.looks)
    )
    named, mentioned = name_likeness(name, column), profile.mentions(column.label)
    return {
        # Numbers, such as two kinds of price, are often the same by chance.
        "known values": profile.known_values(look) * (1 - 0.8 * look.digits),
        "known words": profile.known_words(look),
        "spelling": profile.spelling_likeness(look),
        "outline": profile.outline_likeness(look),
        "form": profile.form_likeness(look),
        "variety": -profile.certainty * max(0.0, profile.variety - variety),
        "foreign label": bool(column.label) and not named and not mentioned,
        "shared": column.is_constant * (1 - profile.variety),
        "list": column.is_list * (1.0 if profile.listed > 0.02 else -profile.certainty),
        "name": named * (2 - profile.certainty),
        "label in values": mentioned,
        "quality": column.quality,
        "prominence": prominence(column),
        "part": min(column.part, 2),
        "heading": names_entity * prominence.as_heading(column),
    }
