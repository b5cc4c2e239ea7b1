"""Copies a whole database into an empty one, whoever made its nodes."""

from array import array
from collections.abc import Iterator
from datetime import UTC
from typing import Any

from neo4j.time import DateTime

from graphstore.errors import DatabaseError
from graphstore.notices import progress
from graphstore.store.database import Database
from graphstore.store.statements import statement

_BATCH_BYTES = 4_000_000
_ROW_BYTES = 200


def copy(old: Database, new: Database) -> tuple[int, int]:
    """Copy nodes, relationships, constraints and indexes, and return how many there are of the first two."""
    (size,) = old.read("transfer/size")
    ids = array("q")
    with progress("Copying", size["nodes"] + size["edges"], " records") as advance:
        for rows in _batches(old, "transfer/nodes"):
            for old_id, new_id in new.write("transfer/create_nodes", rows=rows)[0]["ids"]:
                ids.extend([-1] * (old_id + 1 - len(ids)))
                ids[old_id] = new_id
            advance(len(rows))
        for rows in _batches(old, "transfer/edges"):
            new.write("transfer/create_edges", rows=[(ids[row[0]], ids[row[1]], *row[2:]) for row in rows])
            advance(len(rows))
    with new.clear_errors(), new.session() as session:
        for row in old.read("transfer/constraints") + old.read("transfer/indexes"):
            session.run(row["createStatement"]).consume()
    new.read("schema/await_indexes")
    if new.read("transfer/size") != [size]:
        raise DatabaseError("The copy does not match the store, so the store was left as it was.")
    return size["nodes"], size["edges"]


def _batches(database: Database, name: str) -> Iterator[list[tuple[Any, ...]]]:
    """A query's rows, whose last column is a map of properties, in batches of about equal weight."""
    batch, weight = [], 0
    with database.clear_errors(), database.session() as session:
        for row in session.run(statement(name)):
            *ends, properties = row
            batch.append((*ends, {key: _sendable(value) for key, value in properties.items()}))
            weight += _ROW_BYTES + sum(len(value) for value in properties.values() if isinstance(value, str | bytes))
            if weight > _BATCH_BYTES:
                yield batch
                batch, weight = [], 0
    if batch:
        yield batch


def _sendable(value: Any) -> Any:
    """The driver reads the offset `Z` as the named zone UTC, which Neo4j would hold to be a different value."""
    if isinstance(value, DateTime) and getattr(value.tzinfo, "zone", None) == "UTC":
        return value.replace(tzinfo=UTC)
    return [_sendable(item) for item in value] if isinstance(value, list) else value
