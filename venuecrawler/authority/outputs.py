"""Where the commands write: never over an input of another kind, and never half a file."""

import gzip
import sys
from pathlib import Path

from icnde.errors import InputError
from icnde.files import atomic_output


def is_same_file(one: str | Path | None, other: str | Path | None) -> bool:
    paths = [Path(path) for path in (one, other) if path and Path(path).is_file()]
    return len(paths) == 2 and paths[0].samefile(paths[1])


def refuse_overwriting(output: str | Path | None, *inputs: str | Path | None) -> None:
    if any(is_same_file(output, path) for path in inputs):
        raise InputError(f"{output} is an input of this command; name another file to write")


def write_bytes(content: bytes, path: str | Path | None) -> None:
    """To standard output if `path` is None or `-`."""
    if path is None or str(path) == "-":
        sys.stdout.buffer.write(content)
        return
    with atomic_output(path) as file:
        file.write(gzip.compress(content, mtime=0) if str(path).endswith(".gz") else content)
