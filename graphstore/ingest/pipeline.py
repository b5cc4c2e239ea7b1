"""An ingest from start to end: find the inputs, read and store them, prune, and link."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from graphstore.formats.inputs import find, is_slow
from graphstore.ingest import identity, linking, pruning, resolving
from graphstore.ingest.pool import Pool
from graphstore.ingest.run import Run
from graphstore.ingest.sources import checked, read_all, with_stored_scans
from graphstore.model.catalog import Ingested
from graphstore.model.documents import Document
from graphstore.model.inputs import Input, ReadOptions
from graphstore.notices import log, progress
from graphstore.store import documents

if TYPE_CHECKING:
    from graphstore.store.database import Database


class Inputs:
    """What is to be stored, and where. It is checked before a server is started for it."""

    def __init__(self, sources: Iterable[str | os.PathLike[str] | Document]) -> None:
        given = list(sources)
        self.arguments = [os.fspath(source) for source in given if not isinstance(source, Document)]
        self.made = [checked(source) for source in given if isinstance(source, Document)]
        self.found = list(chain.from_iterable([find(argument) for argument in self.arguments]))
        self.collection: str | None = None

    def size(self) -> int:
        """About how many bytes of text there are. Little of a PDF, an office file or a web page is text."""
        total = sum(len(document.text) for document in self.made)
        for input in self.found:
            if isinstance(input, Input):
                with suppress(OSError):
                    total += len(input.data or b"") or Path(input.path).stat().st_size // (20 if is_slow(input) else 1)
        return total


def ingest(
    database: "Database",
    inputs: Inputs,
    pool: Pool,
    read: ReadOptions,
    language: str | None,
    models: dict[str, str],
    *,
    links: bool,
    prune: bool,
    on_progress: Callable[[int], object] | None,
) -> Ingested:
    """`GraphStore.ingest` describes the options."""
    done = 0
    read = replace(read, language=language or read.language)

    def advance(count: int) -> None:
        nonlocal done
        done += count
        show(count)
        if on_progress:
            on_progress(done)

    run = None
    while run is None:
        # Another folder of the same name may be stored first. This one is then begun again, under its next name.
        with progress("Reading", None, " documents") as show, suppress(documents.NameTakenError):
            attempt = Run(database, inputs.arguments, inputs.collection, read, models, advance)
            results = chain(inputs.made, read_all(with_stored_scans(database, inputs.found, read), read, pool))
            if language:
                results = chain(replace(r, language=language) if isinstance(r, Document) else r for r in results)
            attempt.store(results, pool)
            run = attempt
    touched = sorted(run.covered) or ([run.default_collection] if prune else [])
    gone = pruning.dropped_rows(database, run) if run.files else []
    folders = [path for path in identity.local_paths(inputs.arguments) if path.is_dir()]
    fileless = [filed for name in touched for filed in pruning.without_files(database, name, folders)]
    if prune:
        gone = sorted({*gone, *(filed.key for filed in fileless)})
        documents.delete(database, gone)
    else:
        if gone:
            log.warning("%d stored documents are no longer in their files; --prune removes them.", len(gone))
        if paths := sorted({filed.path for filed in fileless}):
            what = f"{paths[0]} is" if len(paths) == 1 else f"{paths[0]} and {len(paths) - 1:,} more files are"
            log.warning("%s gone, but still stored; the same command with --prune removes what is gone.", what)
    if prune:
        database.write("documents/drop_empty", names=touched)
    if links:
        linking.refresh(database, touched, pool)
        resolving.refresh(database, touched, run.counts["added"] + run.counts["updated"] + len(gone) * prune)
    added, updated, unchanged = (run.counts[outcome] for outcome in ("added", "updated", "unchanged"))
    covered = {name: sorted(ids) for name, ids in sorted(run.covered.items())}
    sizes = {found.name: found.documents for found in documents.collections(database)} if run.added else {}
    new = {name: sorted(ids) for name, ids in sorted(run.added.items())}
    created = [name for name, ids in new.items() if len(ids) == sizes.get(name)]
    return Ingested(added, updated, unchanged, len(gone) * prune, run.skipped, run.notes, covered, new, created)
