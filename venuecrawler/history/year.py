"""Resolve the claims about one year into an edition."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from venuecrawler.history.agreement import COMPARED, agree
from venuecrawler.history.records import claims_of
from venuecrawler.history.topics import (
    CORRECTION,
    LEAST_PROBABILITY,
    MIN_CONFIDENCE,
    SURE_PROBABILITY,
    TOPIC_OF,
    Statement,
    reading,
    statements,
)
from venuecrawler.items import FACTS, Claim, Doubt, Edition, Venue

CORRECTED = "Corrected by hand"

_FIELDS = frozenset((*FACTS, "postponed", "papers"))
_DOUBTED = ("ordinal", "title", "dates", "place")
_MOST_READINGS = 5


class Year:
    """One year's claims, and the edition that they make."""

    def __init__(self, venue: Venue, year: int | None, claims: Sequence[Claim]) -> None:
        self.edition = Edition(venue.id, venue.label, year)
        listings = [c.probability for c in claims if c.origin == "catalogue" and c.field == "held"]
        has_page = any(claim.field == "url" and claim.origin == "home" for claim in claims)
        if has_page and listings and max(listings) < MIN_CONFIDENCE:
            # The catalogue's series may be a namesake, whose facts would pass for the page's.
            claims = [claim for claim in claims if claim.origin != "catalogue"]
        listings = listings or [c.probability for c in claims if c.origin == "catalogue"]
        self._corrections = {c.field: c for c in claims if c.origin == CORRECTION}
        # A catalogue's web site is a lead for the crawl, and no page that was found.
        self._stated = statements(
            c for c in claims if c.origin != CORRECTION and (c.field != "url" or c.origin == "home")
        )
        held = self._corrections.get("held")
        self.is_kept = held is not None and held.value
        self.is_dropped = held is not None and not held.value
        self.exists = bool(has_page or listings or self._corrections)
        for topic, known in self._stated.items():
            self._choose(topic, known)
        for claim in self._corrections.values():
            self.set(claim._replace(source=CORRECTION, quote=claim.quote or CORRECTED))
        self._set_status(listings)
        for topic, why in self._doubts():
            self.doubt(topic, why)

    @classmethod
    def as_recorded(cls, venue: Venue, record: Edition) -> "Year | None":
        """Return the year of a record that its own claims would only give again, else None."""
        sources = record.sources
        is_read = record.url and record.ordinal and "ordinal" not in record.inferred
        if record.flags or not is_read or "url" not in sources or CORRECTION in sources.values():
            return None
        year = cls.__new__(cls)
        year.edition = replace(record, venue_id=venue.id, venue=venue.label)
        year._corrections, year._stated = {}, {}
        year.is_kept, year.is_dropped, year.exists = False, False, True
        return None if any(year._doubts()) else year

    def is_corrected(self, topic: str) -> bool:
        """Return whether a person has given a value for the topic."""
        return any(TOPIC_OF.get(name, name) == topic for name in self._corrections)

    def set(self, claim: Claim) -> None:
        """Give the edition the claim's value, with its source and quote."""
        edition, name = self.edition, claim.field
        if name in _FIELDS:
            setattr(edition, name, claim.value)
        elif name.startswith("deadlines."):
            edition.deadlines[name.removeprefix("deadlines.")] = claim.value
            edition.sources.setdefault("deadlines", claim.source)
        else:
            return
        if name in edition.sources:
            del edition.sources[name]
            edition.evidence.pop(name, None)
            edition.inferred = [other for other in edition.inferred if other != name]
        if claim.value or claim.origin == CORRECTION:
            edition.sources[name] = claim.source
            if claim.quote:
                edition.evidence[name] = claim.quote
            if claim.deduced:
                edition.inferred.append(name)
        if name == "papers" and claim.value:
            edition.papers_url = edition.sources["papers_url"] = claim.source

    def doubt(self, topic: str, why: str) -> None:
        """Flag the edition, unless a person has settled the topic or kept the whole edition."""
        if self.is_kept or self.is_corrected(topic) or why in self.edition.flags:
            return
        stated = self._stated or statements(claims_of(self.edition))
        readings = [reading(each) for each in stated.get(topic, ())[:_MOST_READINGS]]
        doubts = [*self.edition.doubts, Doubt(topic=topic, why=why, readings=readings)]
        self.edition.doubts = sorted(doubts, key=lambda each: (each["topic"] != "url", each["why"]))
        self.edition.flags = [each["why"] for each in self.edition.doubts]

    def _choose(self, topic: str, known: list[Statement]) -> None:
        """Take the best statement, and what it leaves out from those that agree with it."""
        best, *others = known
        if best[0].probability < LEAST_PROBABILITY and topic != "url":
            return
        if topic == "place" and best[0].origin == "catalogue" and self._page_says("online"):
            return
        for claim in best:
            self.set(claim)
        if topic in ("dates", "place"):
            for other in others:
                if other[0].probability >= SURE_PROBABILITY and agree(best, other):
                    for claim in other:
                        if getattr(self.edition, claim.field) is None:
                            self.set(claim)

    def _page_says(self, name: str) -> bool:
        claims = (statement[0] for statement in self._stated.get(name, ()))
        return any(claim.value and claim.origin != "catalogue" for claim in claims)

    def _set_status(self, listings: Sequence[float]) -> None:
        edition = self.edition
        page = self._stated["url"][0][0] if "url" in self._stated else None
        if page and page.value == edition.url:
            edition.status = "archived" if "archived" in self._stated else "found"
        elif not edition.url:
            edition.status = "listed" if listings else "inferred"
        if self.is_kept or self.is_corrected("url"):
            edition.confidence = 1.0
        else:
            edition.confidence = page.probability if page else max(listings, default=1.0)

    def _doubts(self) -> Iterator[tuple[str, str]]:
        edition = self.edition
        for name, known in self._stated.items():
            if name.startswith("doubt"):
                yield from ((name.partition(".")[2] or "url", each[0].value) for each in known)
            elif name in _DOUBTED:
                yield from ((name, why) for why in _doubts_between(name, known))
        if edition.confidence < MIN_CONFIDENCE:
            what = "The catalogue's series may be another"
            what = what if edition.status == "listed" else "The page may not be the official one"
            yield "url", f"{what} ({edition.confidence:.0%} sure)."
        start, end = edition.start_date, edition.end_date or edition.start_date
        if start and end and end < start:
            yield "dates", "It ends before it starts."
        if start and end and edition.year and str(edition.year) not in (start[:4], end[:4]):
            is_listed = any(each[0].origin == "catalogue" for each in self._stated.get("dates", ()))
            if not (is_listed or (edition.postponed and start > str(edition.year))):
                yield "dates", f"The dates are not in {edition.year}."


def _doubts_between(topic: str, known: list[Statement]) -> Iterator[str]:
    best = known[0]
    if best[0].probability < LEAST_PROBABILITY:
        return
    witnesses = [
        other
        for other in known[1:]
        if other[0].source != best[0].source and other[0].probability >= LEAST_PROBABILITY
    ]
    if best[0].probability < SURE_PROBABILITY and not any(agree(best, w) for w in witnesses):
        yield f"The {_called(best)} leaves the {topic} in doubt."
    for other in witnesses if topic in COMPARED else ():
        if other[0].origin == "catalogue" and not agree(best, other):
            ours, theirs = _in_words(topic, best), _in_words(topic, other)
            yield f"The {_called(best)} gives the {topic} as {ours}; {_host(other)} gives {theirs}."


def _in_words(topic: str, statement: Statement) -> str:
    in_order = sorted(statement, key=lambda claim: FACTS.index(claim.field))
    return (" to " if topic == "dates" else ", ").join(str(claim.value) for claim in in_order)


def _called(statement: Statement) -> str:
    return "catalogue" if statement[0].origin == "catalogue" else "page"


def _host(statement: Statement) -> str:
    return statement[0].source.partition("//")[2].partition("/")[0] or "a catalogue"
