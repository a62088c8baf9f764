"""Bytes out: never half a file, and never over an input of another kind."""

import gzip
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from icnde.errors import InputError


def is_same_file(one: str | Path | None, other: str | Path | None) -> bool:
    if not (one and other) or "-" in (str(one), str(other)):
        return False
    first, second = Path(one), Path(other)
    if first.exists() and second.exists():
        return first.is_file() and first.samefile(second)
    return first.resolve() == second.resolve()


def refuse_overwriting(output: str | Path | None, *others: str | Path | None) -> None:
    if any(is_same_file(output, path) for path in others):
        raise InputError(f"{output} is an input or another output; name a new file to write")


def write_bytes(chunks: Iterable[bytes], path: str | Path | None) -> None:
    """To standard output if `path` is None or `-`. A name that ends in `.gz` is compressed."""
    if path is None or str(path) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
        return
    with atomic_output(path) as file:
        if str(path).lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as zipped:
                zipped.writelines(chunks)
        else:
            file.writelines(chunks)


@contextmanager
def atomic_output(path: str | Path) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error."""
    if Path(path).exists() and not Path(path).is_file():
        # A device or a pipe cannot be replaced; a folder fails here with its own message.
        with _created(Path(path), "wb", path) as file:
            yield file
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.part")
    with ExitStack() as cleanup:
        with _created(draft, "xb", path) as file:
            cleanup.callback(draft.unlink, missing_ok=True)
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def _created(file: Path, mode: str, shown_as: str | Path) -> BinaryIO:
    try:
        return cast(BinaryIO, file.open(mode))
    except OSError as error:
        raise InputError(f"cannot write {shown_as}: {error.strerror}") from None
