"""Add, list and remove documents, and correct the names of their concepts."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from graphstore.api import server
from graphstore.api.fetching import before_storing
from graphstore.api.session import Session
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.catalog import Alias, Collection, Ingested
from graphstore.model.documents import Document
from graphstore.model.inputs import ReadOptions
from graphstore.model.reports import key_of
from graphstore.store import aliases as stored_aliases
from graphstore.store import documents
from graphstore.text.spelling import known_as

Source = str | os.PathLike[str] | Document
"""A file, a folder, an http(s) address, `-` for standard input, or a document made in Python."""


def ingest(
    session: Session,
    sources: Source | Iterable[Source],
    collection: str | None = None,
    *,
    links: bool = True,
    prune: bool = False,
    read: ReadOptions | None = None,
    language: str | None = None,
    models: Iterable[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[int], object] | None = None,
    briefing: bool = False,
) -> Ingested:
    """Store what is new or changed, each document whole or not at all. One bad input never stops the rest.

    With no `collection`, documents go to the one that they name, or to one named after the folder or file.
    `links=False` leaves links for the next call that needs them. `prune` removes the documents that the given
    files and folders no longer hold. `models` are spaCy models, each used for its own language, and `language`
    turns detection off. `scheduler` is the address of a Dask cluster. `on_progress` gets the count done so far.
    `briefing` says that one will follow, so that a first run fetches its model together with the rest.
    """
    from graphstore.ingest import identity, pipeline
    from graphstore.ingest.pool import Pool
    from graphstore.parsing.analysis import models_by_language

    inputs = pipeline.Inputs([sources] if isinstance(sources, str | os.PathLike | Document) else sources)
    before_storing(session, inputs.size(), english=language in (None, "en"), briefing=briefing)
    if collection is not None:
        inputs.collection = identity.checked_name(collection and collection_name(session, collection))
    chosen_models = models_by_language(models)
    with Pool(workers, scheduler) as pool:
        return pipeline.ingest(
            session.database,
            inputs,
            pool,
            read or ReadOptions(),
            language,
            chosen_models,
            links=links,
            prune=prune,
            on_progress=on_progress,
        )


def collections(session: Session) -> list[Collection]:
    """Every collection with its size, by name."""
    return documents.collections(session.database)


def collection_name(session: Session, typed: str) -> str:
    """The name under which `ingest` stores documents: that of any collection which differs only in case or spaces."""
    return known_as(typed, [found.name for found in collections(session)]) or typed


def remove(session: Session, collection: str, ids: Iterable[str] | None = None, *, purge: bool = False) -> int:
    """Remove the given documents, or the whole collection, and return how many went.

    Readers, aliases and judgements stay. Neo4j keeps removed text in its logs and free space until it is purged,
    which `purge=True` does at once.
    """
    if purge:
        server.require_private(session, "purge")
    stored = {entry.id for entry in session.documents(collection)}
    wanted = stored if ids is None else {ids} if isinstance(ids, str) else set(ids)
    if missing := wanted - stored:
        raise NotFoundError(f"'{collection}' has no document '{min(missing)}', so nothing was removed.")
    documents.delete(session.database, [key_of(collection, id) for id in sorted(wanted)])
    session.database.write("documents/drop_empty", names=[collection])
    session._resolve(collection, changed=len(wanted))
    if purge:
        server.purge(session)
    return len(wanted)


def rename(session: Session, collection: str, name: str) -> int:
    """Give a collection a new name, and return how many documents it has.

    Its aliases, judgements and readers' histories go along, and its folder still leads to it. After an interruption,
    the same call finishes the job.
    """
    from graphstore.ingest import identity, renaming

    name = known_as(name, [found.name for found in collections(session) if found.name != collection])
    count = renaming.rename_collection(session.database, collection, identity.checked_name(name))
    session._resolve(name)
    return count


def check_output(session: Session, path: str | os.PathLike[str], sources: Iterable[str] = ()) -> None:
    """Raise `UsageError` if writing a file would replace a stored document's file, or one that `sources` lead to."""
    from graphstore.ingest.sources import check_not_input

    if Path(path).expanduser().is_file():
        check_not_input(session.database, Path(path).expanduser(), list(sources))


def aliases(session: Session, collection: str) -> list[Alias]:
    """The corrections that were made in a collection."""
    if not (found := stored_aliases.listed(session.database, collection)):
        session.documents(collection)
    return found


def alias(session: Session, collection: str, name: str, concept: str) -> int:
    """Let `name` mean `concept` in a collection, now and in later ingests. Returns how many graphs were rebuilt."""
    session.documents(collection)
    return _assign(session, collection, name, _concept_name(concept))


def split(session: Session, collection: str, name: str) -> int:
    """Keep an acronym or a short form apart from the full name that it was merged with."""
    return alias(session, collection, name, name)


def unalias(session: Session, collection: str, name: str) -> int:
    """Undo `alias` or `split`."""
    return _assign(session, collection, name, None)


def _assign(session: Session, collection: str, name: str, concept: str | None) -> int:
    from graphstore.ingest.writing import rebuild

    count = stored_aliases.assign(session.database, collection, _concept_name(name), concept)
    rebuild(session.database)
    session._resolve(collection, changed=count)
    return count


def _concept_name(typed: str) -> str:
    name = " ".join(typed.lower().split())
    if not 0 < len(name) <= 500:
        raise UsageError("A concept's name must have 1 to 500 characters.")
    return name
