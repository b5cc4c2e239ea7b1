"""Save, load and delete documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from graphstore.batching import chunks
from graphstore.errors import DatabaseError, NotFoundError
from graphstore.model.catalog import Collection, Entry
from graphstore.model.documents import Document, Report
from graphstore.model.reports import Aliases, assemble, key_of, resolved
from graphstore.notices import progress
from graphstore.store.rows import analysis_of
from graphstore.store.splitting import in_parts
from graphstore.text.spelling import known_as

if TYPE_CHECKING:
    from graphstore.store.database import Database, Transaction

Row = dict[str, Any]
_LOADED_AT_ONCE = 200
_DELETED_AT_ONCE = 50


class Stored(NamedTuple):
    """A document with all that is needed to build its graph again."""

    document: Document
    origin: str
    input: str
    model: str
    version: int
    analysis: bytes
    aliases: Aliases


class NameTakenError(DatabaseError):
    """Another command has made a collection under the name that was chosen for a new one."""


def save(database: "Database", rows: Sequence[Row], may_replace: Callable[[Row, Row | None], bool]) -> dict[str, str]:
    """Write documents, each whole or not at all. Returns the keys of those left out, with the reasons.

    Another writer may have come between, so `may_replace` decides under the lock, given a row and the document that
    now has its key, if any.
    """

    refused: dict[str, str] = {}

    def work(tx: "Transaction", part: Sequence[Row]) -> list[str]:
        keys = [row["properties"]["key"] for row in part]
        holders = {holder["key"]: holder for holder in tx.run("documents/holders", keys=keys, inputs=[])}
        allowed = {key: row for key, row in zip(keys, part, strict=True) if may_replace(row, holders.get(key))}
        for name, root in {(row["collection"], row["root"]) for row in part if row.get("root")}:
            if not tx.run("documents/claim", name=name, root=root):
                raise NameTakenError(f"Another command has just made the collection '{name}'.")
        if replaced := sorted(allowed.keys() & holders):
            tx.run("documents/delete", keys=replaced)
        index: dict[str, int] = {}
        documents = [
            row | {"concepts": [index.setdefault(name, len(index)) for name in row["concepts"]]}
            for row in allowed.values()
        ]
        tx.run("documents/create", concepts=list(index), documents=documents)
        return [key for key in keys if key not in allowed]

    def write(part: Sequence[Row]) -> None:
        for key in database.transaction(partial(work, part=part)):
            refused[key] = "another command changed it meanwhile; run this one again"

    def give_up(row: Row) -> None:
        refused[row["properties"]["key"]] = "it is too large for the memory that Neo4j has"

    in_parts(rows, write, give_up)
    return refused


def delete(database: "Database", keys: Sequence[str]) -> None:
    with progress("Removing", len(keys), " documents") as advance:
        for batch in chunks(keys, _DELETED_AT_ONCE):
            in_parts(batch, lambda part: database.write("documents/delete", keys=part))
            advance(len(batch))


def succeed(database: "Database", pairs: Sequence[tuple[str, str]]) -> None:
    """Delete the first document of each pair of keys, once the second has its time of ingest and its story's name."""
    for batch in chunks(pairs, _LOADED_AT_ONCE):
        database.write("documents/succeed", pairs=batch)
    delete(database, [old for old, _ in pairs])


def stored(database: "Database", keys: Iterable[str]) -> Iterator[Stored]:
    """Those of the documents that exist, in the keys' order, fetched a few at a time."""
    for batch in chunks(keys, _LOADED_AT_ONCE):
        for row in database.read("documents/load", keys=batch):
            # A document that is being deleted can lose its properties while it is read.
            if row["analysis"] is not None and row["document"]["text"] is not None:
                row["document"] = msgspec.convert(row["document"], Document)
                row["aliases"] = resolved(dict(row["aliases"]))
                yield Stored(**row)


def load(database: "Database", keys: Iterable[str]) -> Iterator[Report]:
    for found in stored(database, keys):
        yield assemble(found.document, analysis_of(found.analysis), found.aliases, found.origin)


def catalog(database: "Database", collection: str) -> list[Entry]:
    """A collection's documents by id, without their text."""
    rows = database.read("documents/catalog", collection=collection)
    if not rows:
        names = [found.name for found in collections(database)]
        known = f"the store has {', '.join(names[:8])}{', ...' * (len(names) > 8)}" if names else "the store is empty"
        known = f"it is spelt '{meant}'" if (meant := known_as(collection, names)) in names else known
        raise NotFoundError(f"There is no collection '{collection}'; {known}.")
    return msgspec.convert([row for row in rows[0]["documents"] if row["key"]], list[Entry])


def collections(database: "Database") -> list[Collection]:
    return msgspec.convert(database.read("documents/collections"), list[Collection])


def present(database: "Database", collection: str, ids: Iterable[str]) -> list[Report]:
    """Those of a collection's documents that are stored now, by id."""
    return list(load(database, [key_of(collection, id) for id in sorted(ids)]))
