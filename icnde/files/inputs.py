"""Bytes and text from a path or from standard input."""

import gzip
import io
import json
import os
import shutil
import sys
import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from icnde.errors import InputError
from icnde.files.limits import MAX_LINE, MAX_WHOLE_FILE, too_large

_GZIP_MAGIC = b"\x1f\x8b"
_BATCH = 1 << 16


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

    @contextmanager
    def text(self, newline: str | None = None) -> Iterator[TextIO]:
        with self.binary() as file:
            # UTF-8, or the UTF-16 of PowerShell and of Excel's "Unicode Text".
            encoding = json.detect_encoding(file.peek(4))
            with io.TextIOWrapper(file, encoding, newline=newline) as text:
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
        except UnicodeDecodeError:
            advice = 'save it as UTF-8 (in Excel, "CSV UTF-8" or XLSX)'
            raise InputError(f"{self.name} is not UTF-8 text; {advice}") from None
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{self.name}: damaged gzip file ({error})") from None
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror or error}") from None
