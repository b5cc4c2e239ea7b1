"""Add, list and remove documents, and correct the names of their concepts."""

import os
from collections.abc import Callable, Iterable
from itertools import chain

from msgspec.structs import replace

from graphstore.api.base import Base
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.catalog import Alias, Collection, Ingested
from graphstore.model.documents import Document
from graphstore.model.inputs import ReadOptions
from graphstore.model.reports import key_of
from graphstore.notices import log, progress
from graphstore.store import aliases, documents

Source = str | os.PathLike[str] | Document
"""A file, a folder, an http(s) address, `-` for standard input, or a document made in Python."""


class Documents(Base):
    def ingest(
        self,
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
    ) -> Ingested:
        """Store what is new or changed, each document whole or not at all. One bad input never stops the rest.

        With no `collection`, documents go to the one that they name, or to one named after the folder or file.
        `links=False` leaves links for the next call that needs them. `prune` removes the documents that the given
        files and folders no longer hold. `models` are spaCy models, each used for its own language, and `language`
        turns detection off. `scheduler` is the address of a Dask cluster. `on_progress` gets the count done so far.
        """
        from graphstore.ingest import identity, linking, pruning
        from graphstore.ingest.pool import Pool
        from graphstore.ingest.run import Run
        from graphstore.ingest.sources import checked, read_all
        from graphstore.parsing.analysis import models_by_language
        from graphstore.readers.inputs import find

        given = [sources] if isinstance(sources, str | os.PathLike | Document) else list(sources)
        arguments = [os.fspath(source) for source in given if not isinstance(source, Document)]
        made = [checked(source) for source in given if isinstance(source, Document)]
        found = list(chain.from_iterable([find(argument) for argument in arguments]))
        collection = None if collection is None else identity.checked_name(collection)
        chosen_models, database, done = models_by_language(models), self.database, 0

        def advance(count: int) -> None:
            nonlocal done
            done += count
            show(count)
            if on_progress:
                on_progress(done)

        with Pool(workers, scheduler) as pool:
            with progress("Reading", None, " documents") as show:
                run = Run(database, arguments, collection, chosen_models, advance)
                results = chain(made, read_all(found, read or ReadOptions(), pool))
                if language:
                    results = chain(replace(r, language=language) if isinstance(r, Document) else r for r in results)
                run.store(results, pool)
            touched = sorted(run.covered) or ([run.default_collection] if prune else [])
            gone = pruning.dropped_rows(database, run) if run.files else []
            if prune:
                gone = sorted({*gone, *pruning.without_files(database, touched, arguments)})
                self._delete(gone)
            elif gone:
                log.warning("%d stored documents are no longer in their files; --prune removes them.", len(gone))
            if names := touched * prune + [name for name in run.claimed if name not in run.covered]:
                database.write("documents/drop_empty", names=names)
            if links:
                linking.refresh(database, touched, pool)
        added, updated, unchanged = (run.counts[outcome] for outcome in ("added", "updated", "unchanged"))
        covered = {name: sorted(ids) for name, ids in sorted(run.covered.items())}
        return Ingested(added, updated, unchanged, len(gone) * prune, run.skipped, run.notes, covered)

    def collections(self) -> list[Collection]:
        """Every collection with its size, by name."""
        return documents.collections(self.database)

    def remove(self, collection: str, ids: Iterable[str] | None = None) -> int:
        """Remove the given documents, or the whole collection, and return how many went.

        Readers, aliases and judgements stay. Neo4j keeps removed text in its logs and free space until `purge`.
        """
        stored = {entry.id for entry in self.documents(collection)}
        wanted = stored if ids is None else {ids} if isinstance(ids, str) else set(ids)
        if missing := wanted - stored:
            raise NotFoundError(f"'{collection}' has no document '{min(missing)}', so nothing was removed.")
        self._delete([key_of(collection, id) for id in sorted(wanted)])
        self.database.write("documents/drop_empty", names=[collection])
        self._refresh(collection)
        return len(wanted)

    def aliases(self, collection: str) -> list[Alias]:
        """The corrections that were made in a collection."""
        if not (found := aliases.listed(self.database, collection)):
            self.documents(collection)
        return found

    def alias(self, collection: str, name: str, concept: str) -> int:
        """Let `name` mean `concept` in a collection, now and in later ingests. Returns how many graphs were rebuilt."""
        self.documents(collection)
        return self._assign(collection, name, _concept_name(concept))

    def split(self, collection: str, name: str) -> int:
        """Keep an acronym or a short form apart from the full name that it was merged with."""
        return self.alias(collection, name, name)

    def unalias(self, collection: str, name: str) -> int:
        """Undo `alias` or `split`."""
        return self._assign(collection, name, None)

    def _assign(self, collection: str, name: str, concept: str | None) -> int:
        from graphstore.ingest.writing import rebuild

        count = aliases.assign(self.database, collection, _concept_name(name), concept)
        rebuild(self.database)
        self._refresh(collection)
        return count

    def _delete(self, keys: list[str]) -> None:
        with progress("Removing", len(keys), " documents") as advance:
            documents.delete(self.database, keys, advance)


def _concept_name(typed: str) -> str:
    name = " ".join(typed.lower().split())
    if not 0 < len(name) <= 500:
        raise UsageError("A concept's name must have 1 to 500 characters.")
    return name
