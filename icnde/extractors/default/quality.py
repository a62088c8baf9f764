"""How surely a rule reads one and the same field on every page."""

import math
from collections import Counter
from itertools import pairwise

from icnde.extractors.shapes import kind_of
from icnde.extractors.template.candidates import Candidate, modal_share
from icnde.extractors.template.labels import caption, stem
from icnde.extractors.template.layout import Text

_INLINE_TAGS = {"a", "b", "em", "font", "i", "strong", "u"}


def purity(candidate: Candidate) -> float:
    """From 0 to 1. A rule that slips to a neighbouring field meets other labels and markup."""
    texts = candidate.texts
    data = 1 - sum([text.is_label for text in texts]) / len(texts)
    if data < 0.5:
        # On a few pages, a fact that they share can pass for a heading.
        shared = not candidate.is_list and ":" not in texts[0].value and candidate.is_constant
        return 0.5 * shared
    styles = modal_share([text.style for text in texts])
    # An element with a class of its own holds one field, whichever label it has today.
    has_own_class = styles == 1 and texts[0].style[1] and all(t.peers == 1 for t in texts)
    score = data**4 * math.pow(_one_label(candidate), 0.5 if has_own_class else 3)
    score *= _not_mixed_with_template(candidate)
    kinds = modal_share([kind_of(text.value) for text in texts])
    if candidate.is_list:
        return score * styles * (0.5 + 0.5 * kinds) * _one_run(candidate)
    if candidate.label:
        return score * (0.9 + 0.1 * styles) * (0.8 + 0.2 * kinds)
    blocks = 1.0 if styles == 1 else modal_share(map(_block_style, texts))
    return 0.97 * score * math.pow(blocks, 1.3) * (0.7 + 0.3 * styles) * (0.4 + 0.6 * kinds)


def _block_style(text: Text) -> tuple[str, str]:
    """A value that is a link on some pages only is still in the same block."""
    place = text.box.place
    while place.tag in _INLINE_TAGS and place.parent:
        place = place.parent
    return place.tag, (place.classes or "").partition(" ")[0].rstrip("0123456789")


def _one_label(candidate: Candidate) -> float:
    labels = Counter(stem(caption(text)) for text in candidate.firsts if text.label)
    if not labels:
        return 1.0
    pages, commonest = len(candidate.firsts), max(labels.values())
    unlabelled = pages - labels.total()
    return max(commonest + unlabelled / 2, unlabelled + commonest / 2) / pages


def _not_mixed_with_template(candidate: Candidate) -> float:
    """A rule that finds several texts which every page has is wandering through a menu."""
    fixed = Counter([text.value for text in candidate.texts if text.is_fixed])
    if not fixed:
        return 1.0
    share = fixed.total() / len(candidate.texts)
    if len(fixed) == 1 and not candidate.is_list:
        usual = fixed.total() >= 0.85 * len(candidate.texts)
        return 1.0 if usual else 1 - share / 2
    # An item that most lists have, such as `Drama`, is data; `See more` is always at one end.
    if len(fixed) == 1 and not _is_at_one_end(candidate, *fixed):
        return 1.0
    return (1 - share) ** 2


def _is_at_one_end(candidate: Candidate, value: str) -> bool:
    cells = [cell for cell in candidate.cells.values() if value in cell]
    alone = any(len(cell) == 1 for cell in cells) and candidate.label
    return not alone and any(all(cell[end] == value for cell in cells) for end in (0, -1))


def _one_run(candidate: Candidate) -> float:
    """The share of a list's items that follow the last one closely, with no label between."""
    pairs = [(a, b) for a, b in pairwise(candidate.texts) if a.page == b.page]
    if not pairs:
        return 1.0
    broken = sum(b.label is not None for _, b in pairs)
    apart = sum(b.number - a.number > 2 for a, b in pairs)
    evenly = modal_share([_steps_between(a, b) for a, b in pairs])
    return (1 - broken / len(pairs)) * (1 - 0.8 * apart / len(pairs)) * (0.3 + 0.7 * evenly)


def _steps_between(text: Text, later: Text) -> int:
    steps, box = 0, text.box
    while box.end <= later.number and box.parent:
        steps, box = steps + 1, box.parent
    return steps
