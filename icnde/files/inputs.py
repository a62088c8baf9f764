"""Bytes and text from a path or from standard input."""

import gzip
import io
import math
import os
import re
import shutil
import sys
import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import filterfalse
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from icnde.errors import InputError
from icnde.files.limits import MAX_LINE, MAX_WHOLE_FILE, too_large

_GZIP_MAGIC = b"\x1f\x8b"
_BATCH = 1 << 16
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# No Western word has five accented letters in a row, but Cyrillic and Chinese code pages do.
_OTHER_SCRIPT = re.compile(rb"[\xc0-\xff]{5}")


class Source:
    """An input, gzipped or not, that can be opened more than once even if it is a pipe."""

    def __init__(self, path: str | Path) -> None:
        self.name = "standard input" if str(path) == "-" else str(path)
        self.characters_read = 0
        self._path = Path(path)
        if str(path) == "-":
            self._keep_copy(sys.stdin.buffer)
        elif not self._path.is_file():
            with self._explained(), self._path.open("rb") as pipe:
                self._keep_copy(pipe)

    @contextmanager
    def binary(self) -> Iterator[io.BufferedReader]:
        with self._explained(), self._path.open("rb") as file:
            if file.peek(2).startswith(_GZIP_MAGIC):
                with gzip.GzipFile(fileobj=file) as unzipped:
                    yield cast(io.BufferedReader, unzipped)
            else:
                yield file

    @cached_property
    def encoding(self) -> str:
        """UTF-8, UTF-16 or Windows-1252, judged by the first stretch that is not plain ASCII."""
        with self.binary() as file:
            stretches = iter(partial(file.read, _BATCH), b"")
            sample = bytearray(next(filterfalse(bytes.isascii, stretches), b""))
            if not sample:
                return "utf_8"
            while not sample[-1:].isascii() and (rest_of_character := file.read(2)):
                sample += rest_of_character
            from charset_normalizer import from_bytes

            # Left to rank them, it turns some valid UTF-8, such as "12 °C", into "12 Â°C".
            valid = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=math.inf)
            best = min((match.encoding for match in valid), key=_ENCODINGS.index, default=None)
            if not best or (best == "cp1252" and _OTHER_SCRIPT.search(sample)):
                raise UnicodeError
            return best

    @contextmanager
    def text(self, newline: str | None = None) -> Iterator[TextIO]:
        encoding = self.encoding.replace("utf_8", "utf_8_sig")
        with self.binary() as file, io.TextIOWrapper(file, encoding, newline=newline) as text:
            yield text

    def whole_text(self) -> str:
        with self.text() as file:
            text = file.read(MAX_WHOLE_FILE + 1)
        if len(text) > MAX_WHOLE_FILE:
            raise too_large(self.name, MAX_WHOLE_FILE, "split it, or use JSON Lines or CSV")
        return text

    def batches(self, newline: str | None = None) -> Generator[str, None, None]:
        """The text in runs of whole lines."""
        with self.text(newline) as file:
            while start := file.read(_BATCH):
                rest = file.readline(MAX_LINE)
                if len(rest) == MAX_LINE:
                    raise too_large(f"{self.name}: a line", MAX_LINE, "write one record a line")
                self.characters_read += len(start) + len(rest)
                yield start + rest

    def _keep_copy(self, pipe: BinaryIO) -> None:
        import tempfile
        import weakref

        descriptor, name = tempfile.mkstemp(prefix="icnde-")
        self._path = Path(name)
        weakref.finalize(self, self._path.unlink, missing_ok=True)
        with os.fdopen(descriptor, "wb") as copy:
            shutil.copyfileobj(pipe, copy)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except UnicodeError:
            cause = "is not text in one of UTF-8, UTF-16 and Windows-1252"
            advice = 'save it as UTF-8 (in Excel, "CSV UTF-8" or XLSX)'
            raise InputError(f"{self.name} {cause}; {advice}") from None
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{self.name}: damaged gzip file ({error})") from None
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror or error}") from None
