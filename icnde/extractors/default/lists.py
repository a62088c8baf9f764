"""Tell a list from several fields that merely share their markup."""

from itertools import pairwise
from statistics import fmean

from icnde.extractors.shapes import kind_of
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.layout import Text

MAX_FIELDS_IN_A_ROW = 3


def may_be_list(candidate: Candidate) -> bool:
    """Its items are alike, and come in varying numbers unless a label stands over them all."""
    if not candidate.is_list or not (_is_itemised(candidate) or _is_running_text(candidate)):
        return False
    lengths = {len(cell) for cell in candidate.cells.values()}
    if len(lengths) > 1 or min(lengths, default=0) > MAX_FIELDS_IN_A_ROW:
        return True
    return lengths != {1} and bool(candidate.label) and is_surely_list(candidate)


def is_surely_list(candidate: Candidate) -> bool:
    """Whether even the first item is no field of its own."""
    if _is_running_text(candidate):
        return fmean(kind_of(text.value) == "prose" for text in candidate.firsts) > 0.5
    if not _is_itemised(candidate):
        return False
    later = _later(candidate)
    # A note after each item, such as `(Translator)`, gives the items different parts to play.
    apart = (b.number - a.number > 1 for a, b in pairwise(candidate.texts) if b in later)
    if not candidate.label and all(apart):
        return False
    # `Private` or `Public`, always first and never later, is a field.
    openers = {text.value for text in candidate.firsts}
    if len(openers) * 2 <= len(candidate.pages) and openers.isdisjoint(t.value for t in later):
        return False
    alone = fmean(len(cell) == 1 for cell in candidate.cells.values())
    return candidate.quality >= 0.5 and (alone >= 0.3 or bool(candidate.label))


def owned_texts(candidate: Candidate) -> set[Text]:
    """The texts of a list that should not also be columns."""
    if is_surely_list(candidate):
        return set(candidate.texts)
    if len({len(cell) for cell in candidate.cells.values()}) == 1:
        return set()
    return {text for text in _later(candidate) if text.style[0] == "a"}


def _later(candidate: Candidate) -> set[Text]:
    return set(candidate.texts).difference(candidate.firsts)


def _is_itemised(candidate: Candidate) -> bool:
    """Words in like elements, one item in each; or, under a label, one on each line."""
    texts = candidate.texts
    if fmean(kind_of(text.value) == "words" for text in texts) < 0.9:
        return False
    # Some of the names may be links and others not.
    unlike = sum(a.style != b.style for a, b in pairwise(texts) if a.page == b.page)
    if unlike > 0.5 * (len(texts) - len(candidate.pages)):
        return False
    return bool(candidate.label) or fmean(t.box.end - t.box.start == 1 for t in texts) >= 0.9


def _is_running_text(candidate: Candidate) -> bool:
    return fmean(kind_of(text.value) == "prose" for text in candidate.texts) >= 0.25
