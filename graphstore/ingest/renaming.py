"""Give documents and collections new names, and take along what people made of them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from graphstore.errors import GraphStoreError, UsageError
from graphstore.ingest import identity
from graphstore.ingest.pool import Pool
from graphstore.ingest.writing import Job, write
from graphstore.model.judgements import Judgement, Span
from graphstore.model.reports import key_of
from graphstore.notices import progress
from graphstore.store import aliases, documents, judgements
from graphstore.store.rows import analysis_of
from graphstore.text.hashes import fingerprint

if TYPE_CHECKING:
    from graphstore.store.database import Database


def rename_collection(database: "Database", old: str, new: str) -> int:
    """Keys are made of the collection's name, so all is copied, unparsed, before anything is deleted."""
    entries = documents.catalog(database, old)
    roots = {found.name: found.root for found in documents.collections(database)}
    if new == old or (new in roots and not _is_interrupted_copy(database, old, new, roots)):
        raise UsageError(f"There is a collection '{new}' already; choose another name, or remove it first.")
    for alias in aliases.listed(database, old):
        aliases.assign(database, new, alias.name, alias.concept)

    def jobs() -> Iterator[Job]:
        for stored in documents.stored(database, [entry.key for entry in entries]):
            document = replace(stored.document, collection=new)
            models = {document.language or "": stored.model}
            yield Job(document, identity.input_of(document, new), models, None, analysis_of(stored.analysis))

    with Pool() as pool, progress("Renaming", len(entries), " documents") as advance:
        for job, reason in write(database, jobs(), pool):
            if reason:
                raise GraphStoreError(f"'{old}' keeps its name, since {job.document.id} could not be copied: {reason}.")
            advance(1)
    database.write("transfer/restore_roots", rows=[(new, roots[old])])
    hand_over(database, old, new, {entry.id: entry.id for entry in entries})
    for alias in aliases.listed(database, old):
        aliases.assign(database, old, alias.name, None)
    database.write("documents/drop_empty", names=[old])
    return len(entries)


def _is_interrupted_copy(database: "Database", old: str, new: str, roots: Mapping[str, str | None]) -> bool:
    ours, theirs = ({(e.id, e.hash, e.path) for e in documents.catalog(database, name)} for name in (old, new))
    return (roots[new] is None and theirs <= ours) or (roots[new] == roots[old] and ours <= theirs)


def hand_over(database: "Database", collection: str, target: str, ids: Mapping[str, str]) -> None:
    """Delete documents that are stored anew in `target` under `ids`, which get their judgements and their history."""

    def moved(span: Span) -> Span:
        return replace(span, document=ids.get(span.document, span.document))

    made = judgements.load(database, collection)
    _rewrite(
        database, ((j, replace(j, collection=target, source=moved(j.source), target=moved(j.target))) for j in made)
    )
    database.write("readers/move_seen", collection=collection, target=target, ids=dict(ids))
    keys = [(key_of(collection, old), key_of(target, new)) for old, new in ids.items()]
    documents.succeed(database, keys)


def follow_sentences(database: "Database", collection: str, updated: Iterable[str], added: Iterable[str]) -> None:
    """Judgements follow their sentences into a part that has become a document, such as a forwarded mail."""
    made = judgements.load(database, collection)
    judged = {span.document for j in made for span in (j.source, j.target)}.intersection(updated)
    parts = [id for id in added if id.rpartition("/")[0] in judged]
    if not parts:
        return
    held = {
        report.document.id: {fingerprint(sentence.text) for sentence in report.sentences}
        for report in documents.present(database, collection, [*judged, *parts])
    }

    def moved(span: Span) -> Span:
        places = [span.document, *(id for id in parts if id.rpartition("/")[0] == span.document)]
        return next((Span(id, span.sentences) for id in places if held.get(id, set()) >= {*span.sentences}), span)

    _rewrite(database, ((j, replace(j, source=moved(j.source), target=moved(j.target))) for j in made))


def _rewrite(database: "Database", pairs: Iterable[tuple[Judgement, Judgement]]) -> None:
    changed = [(old, new) for old, new in pairs if old != new]
    judgements.save(database, [new for _, new in changed])
    judgements.delete(database, [old.id for old, _ in changed])
