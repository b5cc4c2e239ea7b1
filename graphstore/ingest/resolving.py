"""Bring a collection's entities and events up to date.

They are worked out from what ingest found in each document, outside the write lock. Only the nodes that differ from
the stored ones are written, each whole with its edges.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from graphstore.model.documents import Analysis, Document
from graphstore.model.entities import ReportNames
from graphstore.model.reports import Aliases, assemble
from graphstore.store import aliases, entities, events
from graphstore.store.entities import NodeRow

if TYPE_CHECKING:
    from graphstore.store.database import Database, Transaction

_EDGES_AT_ONCE = 30_000
_QUICK = 300
"""A collection of up to this many documents is resolved after any change."""


def findings_of(document: Document, analysis: Analysis, known: Aliases) -> bytes:
    """What is stored with a document for this step. The rules are for English."""
    from graphstore.chronology.tellings import tellings
    from graphstore.entities.mentions import written_names

    sentences = assemble(document, analysis, known, "").sentences if analysis.language == "en" else ()
    return entities.packed(ReportNames(written_names(sentences), tellings(sentences, document.day)))


def refresh(database: "Database", collections: Iterable[str], changed: int | None = None) -> None:
    """With nothing to do, this is one cheap query. Origins must be current.

    After a change to `changed` documents, a collection is left for the next reader if that is a small part of it.
    """
    names = sorted(set(collections))
    while due := [
        row["name"]
        for row in database.read("entities/due", names=names)
        if changed is None or row["size"] <= max(_QUICK, 10 * changed)
    ]:
        for row in database.write("entities/begin", names=due):
            if row["token"] != "done":
                _resolve(database, row["name"], row["token"])


def _resolve(database: "Database", collection: str, token: str) -> None:
    from graphstore.chronology.merging import merge
    from graphstore.entities.resolution import resolve

    reports = entities.findings(database, collection)
    ids = {report.key: report.id for report in reports}
    rows, named = [], defaultdict(list)
    for entity in resolve(reports, aliases.load(database, collection)):
        rows.append(entities.row_of(entity, ids))
        for naming in entity.namings:
            named[naming.document, naming.use.position].append((naming.use.start, rows[-1].key))
    rows += [events.row_of(event, named) for event in merge(reports)]
    wanted = {row.key for row in rows}
    batches = list(_batches(rows))
    for batch in batches:
        work = partial(
            _save, collection=collection, token=token, wanted=wanted, rows=batch, is_last=batch is batches[-1]
        )
        if not database.transaction(work):
            return


def _batches(rows: Sequence[NodeRow]) -> Iterator[list[NodeRow]]:
    batch: list[NodeRow] = []
    size = 0
    for row in rows:
        if size >= _EDGES_AT_ONCE:
            yield batch
            batch, size = [], 0
        batch.append(row)
        size += len(row.edges) + 3
    yield batch


def _save(tx: "Transaction", collection: str, token: str, wanted: set[str], rows: list[NodeRow], is_last: bool) -> bool:
    """False if the collection has changed, or another command has finished the work."""
    if not (found := tx.run("entities/stored", collection=collection, token=token)):
        return False
    stored = dict(found[0]["nodes"])
    if stale := [id for key, id in stored.items() if key not in wanted]:
        tx.run("entities/delete", ids=stale)
    new = [row for row in rows if row.key not in stored]
    if new_entities := [row for row in new if "entities" not in row.node]:
        stored |= entities.create(tx, collection, new_entities)
    if new_events := [row for row in new if "entities" in row.node]:
        events.create(tx, collection, new_events, stored)
    if is_last:
        tx.run("entities/finish", collection=collection)
    return True
