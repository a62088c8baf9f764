"""The choices that the thesis leaves open or experiments with, each a THESIS_* setting."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from math import isfinite
from typing import Any, Literal, Self, get_args, get_origin

from icnde.errors import InputError
from venuecrawler.classify.genre import GenreOptions, TermChoice, TextChoice
from venuecrawler.classify.thesis.content import CONTENT_CHARACTERS, Signals
from venuecrawler.switches import SWITCHES

PREFIX = "THESIS_"


@dataclass(frozen=True, slots=True)
class ThesisOptions:
    """docs/thesis-strategy.md explains each one."""

    classifier: Literal["content", "genre", "both"] = "content"
    selection: Literal["ec1", "ec2"] = "ec2"
    ec2_margin: float = 1.0
    # The year in the text is off: most pages of a series list all its years.
    weights: tuple[float, ...] = (1, 1, 1, 1, 1, 0)
    characters: int = CONTENT_CHARACTERS
    require_year_and_name: bool = True
    genre_terms: TermChoice = "gain"
    genre_stemmed: bool = True
    genre_text: TextChoice = "all"
    filter: Literal["none", "link-demote", "link-promote", "phrases"] = "none"
    menu_terms: int = 4
    ihf: Literal["none", "filter", "bonus"] = "none"
    ihf_threshold: float = 2.0

    @property
    def genre(self) -> GenreOptions:
        return GenreOptions(self.genre_terms, self.genre_stemmed, self.genre_text)

    @classmethod
    def from_settings(cls, settings: Mapping[Any, Any]) -> Self:
        """Read `THESIS_<FIELD>` from Scrapy's settings or any mapping, as text or as a value."""
        kinds = {PREFIX + field.name.upper(): field.type for field in fields(cls)}
        given = {name: settings[name] for name in settings if str(name).startswith(PREFIX)}
        if unknown := sorted(given.keys() - kinds.keys()):
            raise InputError(f"{unknown[0]} is not a setting; there are {', '.join(kinds)}")
        values = {}
        for name, value in given.items():
            try:
                values[name.removeprefix(PREFIX).lower()] = _parse(value, kinds[name])
            except (ValueError, KeyError):
                raise InputError(
                    f"{name} must be {_expected(kinds[name])}, not {value!r}"
                ) from None
        return cls(**values)


def _parse(value: object, kind: Any) -> Any:
    text = str(value).strip().lower()
    if get_origin(kind) is Literal:
        return {choice: choice for choice in get_args(kind)}[text]
    if get_origin(kind) is tuple:
        weights = tuple(_parse(part, float) for part in text.strip("[]()").split(","))
        if len(weights) != len(Signals._fields) or not any(weights):
            raise ValueError(text)
        return weights
    if kind is bool:
        return SWITCHES[text]
    if not isfinite(float(text)) or float(text) < 0:
        raise ValueError(text)
    return kind(text)


def _expected(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return f"one of {', '.join(get_args(kind))}"
    if get_origin(kind) is tuple:
        return f"six numbers with commas, not all 0 ({', '.join(Signals._fields)})"
    return {bool: "1 or 0", int: "a whole number, 0 or more", float: "a number, 0 or more"}[kind]
