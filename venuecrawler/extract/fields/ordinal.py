"""Mentions that could be the edition's number."""

import re
from collections.abc import Iterator

from venuecrawler.extract.choice import Mention
from venuecrawler.extract.document import Span, bucket
from venuecrawler.extract.fields.context import MAX_MENTIONS, Context, overlap, subject
from venuecrawler.extract.ordinals import Ordinal, find_ordinals
from venuecrawler.extract.tables import EVENTS

_EDITION = re.compile(
    r"\s(?:[a-z]+ )?(edition|edicao|edicion|auflage|ausgabe|instal+ment|iteration|instance|year"
    r"|time|in (?:a|the)|of its)\b"
)
_EVENT = re.compile(rf"\s+(?:[\w/&-]+,?\s){{0,4}}?(?:{'|'.join(sorted(EVENTS))})\b")
_NOT_AN_EDITION = re.compile(r"\W*(?:anniversary|birthday|aniversario|call|cfp|day|century)\b")
_REACH = 30


def ordinal_mentions(context: Context) -> list[Mention[int]]:
    document = context.document
    own_subject = subject(context.title or "")
    titles = {title.span[0]: title for readings in context.titles for title in readings[::-1]}
    own_starts = {start for start, _ in context.own_names}
    mentions = []
    for ordinal in find_ordinals(document.text, 0, len(document.text)):
        start, end = ordinal.span
        if _NOT_AN_EDITION.match(document.folded, end) or _is_day(context, ordinal):
            continue
        clues = list(_what_follows(context, end))
        reach = range(start, end + _REACH)
        if own := next((at for at in reach if at in own_starts), None):
            clues.append(f"own name {bucket(own - end, 3, 16)} later")
        if title := next((titles[at] for at in reach if at in titles), None):
            likeness = overlap(subject(title.text), own_subject)
            clues.append(
                f"title like ours {bucket(likeness, 0.2, 0.6)}" if own_subject else "title"
            )
        if clues:
            clues += ["any", _form(document.text[start:end]), *document.clues(ordinal.span)]
            clues += context.name_clues(ordinal.span)
            span: Span = ordinal.span
            mentions.append(Mention(ordinal.number, ordinal.number, span, clues))
    return mentions[:MAX_MENTIONS]


def _is_day(context: Context, ordinal: Ordinal) -> bool:
    return any(found.span[0] <= ordinal.span[0] < found.span[1] for found in context.dates)


def _what_follows(context: Context, end: int) -> Iterator[str]:
    if edition := _EDITION.match(context.document.folded, end):
        yield "counts years" if edition[1] in ("year", "time") else "counts editions"
    if _EVENT.match(context.document.folded, end):
        yield "counts events"


def _form(written: str) -> str:
    if written[0].isdigit():
        return "digits and a stop" if written[-1] == "." else "digits"
    if len(written) == 1:
        return "one letter"
    return "lower-case word" if written.islower() else "capitalised"
