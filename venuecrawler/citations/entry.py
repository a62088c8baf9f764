"""One entry of a bibliography, and the answer for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from venuecrawler.items import Venue

Kind = Literal["meeting", "periodical", "book"]


class Entry(NamedTuple):
    """What a reference says of where it appeared. Only `text`, the venue string, is needed."""

    text: str
    year: int | None = None
    kind: Kind | None = None
    series: str = ""
    #: The issue, which names the meeting in a journal such as `Proc. ACM Program. Lang.`.
    number: str = ""
    issns: tuple[str, ...] = ()
    #: The series in DBLP, such as `conf/icfp`.
    dblp: str = ""
    #: The title of the proceedings or journal, where `text` is the name of a conference.
    source: str = ""
    #: The paper's own title.
    title: str = ""
    #: The fields of the input that go on to the output.
    fields: Mapping[str, Any] = {}


@dataclass(frozen=True, slots=True)
class Match:
    """The venue that an entry names, or None. A side volume has a `host` and a `part` instead."""

    venue: Venue | None
    #: The probability that this answer is right. With no venue or host: that the list has none.
    score: float
    #: The venue's, less any on which two rows for it disagree.
    grades: dict[str, str] = field(default_factory=dict)
    #: Other venues that may be meant, the likeliest first.
    alternatives: tuple[Venue, ...] = ()
    host: Venue | None = None
    part: str | None = None
    #: The year of the edition whose list of papers has the entry's title.
    year: int | None = None
