"""Find the stored documents that their files no longer hold."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from graphstore.model.reports import key_of
from graphstore.store.rows import file_of

if TYPE_CHECKING:
    from graphstore.ingest.run import Run
    from graphstore.store.database import Database


class Filed(NamedTuple):
    """A stored document, and the file that it was read from."""

    key: str
    id: str
    path: str
    named_by: str
    words: int


def dropped_rows(database: "Database", run: "Run") -> list[str]:
    """The keys of documents that are missing from files which were read whole. A feed's items are never missing."""
    faulty = {skipped.path for skipped in run.skipped} | {"", "-"}
    files = [file_of(collection, path) for collection, path in sorted(run.files) if path not in faulty]
    covered = {key_of(collection, id) for collection, ids in run.covered.items() for id in ids}
    return sorted(set(database.read("documents/of_files", files=files, feeds=False)[0]["keys"]) - covered)


def within(database: "Database", collection: str, folders: Iterable[Path]) -> list[Filed]:
    prefixes = sorted({str(folder).rstrip(os.sep) + os.sep for folder in folders})
    rows = database.read("documents/within", collection=collection, folders=prefixes) if prefixes else []
    return [Filed(**row) for row in rows]


def without_files(database: "Database", collection: str, folders: Iterable[Path]) -> list[Filed]:
    """The documents whose files were in the given folders, and are gone."""
    stored = within(database, collection, folders)
    gone = set(filter(is_gone, {filed.path for filed in stored}))
    return [filed for filed in stored if filed.path in gone]


def is_gone(path: str) -> bool:
    """A file that merely cannot be looked at is not gone."""
    try:
        os.lstat(path)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
