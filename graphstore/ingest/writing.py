"""Analyse documents on all cores and write them, a batch to a transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from graphstore.errors import UnreadableError
from graphstore.ingest.pool import Pool
from graphstore.ingest.resolving import findings_of
from graphstore.model.documents import Analysis, Document
from graphstore.model.reports import ANALYSIS_VERSION, Aliases, content_hash, key_of
from graphstore.notices import log
from graphstore.parsing.analysis import MODELS, analyse
from graphstore.store import aliases as stored_aliases
from graphstore.store import documents
from graphstore.store.rows import analysis_of, row_of

if TYPE_CHECKING:
    from graphstore.store.database import Database

_BATCH_DOCUMENTS = 50
_BATCH_CHARACTERS = 90_000
_BATCHES_FOR_WORKERS = 4
"""A worker takes as long to load spaCy as this process takes to parse a few batches."""


class Job(NamedTuple):
    """A document to store, with its collection and final id."""

    document: Document
    input: str
    models: dict[str, str] = MODELS
    replaces: str | None = None
    """The hash of the stored document that it takes the place of."""
    analysis: Analysis | None = None
    """Where the text need not be parsed again."""
    root: str | None = None
    """The folder or file for which the collection is made, together with its first documents."""


def write(
    database: "Database", jobs: Iterable[Job], pool: Pool, is_rebuild: bool = False
) -> Iterator[tuple[Job, str | None]]:
    """Yield each job once it is committed, or with the reason why it was left out."""
    used: dict[str, Aliases] = {}
    keys: dict[str, list[str]] = defaultdict(list)
    batches = _batches(jobs)
    first = list(islice(batches, _BATCHES_FOR_WORKERS))
    sent: list[list[Job]] = []

    def with_aliases(job: Job) -> tuple[Job, Aliases]:
        collection = job.document.collection or ""
        if collection not in used:
            used[collection] = stored_aliases.load(database, collection)
        keys[collection].append(key_of(collection, job.document.id))
        return job, used[collection]

    def tasks() -> Iterator[list[tuple[Job, Aliases]]]:
        for batch in chain(first, batches):
            sent.append(batch)
            yield list(map(with_aliases, batch))

    worth_it = len(first) == _BATCHES_FOR_WORKERS and any(job.analysis is None for job in first[0])
    for results in pool.map(_rows, tasks(), worth_it):
        yield from _commit(database, sent.pop(0), results, is_rebuild)
    # An alias that was made meanwhile did not reach the documents that were still on their way.
    if late := [key for name in used if stored_aliases.load(database, name) != used[name] for key in keys[name]]:
        database.write("documents/outdate", keys=late)
        rebuild(database)


def rebuild(database: "Database") -> None:
    """Build again the graphs of documents whose aliases or rules of analysis have changed."""
    with Pool() as pool:
        while keys := database.read("documents/outdated", limit=1000)[0]["keys"]:
            for job, reason in write(database, map(_rebuilding, documents.stored(database, keys)), pool, True):
                if reason:
                    log.warning("%s keeps its earlier graph: %s.", job.document.id, reason)
                    database.write("documents/excuse", input=job.input)


def _rebuilding(found: documents.Stored) -> Job:
    analysis = analysis_of(found.analysis) if found.version == ANALYSIS_VERSION else None
    models = {found.document.language or "": found.model}
    return Job(found.document, found.input, models, content_hash(found.document), analysis)


def _batches(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    batch: list[Job] = []
    size = 0
    for job in jobs:
        batch.append(job)
        size += len(job.document.text)
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _rows(batch: list[tuple[Job, Aliases]]) -> list[dict[str, Any] | str]:
    """Runs in a worker: each job's row, or the reason why it has none."""
    results: list[dict[str, Any] | str] = []
    for job, aliases in batch:
        try:
            analysis = job.analysis or analyse(job.document.text, job.document.language, job.models)
        except UnreadableError as error:
            results.append(str(error))
        else:
            row = row_of(job.document, analysis, aliases, job.input, job.models[analysis.language])
            results.append(row | {"root": job.root, "findings": findings_of(job.document, analysis, aliases)})
    return results


def _commit(
    database: "Database", jobs: list[Job], results: list[dict[str, Any] | str], is_rebuild: bool
) -> Iterator[tuple[Job, str | None]]:
    replaces = {job.input: job.replaces for job in jobs}

    def may_replace(row: dict[str, Any], holder: dict[str, Any] | None) -> bool:
        if holder is None:
            return not is_rebuild
        input = row["properties"]["input"]
        return bool(holder["hash"] == replaces[input] or (holder["input"] == input and not is_rebuild))

    refused = documents.save(database, [row for row in results if not isinstance(row, str)], may_replace)
    for job, result in zip(jobs, results, strict=True):
        yield job, result if isinstance(result, str) else refused.get(result["properties"]["key"])
