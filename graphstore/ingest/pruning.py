"""Find the stored documents that their files no longer hold."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from graphstore.formats.inputs import is_address
from graphstore.ingest.run import Run
from graphstore.model.reports import key_of
from graphstore.store import documents
from graphstore.store.rows import file_of

if TYPE_CHECKING:
    from graphstore.store.database import Database


def dropped_rows(database: "Database", run: Run) -> list[str]:
    """The keys of documents that are missing from files which were read whole. A feed's items are never missing."""
    faulty = {skipped.path for skipped in run.skipped} | {"", "-"}
    files = [file_of(collection, path) for collection, path in sorted(run.files) if path not in faulty]
    covered = {key_of(collection, id) for collection, ids in run.covered.items() for id in ids}
    return sorted(set(database.read("documents/of_files", files=files)[0]["keys"]) - covered)


def without_files(database: "Database", collections: Sequence[str], arguments: Sequence[str]) -> list[str]:
    """The keys of documents whose files were in the given folders, and are gone."""
    folders = [Path(given).expanduser().resolve() for given in arguments if given != "-" and not is_address(given)]
    stored = {found.name for found in documents.collections(database)}
    return [
        entry.key
        for collection in collections
        if collection in stored
        for entry in documents.catalog(database, collection)
        if entry.path
        and entry.named_by != "feed"
        and any(Path(entry.path).is_relative_to(folder) for folder in folders)
        and _is_gone(Path(entry.path))
    ]


def _is_gone(path: Path) -> bool:
    """A file that merely cannot be looked at is not gone."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
