"""Take HTML tags and character references out of a value."""

import re
from functools import cache
from typing import NamedTuple

_INLINE = (
    "a abbr b bdi big cite code del em font i ins kbd label mark nobr q s small span strike strong "
    "sub sup time tt u wbr"
)
_BLOCK = (
    "address article aside blockquote body br button caption center dd div dl dt figcaption figure "
    "footer h1 h2 h3 h4 h5 h6 head header hr html img li link main meta nav ol option p pre "
    "section table tbody td tfoot th thead title tr ul"
)
_ATTRIBUTE = r"""\s++[\w:.-]++(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))?+"""
_MAX_ROUNDS = 5
# `10<sup>8</sup>`, `$40<sup>99</sup>` and preformatted text have no faithful plain form.
_UNFAITHFUL = re.compile(r"<(?:(?<=\d<)su[pb]\b[^<>]*+>[-−+]?\d|pre\b)")
_TALK = (
    r"`[^`\n]{0,200}[<&]|```|\b(?:HTML5?|CSS|JSX|XML|DOM|XPath|[Jj]ava[Ss]cript|jQuery|React)\b"
    r"(?=[^<]{0,80}(?<!\S)<\w+>[\s?])|(?<!\S)(?:</?\w[^<>]{0,80}>|&\w+;) (?:tags?|elements?|entity|"
    r"(?:and|or|vs\.?) [<&]|(?:[a-z]+ ){0,5}(?:HTML|CSS)\b)|\b(?:[Aa]n?|[Tt]he|use|using|of) "
    r"<\w+ ?/?>[\s?.,]|<(\w+)></\1>[\s?]|\breturn \(?\s*<|[=(] ?[\"']<|=> ?\(?<"
    r"|(?<=[a-z] )<\w+ ?/?> (?:in|inside|within|from|to|with|is|does|not|instead)\b"
    r"|(?<!\S)&\w+; (?:with|into|means?|instead)\b"
)


class _Patterns(NamedTuple):
    hidden: re.Pattern[str]
    tag: re.Pattern[str]
    reference: re.Pattern[str]
    sure_tag: re.Pattern[str]
    talk: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    names = f"(?:({_INLINE})|{_BLOCK})".replace(" ", "|")
    attributes = rf"(?:(?=[^<>=]*+=)(?:{_ATTRIBUTE})++)?"
    return _Patterns(
        re.compile(r"(?is)<!--(?:(?!<!--).)*?-->|<(script|style)\b(?:(?!<\1).)*?</\1>"),
        re.compile(rf"(?i)<\s?/?\s?{names}{attributes}\s*+/?\s?>"),
        re.compile(r"&(?:amp;)*+(?:[a-zA-Z]\w{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});|&(?:amp;)++"),
        re.compile(
            r"(?i)<(?:\s?/\s?\w+\s?>|\s\w+\s>|[bh]r\s?/?>|\w+\s[^<>=]*+=|!--)|(?<!\w)<\w+>[a-z\dà-ÿа-я]"
        ),
        re.compile(_TALK),
    )


def without_markup(text: str) -> str:
    """The text that a browser would show; the text itself if it only speaks of markup."""
    if _UNFAITHFUL.search(text) or _speaks_of_markup(text):
        return text
    plain = text
    for _ in range(_MAX_ROUNDS):
        plainer = _without_references(_without_tags(plain) if _is_markup(plain) else plain).strip()
        if plainer == plain:
            return plain or text
        plain = plainer
    return text


def _speaks_of_markup(text: str) -> bool:
    """Code, Markdown, and prose about tags. Source that was cut out of a page opens with a tag."""
    if text[0] == "<" and text[-1] == ">":
        return False
    return bool(_patterns().talk.search(text))


def _is_markup(text: str) -> bool:
    """Tags that close, break a line or have attributes; a lone `<div>` is a word."""
    return "<" in text and bool(_patterns().sure_tag.search(text))


def _without_tags(text: str) -> str:
    if "<" not in text:
        return text
    patterns = _patterns()
    is_paired = "</" in text

    def gap(tag: re.Match[str]) -> str:
        if not is_paired and len(tag[0]) == 3 and tag[0].isupper():
            return tag[0]  # a type parameter, as in Option<A>
        around = tag.string[tag.start() - 1 : tag.start()] + tag.string[tag.end() : tag.end() + 1]
        joins_numbers = len(around) == 2 and around.isdigit()
        return "" if tag[1] and not joins_numbers else " "

    plain = patterns.tag.sub(gap, patterns.hidden.sub(" ", text))
    return text if plain == text else " ".join(plain.split())


def _without_references(text: str) -> str:
    if "&" not in text or ";" not in text:
        return text
    plain = _patterns().reference.sub(_character, text)
    # An escaped tag is something that the author wrote about, and a second pass would drop it.
    return plain if _without_tags(plain) == plain else text


def _character(reference: re.Match[str]) -> str:
    from html import entities, unescape

    name = reference[0][1:].replace("amp;", "")
    if name.startswith("#"):
        return unescape("&" + name)
    return entities.html5.get(name, "&" + name)
