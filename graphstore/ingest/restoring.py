"""Put the lines of a backup into a store, which may hold things already."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from graphstore.batching import chunks
from graphstore.errors import UsageError
from graphstore.ingest import identity
from graphstore.ingest.pool import Pool
from graphstore.ingest.sources import checked
from graphstore.ingest.writing import Job, write
from graphstore.model.backups import AliasLine, DocumentLine, JudgementLine, ReaderLine, Restored
from graphstore.model.documents import Document, Skipped
from graphstore.model.readers import Reader, Seen
from graphstore.model.reports import content_hash, key_of
from graphstore.notices import progress
from graphstore.parsing.analysis import MODELS
from graphstore.store import aliases, judgements, readers

if TYPE_CHECKING:
    from graphstore.store.database import Database, Row

_AT_ONCE = 100


def document_of(line: DocumentLine) -> Document:
    """The line's document, held to what a file's reader guarantees."""
    identity.checked_name(line.collection)
    return checked(Document(**{field: getattr(line, field) for field in Document.__struct_fields__}))


class Restoration:
    """Where the store has a different thing under the same name, it keeps its own unless `overwrite` is true."""

    def __init__(self, database: "Database", overwrite: bool) -> None:
        self.database, self.overwrite = database, overwrite
        self.result = Restored()

    def aliases(self, lines: Iterable[AliasLine]) -> None:
        for line in lines:
            known = {alias.name: alias.concept for alias in aliases.listed(self.database, line.collection)}
            label = f"the alias '{line.name}' of {line.collection}"
            if self._wanted(label, known.get(line.name), line.concept):
                try:
                    aliases.assign(self.database, line.collection, line.name, line.concept)
                    self.result.aliases += 1
                except UsageError as error:
                    self.result.skipped.append(Skipped(label, str(error)))

    def judgements(self, lines: list[JudgementLine]) -> None:
        names = sorted({line.collection for line in lines})
        known = {found.id: found.verdict for name in names for found in judgements.load(self.database, name)}
        wanted = [j for j in lines if self._wanted(f"{j.judge}'s judgement {j.id}", known.get(j.id), j.verdict)]
        judgements.save(self.database, wanted)
        self.result.judgements += len(wanted)

    def merged(self, line: ReaderLine) -> Reader | None:
        """The reader to store, if anything changes. One who is there already gains what they lack."""
        is_known = line.name in readers.names(self.database)
        stored = readers.load(self.database, line.name) if is_known else Reader(line.name)
        interests = {interest.name: interest for interest in stored.interests}
        for interest in line.interests:
            held = interests.get(interest.name)
            if held != interest and self._wanted(f"{line.name}'s interest '{interest.name}'", held, interest):
                interests[interest.name] = interest
        known, last = set(map(_unmarked, stored.seen)), max((seen.mark for seen in stored.seen), default=0)
        history = [replace(seen, mark=seen.mark + last) for seen in line.seen if _unmarked(seen) not in known]
        reader = Reader(line.name, list(interests.values()), stored.seen + history)
        if is_known and reader == stored:
            self.result.unchanged += 1
            return None
        self.result.readers += 1
        return reader

    def documents(self, lines: Iterable[DocumentLine], total: int, models: dict[str, str], pool: Pool) -> None:
        history: dict[str, Row] = {}
        with progress("Importing", total, " documents") as advance:

            def jobs() -> Iterator[Job]:
                for batch in chunks(lines, _AT_ONCE):
                    planned = list(self._planned(batch, models, history))
                    advance(len(batch) - len(planned))
                    yield from planned

            for done in chunks(write(self.database, jobs(), pool), _AT_ONCE):
                self.result.skipped += [Skipped(_label(job.document), reason) for job, reason in done if reason]
                keys = [key_of(job.document.collection or "", job.document.id) for job, reason in done if not reason]
                self.database.write("transfer/restore_history", rows=[history.pop(key) for key in keys])
                self.result.documents += len(keys)
                advance(len(done))

    def _planned(self, lines: list[DocumentLine], models: dict[str, str], history: "dict[str, Row]") -> Iterator[Job]:
        keys = [key_of(line.collection, line.id) for line in lines]
        held = {row["key"]: row["hash"] for row in self.database.read("documents/holders", keys=keys, inputs=[])}
        for key, line in zip(keys, lines, strict=True):
            document = document_of(line)
            if self._wanted(_label(document), held.get(key), content_hash(document)):
                time = line.ingested_at.isoformat() if line.ingested_at else None
                history[key] = {"key": key, "time": time, "label": line.story_label, "texts": line.story_texts}
                # A file may name a published model, but only the user may name a folder to load one from.
                own = {line.language: line.model} if line.language and line.model and line.model.isidentifier() else {}
                input = line.input or identity.input_of(document, line.collection)
                yield Job(document, input, MODELS | own | models, held.get(key))

    def _wanted(self, label: str, stored: object, offered: object) -> bool:
        if stored == offered:
            self.result.unchanged += 1
        elif stored is None or self.overwrite:
            return True
        else:
            self.result.skipped.append(Skipped(label, "the store has a different one; --overwrite replaces it"))
        return False


def _label(document: Document) -> str:
    return f"{document.collection}:{document.id}"


def _unmarked(seen: Seen) -> Seen:
    return replace(seen, mark=0)
