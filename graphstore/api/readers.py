"""Readers: their interests, and what they have read."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from graphstore.api import stories
from graphstore.api.session import Session
from graphstore.audience import history, interests, knowledge
from graphstore.audience.history import checked_name
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.briefings import BriefingRecord
from graphstore.model.documents import Report, Sentence
from graphstore.model.graphs import ConceptVote, Vote
from graphstore.model.readers import Focus, Interest, Reader, ReaderProfile
from graphstore.model.reports import key_of
from graphstore.store import documents as stored_documents
from graphstore.store import graphs
from graphstore.store import readers as stored_readers
from graphstore.text.spelling import known_as

SAMPLED_TEXTS = 200


def readers(session: Session) -> list[str]:
    """The readers' names. A reader is made by their first interest or marking."""
    return stored_readers.names(session.database)


def reader(session: Session, name: str) -> ReaderProfile:
    """A reader's interests, and how much they have read."""
    return stored_readers.profile(session.database, checked_name(name))


def like(session: Session, name: str, *subjects: str, weight: float = 1.0) -> None:
    """State interests: concepts, or relations such as `"crane -related_to-> motor"`. Below 0 is a dislike."""
    liked = [interests.stated(subject, weight) for subject in subjects]
    stored_readers.change_interests(session.database, checked_name(name), lambda held: interests.merged(held, liked))


def dislike(session: Session, name: str, *subjects: str, weight: float = 1.0) -> None:
    """State what a reader wants less of."""
    like(session, name, *subjects, weight=-abs(weight))


def forget(session: Session, name: str, *subjects: str) -> None:
    """Remove likes and dislikes, whether stated or inferred."""
    names = {interests.stated(subject, 1).name for subject in subjects}
    if missing := names - {interest.name for interest in reader(session, name).interests}:
        raise NotFoundError(f"'{name}' has no interest '{min(missing)}', so nothing was removed.")
    stored_readers.change_interests(
        session.database, checked_name(name), lambda held: [i for i in held if i.name not in names]
    )


def feedback(
    session: Session, name: str, collection: str, document: str, position: int | None = None, *, more: bool
) -> None:
    """Ask for more or less like a document, or like its sentence at `position`, counted from 0."""
    (report,) = session.reports(collection, [document])
    sentences = report.sentences if position is None else [_sentence(report, position)]
    if not interests.key_concepts(sentences):
        raise UsageError("That text names no concept to learn from. Choose another sentence.")
    stored_readers.change_interests(
        session.database, checked_name(name), lambda i: interests.after_feedback(i, sentences, more)
    )


def suggest(
    session: Session, collection: str, limit: int = 20, reader: str | None = None, story: str | None = None
) -> list[ConceptVote]:
    """A collection's key concepts to pick interests from, without those that `reader` has already."""
    held = {interest.name for interest in _interests(session, reader)}
    reports = sample(session, collection, story=story)
    votes = graphs.vote(session.database, [report.key for report in reports]).concepts
    return interests.suggestions([vote for vote in votes if vote.name not in held], reports, limit)


def sample(session: Session, collection: str, size: int = SAMPLED_TEXTS, story: str | None = None) -> list[Report]:
    """One report for each of up to `size` distinct texts. Origins are hashes, so the lowest are a fair sample."""
    ids = {entry.origin: entry.id for entry in reversed(stories.documents(session, collection, story))}
    return session.reports(collection, sorted(ids[origin] for origin in sorted(ids)[:size]))


def expand(
    session: Session, collection: str, about: str | None = None, reader: str | None = None, story: str | None = None
) -> tuple[Vote, Focus | None]:
    """The vote of a collection's `sample`, and its expansion toward a topic and a reader's interests, if any."""
    from graphstore.audience import expansion

    reports = sample(session, collection, story=story)
    vote = graphs.vote(session.database, [report.key for report in reports])
    return vote, expansion.expand(reports, vote, about, _interests(session, reader))


def mark_read(session: Session, name: str, collection: str, documents: Iterable[str] | None = None) -> int:
    """Record that a reader has read these documents, or the whole collection. Returns how many they are."""
    stored = [entry.id for entry in session.documents(collection)]
    wanted = stored if documents is None else sorted({documents} if isinstance(documents, str) else {*documents})
    if missing := set(wanted).difference(stored):
        raise NotFoundError(f"'{collection}' has no document '{min(missing)}', so nothing was marked.")
    reports = stored_documents.load(session.database, [key_of(collection, id) for id in wanted])
    stored_readers.add_seen(session.database, checked_name(name), map(knowledge.sighting, reports))
    return len(wanted)


def mark_sentence_read(session: Session, name: str, collection: str, document: str, position: int) -> None:
    """Record that a reader has read one sentence. Positions count from 0."""
    (report,) = session.reports(collection, [document])
    stored_readers.add_seen(
        session.database, checked_name(name), [knowledge.sighting(report, [_sentence(report, position)])]
    )


def mark_briefing_read(session: Session, name: str, briefing: BriefingRecord) -> int:
    """Record that a reader has read a briefing, and return how many stored sentences that marked."""
    return history.mark_briefing(session.database, name, briefing)


def mark_unread(
    session: Session,
    name: str,
    collection: str | None = None,
    documents: Iterable[str] | None = None,
    mark: int | None = None,
) -> int:
    """Undo markings: those of a collection or its documents, the one numbered `mark`, or by default the last.

    Returns how many documents that touched.
    """
    read = reader(session, name).read
    ids = None if documents is None else [documents] if isinstance(documents, str) else list(documents)
    if read and collection is None and ids is None and mark is None:
        mark = read[0].mark
    if not read or not (
        count := stored_readers.remove_seen(session.database, checked_name(name), mark, collection, ids)
    ):
        raise NotFoundError(f"'{name}' has no such marking to undo; `graphstore reader show` lists them.")
    return count


def export_reader(session: Session, name: str) -> Reader:
    """All that is stored of a reader. As JSON, it is what `import_reader` reads."""
    return stored_readers.load(session.database, checked_name(name))


def import_reader(session: Session, reader: Reader | str | os.PathLike[str], *, replace: bool = False) -> str:
    """Store an exported reader, or the one in a JSON file, and return the name. Only `replace` overwrites one."""
    if not isinstance(reader, Reader):
        reader = _decoded(Path(reader))
    name = checked_name(reader.name)
    if not replace and known_as(name, everyone := readers(session)) in everyone:
        raise UsageError(f"There is a reader '{name}' already; replace it, or change the name in the file.")
    if any(len(seen.facts) % 4 for seen in reader.seen):
        raise UsageError(f"The reading history of '{name}' is damaged; export it again.")
    tidied = [msgspec.structs.replace(interests.stated(i.name, i.weight), basis=i.basis) for i in reader.interests]
    stored_readers.save(session.database, Reader(name, interests.merged([], tidied), reader.seen))
    return name


def delete_reader(session: Session, name: str) -> None:
    """Delete a reader with their interests and history."""
    stored_readers.delete(session.database, checked_name(name))


def _interests(session: Session, name: str | None) -> Sequence[Interest]:
    return reader(session, name).interests if name else []


def _sentence(report: Report, position: int) -> Sentence:
    if not 0 <= position < len(report.sentences):
        raise NotFoundError(f"'{report.document.id}' has no such sentence: it has {len(report.sentences)}.")
    return report.sentences[position]


def _decoded(path: Path) -> Reader:
    from graphstore.formats.characters import decode
    from graphstore.provenance.summaries import reading

    with reading(path) as data:
        try:
            return msgspec.json.decode(decode(data), type=Reader)
        except (msgspec.DecodeError, RecursionError) as error:
            raise UsageError(f"{path} is not an exported reader: {error}.") from error
