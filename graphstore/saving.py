"""Output files that appear whole or not at all."""

import gzip
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from graphstore.errors import UsageError


def check_free(path: Path, overwrite: bool) -> None:
    if not path.parent.is_dir():
        raise UsageError(f"There is no folder {path.parent}; make it first.")
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a plain file; give a file's name.")
    if path.exists() and not overwrite:
        raise UsageError(f"{path} exists; give another name, or --overwrite.")


@contextmanager
def created(path: Path, overwrite: bool) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, compressed if its name ends in `.gz`."""
    check_free(path, overwrite)
    target = path.resolve()
    draft = target.with_name(f".graphstore-{secrets.token_hex(4)}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            if path.suffix.lower() == ".gz":
                with gzip.GzipFile("", "wb", 4, file, mtime=0) as compressed:
                    yield cast("IO[bytes]", compressed)
            else:
                yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def replace_with(path: Path, content: bytes) -> None:
    """Write a file as `created` does, over any earlier one. A pipe or a device, such as /dev/stdout, is written to."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    with created(path, overwrite=True) as file:
        file.write(content)
