"""One ingest: read the inputs, find what is new or changed, store it, and account for everything."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from graphstore.batching import chunks
from graphstore.errors import UsageError
from graphstore.ingest import identity, moving, renaming
from graphstore.ingest.pool import Pool
from graphstore.ingest.writing import Job, write
from graphstore.model.documents import Document, Skipped
from graphstore.model.inputs import Note, ReadOptions
from graphstore.model.reports import content_hash, key_of
from graphstore.parsing.analysis import MODELS

if TYPE_CHECKING:
    from graphstore.store.database import Database

_PLANNED_AT_ONCE = 100


class Run:
    """`collection` is for all the documents. Without it, those that name none go to one named after `arguments`."""

    def __init__(
        self,
        database: "Database",
        arguments: Sequence[str],
        collection: str | None,
        read: ReadOptions,
        models: dict[str, str],
        advance: Callable[[int], object],
    ) -> None:
        self.counts: Counter[str] = Counter()
        self.skipped: list[Skipped] = []
        self.notes: list[Note] = []
        self.covered: dict[str, dict[str, None]] = defaultdict(dict)
        """The ids that the inputs hold, by collection."""
        self.files: set[tuple[str, str]] = set()
        """Each collection with each path that was read into it."""
        self.added: dict[str, list[str]] = defaultdict(list)
        """The ids that are new, by collection."""
        self._roots: dict[str, str] = {}
        """For a collection that is yet to be made, its folder or file."""
        self._database, self._arguments, self._collection = database, arguments, collection
        self._models, self._advance = models, advance
        self._taken: dict[str, str] = {}
        self._seen: dict[str, str] = {}
        self._read = read
        self._moved: dict[str, moving.MovedFiles] = {}
        self._earlier_ids: dict[str, str] = {}
        """For the input of each file that was moved, the id that its document had."""

    def store(self, results: Iterable[Document | Skipped | Note], pool: Pool) -> None:
        jobs = (job for batch in chunks(self._documents(results), _PLANNED_AT_ONCE) for job in self._plan(batch))
        renamed: dict[str, dict[str, str]] = defaultdict(dict)
        updated: dict[str, list[str]] = defaultdict(list)
        try:
            for job, reason in write(self._database, jobs, pool):
                if reason:
                    self._skip(job.document, reason)
                    continue
                collection, id = job.document.collection or "", job.document.id
                if earlier := self._earlier_ids.get(job.input):
                    renamed[collection][earlier] = id
                (updated if job.replaces or earlier else self.added)[collection].append(id)
                self._count("updated" if job.replaces or earlier else "added", job.document)
        finally:
            for collection, ids in renamed.items():
                renaming.hand_over(self._database, collection, collection, ids)
        for collection in updated.keys() & self.added.keys():
            renaming.follow_sentences(self._database, collection, updated[collection], self.added[collection])

    @cached_property
    def default_collection(self) -> str:
        if self._collection:
            return self._collection
        root, names = identity.default_names(self._arguments)
        if name := moving.collection_of(self._database, root, self._read):
            return name
        name = str(self._database.read("documents/free_name", root=root, names=names)[0]["name"])
        self._roots[name] = root
        return name

    def _documents(self, results: Iterable[Document | Skipped | Note]) -> Iterator[tuple[Document, str]]:
        """Each document once, in its collection, with its input."""
        for result in results:
            if isinstance(result, Skipped):
                self.skipped.append(result)
            elif isinstance(result, Note):
                self.notes.append(result)
            else:
                try:
                    name = identity.checked_name(self._collection or result.collection or self.default_collection)
                except UsageError as error:
                    self._skip(result, str(error))
                    continue
                input, content = identity.input_of(result, name), content_hash(result)
                if input not in self._seen:
                    self._seen[input] = content
                    self.files.add((name, result.path or ""))
                    yield replace(result, collection=name), input
                elif self._seen[input] != content:
                    self._skip(result, "an earlier document of this ingest has the same id")

    def _plan(self, batch: list[tuple[Document, str]]) -> Iterator[Job]:
        keys = [key_of(document.collection or "", document.id) for document, _ in batch]
        holders = self._database.read("documents/holders", keys=keys, inputs=[input for _, input in batch])
        by_input = {holder["input"]: holder for holder in holders}
        by_key = dict.fromkeys(keys) | {holder["key"]: holder for holder in holders}
        for document, input in batch:
            holder = by_input.get(input)
            id, holder = (holder["id"], holder) if holder else self._place(document, input, by_key)
            document = replace(document, id=id)
            key, content = key_of(document.collection or "", id), content_hash(document)
            if key in self._taken:
                self.notes.append(Note(document.path or id, f"{id!r} is in another input too, and was read once"))
                continue
            self._taken[key] = content
            if not holder and (earlier_id := self._earlier_id(document)):
                self._earlier_ids[input] = earlier_id
            if holder and holder["hash"] == content and not self._must_be_written(document, holder):
                self._count("unchanged", document)
            else:
                earlier = {holder["language"]: holder["model"]} if holder else {}
                replaces, root = holder["hash"] if holder else None, self._roots.get(document.collection or "")
                yield Job(document, input, MODELS | earlier | self._models, replaces, root=root)

    def _place(self, document: Document, input: str, by_key: dict[str, Any]) -> tuple[str, dict[str, Any] | None]:
        """The first id that is free, or that this same thing has already."""
        for id in identity.possible_ids(document, input):
            key = key_of(document.collection or "", id)
            if key in self._taken:
                if document.named_by != "path" and self._taken[key] == content_hash(document):
                    break
                continue
            if key not in by_key:
                by_key[key] = next(iter(self._database.read("documents/holders", keys=[key], inputs=[])), None)
            if by_key[key] is None or identity.is_same_thing(document, by_key[key]):
                return id, by_key[key]
        return id, None

    def _earlier_id(self, document: Document) -> str | None:
        """The id under which a new document is stored already, if its file was renamed or moved nearby."""
        if not document.path or document.named_by == "feed":
            return None
        if (collection := document.collection or "") not in self._moved:
            folders = [path if path.is_dir() else path.parent for path in identity.local_paths(self._arguments)]
            self._moved[collection] = moving.MovedFiles(self._database, collection, folders)
        id = self._moved[collection].take(document)
        if id is None or key_of(collection, id) in self._taken:
            return None
        self._taken[key_of(collection, id)] = ""  # It is about to be deleted, so no other document may have it.
        return id

    def _must_be_written(self, document: Document, holder: dict[str, Any]) -> bool:
        """Its text is the same, but its model, its language, its pages or the place of its file is not."""
        language = document.language or holder["language"]
        return bool(
            (language, self._models.get(language, holder["model"])) != (holder["language"], holder["model"])
            or holder["scan"] != document.scan
            or holder["paging"] != [*document.pages, *document.note_pages, *document.ocr_pages]
            or (document.path != holder["path"] and identity.has_moved(holder))
        )

    def _count(self, outcome: str, document: Document) -> None:
        self.counts[outcome] += 1
        self.covered[document.collection or ""][document.id] = None
        self._advance(1)

    def _skip(self, document: Document, reason: str) -> None:
        within = "" if document.named_by == "path" or not document.path else f"{document.id}: "
        self.skipped.append(Skipped(document.path or document.id, within + reason))
        self._advance(1)
