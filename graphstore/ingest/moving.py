"""Follow files and folders that were moved or renamed, so that nothing is stored twice."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from graphstore.batching import chunks
from graphstore.formats import inputs
from graphstore.ingest import identity, pruning
from graphstore.ingest.pruning import Filed
from graphstore.model.documents import Document
from graphstore.model.inputs import Input, ReadOptions
from graphstore.notices import log
from graphstore.store import documents
from graphstore.store.rows import file_of
from graphstore.text.words import letters

if TYPE_CHECKING:
    from graphstore.store.database import Database

_FILES_COMPARED = 5
_AT_ONCE = 2000


class MovedFiles:
    """The stored documents of one collection whose files have left some folders. A new file may be one of them."""

    def __init__(self, database: "Database", collection: str, folders: Sequence[Path]) -> None:
        self._database = database
        self._by_length: dict[int, list[Filed]] = defaultdict(list)
        self._by_content: dict[tuple[str, str | None], list[Document]] = defaultdict(list)
        for filed in pruning.without_files(database, collection, folders):
            self._by_length[filed.words].append(filed)

    def take(self, document: Document) -> str | None:
        """The id of the stored document that this one is. Each is given out once."""
        alike = self._by_length.pop(len(document.text.split()), [])
        for stored in documents.stored(self._database, [filed.key for filed in alike]):
            self._by_content[stored.document.text, stored.document.title].append(stored.document)
        same = self._by_content.get((document.text, document.title))
        if not same:
            return None
        name = Path(document.path or "").name
        same.sort(key=lambda old: (old.id == document.id, old.date == document.date, Path(old.path or "").name == name))
        return same.pop().id


def collection_of(database: "Database", root: str, read: ReadOptions) -> str | None:
    """The collection that belongs to a folder or file, whatever either has been renamed to."""
    known = [found for found in documents.collections(database) if found.root not in (None, "-")]
    if own := next((found.name for found in known if found.root == root), None):
        return own
    if not Path(root).is_absolute() or not Path(root).is_dir():
        return None
    for found in known:
        if (old := Path(found.root or "")).is_absolute() and pruning.is_gone(str(old)):
            stored = pruning.within(database, found.name, [old])
            moved = {filed: Path(root, Path(filed.path).relative_to(old)) for filed in stored}
            if _is_same_folder(database, moved, read):
                _relocate(database, found.name, root, moved)
                log.info("%s was %s, and keeps its collection. `graphstore rename` gives that a new name.", root, old)
                return found.name
    return None


def _is_same_folder(database: "Database", moved: dict[Filed, Path], read: ReadOptions) -> bool:
    """Most of the files must be there, and most of a sample must still hold their text. Names alone prove nothing."""
    files = {path: filed for filed, path in moved.items()}
    present = [path for path in files if path.is_file()]
    if 2 * len(present) <= len(files):
        return False
    sample = present[:: -(-len(present) // _FILES_COMPARED)]
    kept = 0
    for path, stored in zip(sample, documents.stored(database, [files[path].key for path in sample]), strict=False):
        results = inputs.read(Input(str(path), path.name), read)
        text = letters(stored.document.text)
        kept += any(isinstance(result, Document) and letters(result.text) == text for result in results)
    return 2 * kept > len(sample)


def _relocate(database: "Database", collection: str, root: str, moved: dict[Filed, Path]) -> None:
    rows = [
        {
            "key": filed.key,
            "path": str(path),
            "input": identity.input_at(collection, str(path), "" if filed.named_by == "path" else filed.id),
            "file": file_of(collection, str(path)),
        }
        for filed, path in moved.items()
    ]
    database.transaction(
        lambda tx: [
            tx.run("documents/relocate", collection=collection, root=root, rows=part) for part in chunks(rows, _AT_ONCE)
        ]
    )
