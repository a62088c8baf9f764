"""Mentions that could be the edition's title."""

import re
from collections import Counter
from collections.abc import Iterator

from venuecrawler.extract.acronyms import is_sponsor
from venuecrawler.extract.choice import Mention
from venuecrawler.extract.document import bucket, distance
from venuecrawler.extract.fields.acronym import abbreviates, squeeze
from venuecrawler.extract.fields.context import Context, overlap, subject
from venuecrawler.extract.folding import words
from venuecrawler.extract.tables import CONNECTORS, EVENTS, MODIFIERS, STOPS
from venuecrawler.extract.titles import Title, clean_title

_FILLER = frozenset(["the", "annual", "and"])
_PHRASE = re.compile(r"[^\W\d_](?:(?! [-|·•@] | ?\(| at |\b(?:19|20)\d\d\b|[|@]).){8,150}", re.S)
_LEADING = re.compile(r"(?:(?:welcome to|about) )?(?:the )?")
_LABEL = re.compile(r"([^\s:]+?)\W{0,2}\d*[:\s]+")
_LINE_END = re.compile(r"\n(?![a-z&])")
_NUMBER = re.compile(r"\b\d+(?:\b|st|nd|rd|th)")
_PHRASES = 8


def title_key(title: str) -> str:
    """Equal for titles that differ only in sponsors, filler and punctuation."""
    return "".join(word for word in words(title) if word not in _FILLER and not is_sponsor(word))


def title_mentions(context: Context) -> list[Mention[str]]:
    document = context.document
    titles = {title.span: title for title in (*_listed(context), *_phrases(context))}
    titles |= {title.span: title for readings in context.titles for title in readings}
    keys = {span: title_key(title.text) for span, title in titles.items()}
    subjects = {span: subject(title.text) for span, title in titles.items()}
    counts = Counter(keys.values())
    subject_counts = Counter(stems for _, stems in {(s[0], stems) for s, stems in subjects.items()})
    known = {title_key(title) for title in context.known_titles}
    page_title = subject(document.text.partition("\n")[0])
    is_known_written = not known.isdisjoint(counts)
    with_event_word = {
        stems
        for span, stems in subjects.items()
        if titles[span].opening not in ("phrase", "listing")
    }
    mentions = []
    for span, title in titles.items():
        key, stems = keys[span], subjects[span]
        if not stems or (title.opening == "line" and title.closing == "event" and len(stems) < 2):
            continue
        likeness = bucket(context.likeness(stems), 0.2, 0.5, 0.75, 1)
        clues = [
            "any",
            *document.clues(span),
            "listed" if key in known else f"like the listed {likeness}" if known else "none listed",
            f"written {bucket(counts[key], 2, 3)} times",
            f"subject written {bucket(subject_counts[stems], 2, 3)} times",
            f"subject of {bucket(len(stems), 2, 3, 7, 10)} words",
            f"like the page title {bucket(overlap(stems, page_title), 0.2, 0.6)}",
            f"acronym within {bucket(distance(context.own_names, span), 1, 4, 16, 60)}",
            *_form(title),
            *_acronym_clues(context, title),
        ]
        if key not in known and is_known_written:
            clues.append("a listed one is on the page")
        if title.opening in ("phrase", "listing") and stems in with_event_word:
            clues.append("also written with an event word")
        mentions.append(Mention(title.text, key, span, clues))
    return mentions


def _form(title: Title) -> Iterator[str]:
    yield f"opens at {title.opening}"
    yield f"closes at {title.closing}"
    yield from (f"runs past {end}" for end in title.crossed)
    parts = words(title.text)
    if EVENTS.isdisjoint(parts):
        yield "no event word"
    elif parts[-1] in EVENTS:
        yield "event word last"
    if not MODIFIERS.isdisjoint(parts):
        yield "has a modifier"
    if title.text.islower():
        yield "lower case"


def _acronym_clues(context: Context, title: Title) -> Iterator[str]:
    if context.acronym:
        if squeeze(context.acronym) in map(squeeze, title.text.split()):
            yield "holds the acronym" if len(title.text.split()) > 2 else "acronym and event word"
        elif abbreviates(context.acronym, title.text):
            yield "spells the acronym"
    if context.is_hosting(title.span[0]):
        yield "named as a host"
    if distance(context.other_names, title.span) < 3:
        yield "beside another acronym"


def _listed(context: Context) -> Iterator[Title]:
    """The venue's listed titles and their subjects, where the page writes them out."""
    document = context.document
    for known in context.known_titles:
        parts = [word for word in words(known) if word != "and" and not is_sponsor(word)]
        topic = parts[parts.index("on") + 1 :] if "on" in parts else []
        for wanted in (parts, topic):
            if len(wanted) > 1:
                pattern = r"\W{1,4}(?:and\s)?".join(wanted) + r"\b"
                for match in list(re.finditer(pattern, document.folded))[:4]:
                    text = document.text[match.start() : match.end()]
                    if not text.islower():
                        yield Title(clean_title(text), match.span(), "listing", "listing")


def _phrases(context: Context) -> Iterator[Title]:
    """Prominent lines, for titles with no word such as "Workshop" or an unusual shape."""
    document = context.document
    passages = [
        (source, (start, end))
        for source, (start, end) in document.passages()
        if source not in ("link", "alt") and 12 < end - start < 200
    ]
    headings = [span for source, span in passages[_PHRASES:] if source == "heading"]
    for start, end in [span for _, span in passages[:_PHRASES]] + headings[:_PHRASES]:
        for match in _PHRASE.finditer(document.folded, start, end):
            first = match.end() - len(_LEADING.sub("", match[0], count=1))
            label = _LABEL.match(document.text, first, match.end())
            if label and squeeze(label[1]) == squeeze(context.acronym or ""):
                first = label.end()
            breaks = [b.start() for b in _LINE_END.finditer(document.text, first, match.end())]
            for last in [*breaks[:2], match.end()]:
                text = document.text[first:last].rstrip(" \n:,.!-–")
                if _could_be_title(text):
                    yield Title(clean_title(text), (first, first + len(text)), "phrase", "phrase")


def _could_be_title(text: str) -> bool:
    parts = words(text)
    if len(parts) < 2 or not STOPS.isdisjoint(parts) or parts[-1] in CONNECTORS:
        return False
    content = [word for word in text.split() if word.lower() not in CONNECTORS]
    capitalised = sum(not word.islower() for word in content)
    return text[0].isupper() and 2 * capitalised >= len(content) and not _NUMBER.search(text)
