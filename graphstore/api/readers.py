"""Readers: their interests, and what they have read."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from graphstore.api.base import Base
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.briefings import Briefing
from graphstore.model.documents import Report, Sentence
from graphstore.model.graphs import ConceptVote, Vote
from graphstore.model.readers import Focus, Interest, Knowledge, Reader, ReaderProfile
from graphstore.model.reports import key_of
from graphstore.store import documents as stored_documents
from graphstore.store import graphs, readers
from graphstore.summarize import interests, knowledge

LONGEST_NAME = 200


class Readers(Base):
    def readers(self) -> list[str]:
        """The readers' names. A reader is made by their first interest or marking."""
        return readers.names(self.database)

    def reader(self, name: str) -> ReaderProfile:
        """A reader's interests, and how much they have read."""
        return readers.profile(self.database, _checked(name))

    def like(self, name: str, *subjects: str, weight: float = 1.0) -> None:
        """State interests: concepts, or relations such as `"crane -related_to-> motor"`. Below 0 is a dislike."""
        liked = [interests.stated(subject, weight) for subject in subjects]
        readers.change_interests(self.database, _checked(name), lambda held: interests.merged(held, liked))

    def dislike(self, name: str, *subjects: str, weight: float = 1.0) -> None:
        """State what a reader wants less of."""
        self.like(name, *subjects, weight=-abs(weight))

    def forget(self, name: str, *subjects: str) -> None:
        """Remove likes and dislikes, whether stated or inferred."""
        names = {interests.stated(subject, 1).name for subject in subjects}
        if missing := names - {interest.name for interest in self.reader(name).interests}:
            raise NotFoundError(f"'{name}' has no interest '{min(missing)}', so nothing was removed.")
        readers.change_interests(self.database, _checked(name), lambda held: [i for i in held if i.name not in names])

    def feedback(self, name: str, collection: str, document: str, position: int | None = None, *, more: bool) -> None:
        """Ask for more or less like a document, or like its sentence at `position`, counted from 0."""
        (report,) = self.reports(collection, [document])
        sentences = report.sentences if position is None else [_sentence(report, position)]
        if not interests.key_concepts(sentences):
            raise UsageError("That text names no concept to learn from. Choose another sentence.")
        readers.change_interests(self.database, _checked(name), lambda i: interests.after_feedback(i, sentences, more))

    def suggest(self, collection: str, limit: int = 20, reader: str | None = None) -> list[ConceptVote]:
        """A collection's key concepts to pick interests from, without those that `reader` has already."""
        held = {interest.name for interest in self.reader(reader).interests} if reader else set()
        reports = self.sample(collection)
        votes = graphs.vote(self.database, [report.key for report in reports]).concepts
        return interests.suggestions([vote for vote in votes if vote.name not in held], reports, limit)

    def sample(self, collection: str, size: int = 200) -> list[Report]:
        """One report for each of up to `size` distinct texts. Origins are hashes, so the lowest are a fair sample."""
        self._refresh(collection)
        ids = {entry.origin: entry.id for entry in reversed(self.documents(collection))}
        return self.reports(collection, sorted(ids[origin] for origin in sorted(ids)[:size]))

    def expand(self, collection: str, about: str | None = None, reader: str | None = None) -> tuple[Vote, Focus | None]:
        """The vote of a collection's `sample`, and its expansion toward a topic and a reader's interests, if any."""
        from graphstore.summarize.expansion import expand

        reports = self.sample(collection)
        vote = graphs.vote(self.database, [report.key for report in reports])
        return vote, expand(reports, vote, about, self.reader(reader).interests if reader else [])

    def mark_read(self, name: str, collection: str, documents: Iterable[str] | None = None) -> int:
        """Record that a reader has read these documents, or the whole collection. Returns how many they are."""
        stored = [entry.id for entry in self.documents(collection)]
        wanted = stored if documents is None else sorted({documents} if isinstance(documents, str) else {*documents})
        if missing := set(wanted).difference(stored):
            raise NotFoundError(f"'{collection}' has no document '{min(missing)}', so nothing was marked.")
        reports = stored_documents.load(self.database, [key_of(collection, id) for id in wanted])
        readers.add_seen(self.database, _checked(name), map(knowledge.sighting, reports))
        return len(wanted)

    def mark_sentence_read(self, name: str, collection: str, document: str, position: int) -> None:
        """Record that a reader has read one sentence. Positions count from 0."""
        (report,) = self.reports(collection, [document])
        readers.add_seen(self.database, _checked(name), [knowledge.sighting(report, [_sentence(report, position)])])

    def mark_briefing_read(self, name: str, briefing: Briefing, briefed: Sequence[Report] = ()) -> int:
        """Record that a reader has read a briefing, and return how many stored sentences that marked.

        `briefed` are the reports that it spoke for: until one of them changes, they hold nothing new for the reader.
        """
        covered = {report.key: report for report in briefed}
        cited = {key_of(source.collection, source.document) for source in briefing.sources}
        reports = [*covered.values(), *stored_documents.load(self.database, sorted(cited - covered.keys()))]
        history = [knowledge.sighting(r, knowledge.told(briefing, r), r.key in covered) for r in reports]
        readers.add_seen(self.database, _checked(name), [seen for seen in history if seen.sentences or seen.briefed])
        return sum(len(seen.sentences) for seen in history)

    def mark_unread(
        self, name: str, collection: str | None = None, documents: Iterable[str] | None = None, mark: int | None = None
    ) -> int:
        """Undo markings: those of a collection or its documents, the one numbered `mark`, or by default the last.

        Returns how many documents that touched.
        """
        read = self.reader(name).read
        ids = None if documents is None else [documents] if isinstance(documents, str) else list(documents)
        if read and collection is None and ids is None and mark is None:
            mark = read[0].mark
        if not read or not (count := readers.remove_seen(self.database, _checked(name), mark, collection, ids)):
            raise NotFoundError(f"'{name}' has no such marking to undo; `graphstore reader show` lists them.")
        return count

    def reader_model(self, name: str, reports: Sequence[Report]) -> tuple[list[Interest], Knowledge]:
        """A reader's interests, and their knowledge as far as it bears on these reports."""
        reader = self.export_reader(name)
        return reader.interests, knowledge.recall(reader.seen, reports)

    def export_reader(self, name: str) -> Reader:
        """All that is stored of a reader. As JSON, it is what `import_reader` reads."""
        return readers.load(self.database, _checked(name))

    def import_reader(self, reader: Reader | str | os.PathLike[str], *, replace: bool = False) -> str:
        """Store an exported reader, or the one in a JSON file, and return the name. Only `replace` overwrites one."""
        if not isinstance(reader, Reader):
            reader = _decoded(Path(reader))
        name = _checked(reader.name)
        if not replace and name in self.readers():
            raise UsageError(f"There is a reader '{name}' already; replace it, or change the name in the file.")
        if any(len(seen.facts) % 4 for seen in reader.seen):
            raise UsageError(f"The reading history of '{name}' is damaged; export it again.")
        tidied = [msgspec.structs.replace(interests.stated(i.name, i.weight), basis=i.basis) for i in reader.interests]
        readers.save(self.database, Reader(name, interests.merged([], tidied), reader.seen))
        return name

    def delete_reader(self, name: str) -> None:
        """Delete a reader with their interests and history."""
        readers.delete(self.database, _checked(name))


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise UsageError(f"A reader's name must have 1 to {LONGEST_NAME} printable characters.")
    return name


def _sentence(report: Report, position: int) -> Sentence:
    if not 0 <= position < len(report.sentences):
        raise NotFoundError(f"'{report.document.id}' has no such sentence: it has {len(report.sentences)}.")
    return report.sentences[position]


def _decoded(path: Path) -> Reader:
    from graphstore.provenance.summaries import reading
    from graphstore.readers.characters import decode

    with reading(path) as data:
        try:
            return msgspec.json.decode(decode(data), type=Reader)
        except (msgspec.DecodeError, RecursionError) as error:
            raise UsageError(f"{path} is not an exported reader: {error}.") from error
