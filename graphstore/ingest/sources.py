"""Read a command's inputs in order, the slow formats in workers."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import asdict, replace

from graphstore.errors import UnreadableError, UsageError
from graphstore.formats import inputs, limits
from graphstore.formats.characters import storable
from graphstore.formats.files import scan_hash
from graphstore.ingest import identity
from graphstore.ingest.pool import Pool
from graphstore.model.documents import Document, Skipped
from graphstore.model.inputs import Input, Note, ReadOptions
from graphstore.store import documents
from graphstore.store.rows import file_of

if TYPE_CHECKING:
    from graphstore.store.database import Database

Result = Document | Skipped | Note
_SLOW_FILES_FOR_WORKERS = 20


def read_all(found: Sequence[Input | Skipped | Document], options: ReadOptions, pool: Pool) -> Iterator[Result]:
    worth_it = sum(map(_is_slow, found)) >= _SLOW_FILES_FOR_WORKERS
    for is_slow, group in groupby(found, _is_slow):
        if is_slow:
            slow: Iterable[Input] = (item for item in group if isinstance(item, Input))
            if pool.scheduler:
                slow = map(_with_data, slow)
            for results in pool.map(partial(_read_whole, options=options), slow, worth_it):
                yield from results
        else:
            for item in group:
                yield from inputs.read(item, options) if isinstance(item, Input) else [item]


def with_stored_scans(
    database: "Database", found: Sequence[Input | Skipped], options: ReadOptions
) -> list[Input | Skipped | Document]:
    """The inputs, with the stored document in place of each scan that has not changed."""
    paths = {item.path for item in found if isinstance(item, Input) and inputs.may_be_scan(item)}
    names = [collection.name for collection in documents.collections(database)] if paths else []
    stored = [
        row for name in names for row in database.read("documents/scans", files=[file_of(name, p) for p in paths])
    ]
    hashes = {
        path: scan_hash(_with_data(Input(path, "")).data or b"", options) for path in {row["path"] for row in stored}
    }
    same = documents.stored(database, [row["key"] for row in stored if row["scan"] == hashes[row["path"]]])
    known = {one.document.path: one.document for one in same}
    return [
        replace(known[item.path], id=item.id, collection=None, language=None)
        if isinstance(item, Input) and item.path in known
        else item
        for item in found
    ]


def check_not_input(database: "Database", output: Path, arguments: Sequence[str]) -> None:
    """An existing file may be replaced unless it is a source: of a stored document, or of the command at hand."""
    places = {str(output.resolve()), str(output.parent.resolve() / output.name)}
    files = [file_of(found.name, storable(place)) for found in documents.collections(database) for place in places]
    given = (
        item
        for argument in arguments
        if argument != "-" and Path(argument).expanduser().is_dir()
        for item in inputs.find(argument)
    )
    paths = [*(item.path for item in given if isinstance(item, Input)), *map(str, identity.local_paths(arguments))]
    is_stored = database.read("documents/of_files", files=files, feeds=True)[0]["keys"]
    if is_stored or any(Path(path).exists() and output.samefile(path) for path in paths):
        inputs.check_replaceable(output)


def checked(document: Document) -> Document:
    """A document made in Python, held to what a file's reader guarantees."""
    try:
        fields = {
            name: storable(value) if isinstance(value, str) else value for name, value in asdict(document).items()
        }
        document = msgspec.convert(fields, Document)
        if document.date:
            date = datetime.fromisoformat(document.date).isoformat()
            document = replace(document, date=date if len(document.date) > 10 else date[:10])
    except ValueError as error:
        raise UsageError(f"The document {document.id!r} is not valid: {error}.") from error
    return document


def _is_slow(item: Input | Skipped | Document) -> bool:
    return isinstance(item, Input) and inputs.is_slow(item)


def _read_whole(input: Input, options: ReadOptions) -> list[Result]:
    return list(inputs.read(input, options))


def _with_data(input: Input) -> Input:
    """A cluster's workers cannot see this machine's files. One that cannot be read here is left for them to report."""
    try:
        with Path(input.path).open("rb") as file:
            return replace(input, data=limits.read_limited(file))
    except (OSError, UnreadableError):
        return input
