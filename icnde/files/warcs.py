"""The records of a WARC file, with an error where it is damaged."""

import zlib
from collections.abc import Iterator
from typing import IO, Any

from icnde.errors import InputError

_CHUNK = 1 << 20


def read_warc(stream: IO[bytes], name: object) -> Iterator[Any]:
    """warcio's records. Old ARC files are read too."""
    from warcio.archiveiterator import ArchiveIterator
    from warcio.exceptions import ArchiveLoadFailed

    try:
        for record in ArchiveIterator(stream, arc2warc=True):
            yield record
            while record.raw_stream.read(_CHUNK):
                pass
            # warcio ends a damaged archive as it does a whole one.
            if getattr(record.raw_stream, "limit", 0):
                raise InputError(f"{name} is damaged or cut short")
    except (ArchiveLoadFailed, EOFError, ValueError, zlib.error):
        raise InputError(f"{name} is not a readable WARC") from None
