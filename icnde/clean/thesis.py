"""Algorithm 4.1 of the thesis: annotate, tokenize, judge by two thresholds, repeat, remove."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

from icnde.clean.annotations import Annotations
from icnde.clean.markup import VERBATIM, strip_markup
from icnde.clean.model import SiteRules
from icnde.clean.rules import Edit, Rule
from icnde.clean.sample import SiteSample

_TERMINATORS = " \t\r\n\xa0<>|:;,"
_ADDRESS = r"[A-Z][a-z]{1,20}(?: [A-Z][a-z]{1,20}){0,3}, [A-Z]{2}(?: \d{5})?"
_BRACKETS = r"\([^()]{0,300}\)"
# Figure 4.5 keeps `J.R.R. Tolkien` in one token, so the stop of an initial does not split.
_SYMBOL = r"[|;:,*\\-]|(?<!\b[A-Z])\."


class Tokenizer:
    """Splits a value at annotations, brackets, symbols and the noise learned on any site."""

    def __init__(self, annotations: Annotations, noise: Iterable[str]) -> None:
        kinds = [*annotations.own, "link", "phone", "date"]
        atoms = "|".join([*(annotations.patterns[kind] for kind in kinds), _ADDRESS])
        learned = sorted((token for token in set(noise) if _is_word(token)), key=_longest_first)
        words = "".join(f"|{re.escape(token)}" for token in learned)
        self._separator = re.compile(rf"(?<!\w)(?:{atoms}{words})(?!\w)|{_BRACKETS}|{_SYMBOL}")

    def split(self, value: str) -> list[str]:
        """Pieces that join to give the value back. A token is a piece without its padding."""
        pieces, position = [], 0
        for found in self._separator.finditer(value):
            pieces += [value[position : found.start()], found[0]]
            position = found.end()
        return [piece for piece in [*pieces, value[position:]] if piece]


def learn(
    cells: Mapping[str, Mapping[str, list[list[str]]]],
    samples: Mapping[str, SiteSample],
    annotations: Annotations,
    theta: float,
    phi: float,
) -> SiteRules:
    """Each column's noise, most frequent first, which is the order that removal needs."""
    columns = {
        (site, field): Counter(tuple(map(_filtered, cell)) for cell in texts)
        for site, fields in cells.items()
        for field, texts in fields.items()
    }
    domain_pages = sum(sample.total for sample in samples.values())
    noise: dict[tuple[str, str], set[str]] = {key: set() for key in columns}
    converged = False
    while not converged:
        tokenizer = Tokenizer(annotations, chain.from_iterable(noise.values()))
        local = {key: _count_pages(column, tokenizer) for key, column in columns.items()}
        overall = _count_in_domain(local, samples)
        converged = True
        for key, counts in local.items():
            floor = theta * columns[key].total()
            found = {
                t for t, n in counts.items() if n >= floor and overall[t] <= phi * domain_pages
            }
            converged &= found <= noise[key]
            noise[key] |= found
    rules: SiteRules = {}
    for (site, field), tokens in noise.items():
        if tokens:
            ranked = sorted((-local[site, field][token], token) for token in tokens)
            rules.setdefault(site, {})[field] = [Rule("token", token) for _, token in ranked]
    return rules


def compile_removal(rules: Sequence[Rule], tokenizer: Tokenizer) -> Edit:
    rank = {rule.text: position for position, rule in enumerate(rules)}

    def edit(value: str) -> tuple[str, list[Rule]]:
        if VERBATIM.match(value):
            return value, []
        text = _filtered(value)
        used = [] if text == value else [Rule("token", "edge symbols")]
        pieces = tokenizer.split(text) if rank else []
        dropped = _noise_to_drop([piece.strip() for piece in pieces], rank)
        if not dropped:
            return text, used
        rest = "".join(piece for piece in pieces if piece.strip() not in dropped)
        used += [Rule("token", token) for token in sorted(dropped)]
        return " ".join(rest.split()).strip(_TERMINATORS) or text, used

    return edit


def _noise_to_drop(tokens: list[str], rank: Mapping[str, int]) -> Collection[str]:
    """The three cases of removal."""
    words = [token for token in tokens if _is_word(token)]
    noise = {token for token in tokens if token in rank}
    if len(words) < 2 or noise.isdisjoint(words):
        return ()  # a lone token, or symbols with no other noise beside them
    if noise.issuperset(words):
        return noise - {max(words, key=rank.__getitem__)}  # all noise: the rarest stays
    return noise


def _count_pages(column: Counter[tuple[str, ...]], tokenizer: Tokenizer) -> Counter[str]:
    counts: Counter[str] = Counter()
    for values, pages in column.items():
        for token in {piece.strip() for value in values for piece in tokenizer.split(value)} - {""}:
            counts[token] += pages
    return counts


def _count_in_domain(
    local: Mapping[tuple[str, str], Counter[str]], samples: Mapping[str, SiteSample]
) -> dict[str, float]:
    overall: dict[str, float] = {}
    for (site, _), counts in local.items():
        weight = samples[site].total / len(samples[site].records)
        for token, pages in counts.items():
            overall[token] = overall.get(token, 0) + pages * weight
    return overall


def _filtered(value: str) -> str:
    return strip_markup(value).strip(_TERMINATORS) or value


def _is_word(token: str) -> bool:
    return any(map(str.isalnum, token))


def _longest_first(token: str) -> tuple[int, str]:
    return -len(token), token
