"""Document graphs, their similarity, and a collection's cohesion and core."""

import os
from pathlib import Path

from graphstore.api import stories
from graphstore.api.session import Session
from graphstore.entities.voting import with_entities
from graphstore.errors import NotFoundError, UnreadableError, UsageError
from graphstore.model.documents import Document, Report, Skipped
from graphstore.model.graphs import Cohesion, Comparison, Graph, Vote, graph_of
from graphstore.model.inputs import Input, ReadOptions
from graphstore.model.reports import key_of
from graphstore.notices import log
from graphstore.store import documents, entities, graphs

Text = str | os.PathLike[str] | tuple[str, str] | Document
"""A file, `"COLLECTION:ID"`, the same as a pair, or a document made in Python."""


def report(session: Session, text: Text) -> Report:
    """One document with its sentences. A file or a `Document` is analysed, and not stored."""
    return _stored(session, text) or _unstored(session, text, None)


def graph(session: Session, text: Text) -> Graph:
    """One document's concepts and relations."""
    return graph_of(report(session, text))


def compare(session: Session, a: Text, b: Text) -> Comparison:
    """Equations 1 and 2 of the first paper. A file beside a stored document gets that collection's aliases."""
    stored = [_stored(session, a), _stored(session, b)]
    collection = next((report.document.collection for report in stored if report), None)
    first, second = (
        report.key if report else graph_of(_unstored(session, text, collection))
        for report, text in zip(stored, (a, b), strict=True)
    )
    return graphs.compare(session.database, first, second)


def cohesion(session: Session, collection: str, sample: int = graphs.SAMPLE, story: str | None = None) -> Cohesion:
    """The mean F of pairs of distinct texts, and whether that makes them similar or diverse."""
    if not 2 <= sample <= 500:
        raise UsageError("The sample must be of 2 to 500 texts.")
    return graphs.cohesion(session.database, stories.documents(session, collection, story), sample)


def core(session: Session, collection: str, threshold: float = 0.5) -> Vote:
    """The concepts and relations that more than this share of the distinct texts have. An entity is one concept."""
    if not 0 <= threshold < 1:
        raise UsageError("The threshold must be at least 0 and under 1.")
    session._resolve(collection)
    entries = session.documents(collection)
    least = int(threshold * len({entry.origin for entry in entries})) + 1
    keys = [entry.key for entry in entries]
    vote = graphs.vote(session.database, keys, least)
    if vote.origins > 1:
        vote = with_entities(vote, entities.votes(session.database, collection, keys))
    return vote.core(threshold)


def _stored(session: Session, text: Text) -> Report | None:
    if isinstance(text, tuple):
        return session.reports(text[0], [text[1]])[0]
    if not isinstance(text, str) or text == "-" or os.path.lexists(text) or ":" not in text:
        return None
    # Both a collection's name and an id may hold colons.
    keys = [key_of(text[:i], text[i + 1 :]) for i, letter in enumerate(text) if letter == ":"]
    if found := next(documents.load(session.database, keys), None):
        return found
    from graphstore.formats.inputs import is_address

    if is_address(text):
        return None
    raise NotFoundError(f"'{text}' is neither a file nor a stored COLLECTION:ID; `graphstore list` shows those.")


def _unstored(session: Session, text: Text, collection: str | None) -> Report:
    from graphstore.formats.inputs import find, read

    assert not isinstance(text, tuple)
    if not isinstance(text, Document):
        if Path(text).is_dir():
            raise UsageError(f"{text} is a folder; name one file, or ingest it and give COLLECTION:ID.")
        (input,) = find(os.fspath(text))
        results = list(read(input, ReadOptions(briefings=True))) if isinstance(input, Input) else [input]
        held = [result for result in results if isinstance(result, Document)]
        if len(own := [document for document in held if document.named_by != "quote"]) == 1 < len(held):
            log.info("%s also quotes other mails, which `ingest` stores as documents of their own.", text)
            held = own
        if len(held) > 1:
            raise UsageError(f"{text} holds {len(held)} documents; ingest it and give COLLECTION:ID.")
        if not held:
            reasons = (result.reason for result in results if isinstance(result, Skipped))
            raise UnreadableError(f"{text}: {next(reasons, 'it has no text')}.")
        text = held[0]
    try:
        return session._parse(text, collection)
    except UnreadableError as error:
        raise UnreadableError(f"{text.path or text.id}: {error}.") from error
