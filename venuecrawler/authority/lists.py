"""The venues to work on: from a file, from a typed name, or a few out of many."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from icnde.errors import InputError
from venuecrawler.authority.findings import with_findings
from venuecrawler.authority.names import guess_type, name_key, tidied
from venuecrawler.authority.readers.records import split_name
from venuecrawler.authority.readers.source import read_authority
from venuecrawler.items import Venue

WELL_KNOWN = Path(__file__).with_name("well_known.csv")
_MOST_UNKNOWN_SHOWN = 20


def read_venues(path: str | Path, fields: Mapping[str, str] = {}) -> list[Venue]:
    """The venues of PVAF XML, CSV, TSV, XLSX or JSON Lines, with all that `enrich` has added."""
    return [with_findings(venue) for venue in read_authority(path, fields).venues]


def parse_venue(text: str) -> Venue:
    """The venue that `ICFP`, `ICFP: International Conference on ...` or a bare title names."""
    if not name_key(text):
        raise InputError(f'{text!r} names no venue; write "ICFP" or "ICFP: its full title"')
    acronyms, titles = split_name(" ".join(text.split()))
    return tidied(Venue("", acronyms, titles, type=guess_type(titles)))


def select_venues(venues: Sequence[Venue], only: str) -> list[Venue]:
    """The venues with the comma-separated ids or acronyms, in the order asked for."""
    wanted = [name.strip() for name in only.split(",") if name.strip()]
    if not wanted:
        raise InputError("name at least one id or acronym, such as ICFP,POPL")
    directory = Directory(venues)
    if unknown := [name for name in wanted if not directory.find(name)]:
        raise InputError("\n".join(map(directory.why_unknown, unknown[:_MOST_UNKNOWN_SHOWN])))
    return list({venue.id: venue for name in wanted for venue in directory.find(name)}.values())


class Directory:
    """Looks venues up by id, else by acronym, else by former acronym, in any case."""

    def __init__(self, venues: Sequence[Venue]) -> None:
        self._by_id = {venue.id: venue for venue in venues}
        self._by_name: dict[str, list[Venue]] = {}
        for field in ("former_acronyms", "acronyms"):
            holders: dict[str, list[Venue]] = {}
            for venue in venues:
                for acronym in getattr(venue, field):
                    holders.setdefault(name_key(acronym), []).append(venue)
            self._by_name |= holders
        self._by_name |= {venue.id.casefold(): [venue] for venue in venues}

    def find(self, name: str) -> list[Venue]:
        if name in self._by_id:
            return [self._by_id[name]]
        return self._by_name.get(name.casefold()) or self._by_name.get(name_key(name), [])

    def why_unknown(self, name: str) -> str:
        near = get_close_matches(name_key(name), self._by_name, n=5, cutoff=0.7)
        shown = dict.fromkeys((*v.acronyms, v.id)[0] for key in near for v in self._by_name[key])
        advice = f"; did you mean {', '.join(shown)}?" if shown else ""
        return f"no venue has the id or acronym {name!r}{advice}"
