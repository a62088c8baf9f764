"""The crawl's arguments, checked before anything is fetched or written."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self, TypeVar

from icnde.errors import InputError
from venuecrawler.authority.lists import WELL_KNOWN, parse_venue, read_venues, select_venues
from venuecrawler.crawl.options import OPTIONS
from venuecrawler.discovery.task import OLDEST_YEAR
from venuecrawler.items import Venue
from venuecrawler.switches import SWITCHES
from venuecrawler.weights import SHIPPED

T = TypeVar("T")
FURTHEST_YEARS_AHEAD = 10
NUMERIC_SETTINGS = {"OPEN_VENUES": r"[0-9]+"} | dict.fromkeys(
    ("RETRY_DELAY", "SEARCH_MAX_WAIT", "SEARCHES_PER_MINUTE"), r"[0-9]*\.?[0-9]+"
)


@dataclass(frozen=True, slots=True)
class Arguments:
    venues: list[Venue]
    #: The whole list, before `only` and `shard` take their part.
    listed: list[Venue]
    search: str | None
    contact: str | None
    archive: Path | None
    newest: int
    oldest: int
    strategy: str
    model: Path | None
    state_dir: Path
    max_searches: int | None
    refresh: bool | None
    details: bool
    shard: tuple[int, int]
    today: date

    @classmethod
    def parse(cls, arguments: Mapping[str, object], today: date) -> Self:
        given = _known(arguments)
        for one, other in (("authority", "venue"), ("search", "archive")):
            if one in given and other in given:
                raise InputError(f"give {one} or {other}, not both")
        newest = (
            _number(given, "year", OLDEST_YEAR, today.year + FURTHEST_YEARS_AHEAD) or today.year + 1
        )
        state_dir = Path(given.get("state_dir", ".venuecrawler")).expanduser()
        if state_dir.is_file():
            raise InputError(f"state_dir must be a folder, and {state_dir} is a file")
        part, parts = shard = parse_shard(given.get("shard", "1/1"))
        listed = _listed(given)
        chosen = select_venues(listed, given["only"]) if "only" in given else listed
        return cls(
            venues=chosen[part - 1 :: parts],
            listed=listed,
            contact=_contact(given),
            search=given.get("search"),
            archive=_path(given.get("archive")),
            newest=newest,
            oldest=max(_number(given, "since", 1000, newest) or 0, OLDEST_YEAR),
            strategy=_choice(given, "strategy", {"default": "default", "thesis": "thesis"})
            or "default",
            model=_model(given),
            state_dir=state_dir,
            max_searches=_number(given, "max_searches", 0, 10**9),
            refresh=_choice(given, "refresh", SWITCHES),
            details=bool(_choice(given, "details", SWITCHES)),
            shard=shard,
            today=today,
        )


def check_settings(settings: Mapping[Any, Any]) -> None:
    for name, pattern in NUMERIC_SETTINGS.items():
        if not re.fullmatch(pattern, str(settings[name])):
            raise InputError(f"the setting {name} must be a number, not {settings[name]!r}")


def parse_shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,4})\s*/\s*(\d{1,4})\s*", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"shard must be K/N with K from 1 to N, such as 2/4, not {text!r}")
    return int(match[1]), int(match[2])


def _known(arguments: Mapping[str, object]) -> dict[str, str]:
    given = {}
    for name, value in arguments.items():
        if name.startswith("_") or value is None:  # Scrapyd adds `_job` and `_version`
            continue
        if (option := name.replace("-", "_")) not in OPTIONS:
            likely = ", ".join(get_close_matches(option, OPTIONS, 1) or OPTIONS)
            raise InputError(f"there is no argument {name!r}; try {likely}")
        if not (text := str(value).strip()):
            raise InputError(f"{name} is empty")
        given[option] = text
    return given


def _listed(given: Mapping[str, str]) -> list[Venue]:
    if "venue" in given:
        return [parse_venue(given["venue"])]
    return read_venues(_path(given.get("authority")) or WELL_KNOWN)


def _contact(given: Mapping[str, str]) -> str | None:
    contact = given.get("contact") or os.environ.get("VENUECRAWLER_CONTACT", "").strip()
    if not re.fullmatch(r"[ -~]{0,200}", contact):
        raise InputError(f"contact must be an e-mail or web address in ASCII, not {contact!r}")
    return contact or None


def _model(given: Mapping[str, str]) -> Path | None:
    folder = _path(given.get("model"))
    if folder and not any((folder / file.name).exists() for file in SHIPPED.glob("*.json")):
        raise InputError(f"{folder} holds no model; make one with `venuecrawler train`")
    return folder


def _path(text: str | None) -> Path | None:
    return Path(text).expanduser() if text else None


def _number(given: Mapping[str, str], name: str, lowest: int, highest: int) -> int | None:
    if (text := given.get(name)) is None:
        return None
    if not (re.fullmatch(r"[0-9]{1,10}", text) and lowest <= int(text) <= highest):
        raise InputError(f"{name} must be a whole number from {lowest} to {highest}, not {text!r}")
    return int(text)


def _choice(given: Mapping[str, str], name: str, choices: Mapping[str, T]) -> T | None:
    if name in given and given[name].lower() not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {given[name]!r}")
    return choices.get(given.get(name, "").lower())
