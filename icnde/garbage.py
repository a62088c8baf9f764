"""Keep Python's cycle collector from going through the same live objects again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collection_after(allocations: int) -> Iterator[None]:
    """Collect only after so many new objects, where Python's own threshold is 700."""
    before = gc.get_threshold()
    gc.set_threshold(allocations)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@contextmanager
def collection_paused() -> Iterator[None]:
    """For work that makes many small objects and frees few until it ends."""
    with collection_after(0):
        yield
