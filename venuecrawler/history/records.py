"""Turn a record back into the claims that made it."""

import re

from venuecrawler.history.topics import CORRECTION, TOPIC_OF
from venuecrawler.items import FACTS, Claim, Edition, Origin

_STATED = (*(name for name in FACTS if name != "url"), "postponed", "papers")
# Records of 0.2.0 have flags but no doubts, so the sentence has to tell the topic.
_TOPIC_OF_FLAG = re.compile(
    r"(?P<ordinal>Number \d+ is out of sequence|The page leaves the ordinal)"
    r"|(?P<dates>The dates are not in|It ends before|The page leaves the dates)"
    r"|(?P<title>The page leaves the title)|(?P<place>The page leaves the place)"
    r"|(?P<issns>The page.* ISSN)"
)


def claims_of(edition: Edition) -> list[Claim]:
    """Return claims that `resolve` turns into this edition again, from a record of any release."""
    year, url, sources = edition.year, edition.url or "", edition.sources
    claims = series_claims(edition)
    readings = {doubt["topic"]: doubt["readings"] for doubt in edition.doubts}
    stated = [(name, getattr(edition, name)) for name in _STATED]
    stated += [(f"deadlines.{kind}", day) for kind, day in edition.deadlines.items()]
    for name, value in stated:
        if not value and sources.get(name) != CORRECTION:
            continue
        source = sources.get(name) or (name == "papers" and edition.papers_url) or url
        origin, probability = _origin(edition, source), 1.0
        for rival in readings.get(TOPIC_OF.get(name, name), ()) if readings else ():
            if rival["source"] == source and rival["values"].get(name) == value:
                origin, probability = rival["origin"], rival["probability"]
                break
        quote, deduced = edition.evidence.get(name, ""), name in edition.inferred
        if deduced and name == "ordinal":
            probability = edition.confidence
        claims.append(Claim(year, name, value, source, origin, quote, probability, deduced))
    return [*claims, *_existence(edition), *_rivals(edition), *_doubts(edition)]


def series_claims(edition: Edition) -> list[Claim]:
    """Return the record's claims about the whole series."""
    return [Claim(None, f"series.{name}", value) for name, value in edition.series.items()]


def _origin(edition: Edition, source: str) -> Origin:
    if source == CORRECTION:
        return "correction"
    if edition.status == "listed":
        return "catalogue"
    return "home" if source == (edition.url or "") else "subpage"


def _existence(edition: Edition) -> list[Claim]:
    year, url = edition.year, edition.url
    if edition.status == "listed":
        return [Claim(year, "held", True, origin="catalogue", probability=edition.confidence)]
    if edition.status == "inferred":
        is_deduced = "ordinal" in edition.inferred
        return [] if is_deduced else [Claim(year, "held", True, origin="correction")]
    source, quote = edition.sources.get("url") or url or "", edition.evidence.get("url", "")
    origin: Origin = "correction" if source == CORRECTION else "home"
    page = Claim(year, "url", url, source, origin, quote, edition.confidence)
    return [page, Claim(year, "archived", True, source)] if edition.status == "archived" else [page]


def _rivals(edition: Edition) -> list[Claim]:
    readings = {doubt["topic"]: doubt["readings"] for doubt in edition.doubts}
    return [
        Claim(edition.year, name, value, r["source"], r["origin"], r["quote"], r["probability"])
        for topic, rivals in readings.items()
        for r in rivals
        for name, value in r["values"].items()
        if TOPIC_OF.get(name, name) == topic
        and topic in (*FACTS, "dates", "place")
        and not _is_recorded(edition, r["values"], r["source"])
    ]


def _is_recorded(edition: Edition, values: dict[str, object], source: str) -> bool:
    return all(
        getattr(edition, name, None) == value and edition.sources.get(name) == source
        for name, value in values.items()
    )


def _doubts(edition: Edition) -> list[Claim]:
    topics = {doubt["why"]: doubt["topic"] for doubt in edition.doubts}
    return [
        Claim(edition.year, f"doubt.{topics.get(why) or _topic_of(why)}", why)
        for why in edition.flags
    ]


def _topic_of(flag: str) -> str:
    match = _TOPIC_OF_FLAG.match(flag)
    return (match and match.lastgroup) or "url"
