"""The thesis's kinds of error (sections 3.2.2 and 3.2.3)."""

from collections.abc import Sequence
from enum import StrEnum

from icnde.evaluate.truth import Forms
from icnde.extractors.shapes import find_whole


class Kind(StrEnum):
    """All but MISSING are "contains" errors: the true value came with noise around it."""

    MISSING = "missing"
    SYMBOL_PREFIX = "prefix ending in a symbol"
    PREFIX = "prefix"
    BRACKETED_SUFFIX = "suffix in parentheses"
    SYMBOL_SUFFIX = "suffix starting with a symbol"
    SUFFIX = "suffix"
    MIXED = "prefix and suffix"


def classify(forms: Forms, extracted: Sequence[str]) -> tuple[Kind, str]:
    """Why none of the extracted values is this true one, and the value that came closest."""
    for value in extracted:
        for form in sorted(forms, key=len, reverse=True):
            if (start := find_whole(form, value)) >= 0:
                return _noise(value[:start].strip(), value[start + len(form) :].strip()), value
    return Kind.MISSING, " | ".join(extracted)


def _noise(prefix: str, suffix: str) -> Kind:
    if prefix and suffix:
        return Kind.MIXED
    if prefix:
        return Kind.PREFIX if prefix[-1].isalnum() else Kind.SYMBOL_PREFIX
    if suffix.startswith("(") and suffix.endswith(")"):
        return Kind.BRACKETED_SUFFIX
    return Kind.SUFFIX if suffix[:1].isalnum() else Kind.SYMBOL_SUFFIX
