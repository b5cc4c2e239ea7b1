"""The words that stand for a document without a title, and for a reader's marking."""

from collections.abc import Iterable

from graphstore.api.session import Session
from graphstore.audience.history import checked_name
from graphstore.model.readers import Marked
from graphstore.model.reports import key_of
from graphstore.store import documents, readers
from graphstore.text.hashes import fingerprint

OPENING_CHARACTERS = 80


def openings(session: Session, collection: str, ids: Iterable[str]) -> dict[str, str]:
    """The first words of each of these documents, by its id."""
    keys = [key_of(collection, id) for id in ids]
    rows = session.database.read("documents/openings", keys=keys, length=OPENING_CHARACTERS + 1) if keys else []
    return {row["id"]: _shortened(row["text"] or "") for row in rows}


def markings(session: Session, name: str, marks: Iterable[int]) -> list[Marked]:
    """What the markings with these numbers cover in each document. Sentences that are no longer stored are left out."""
    wanted = set(marks)
    history = [seen for seen in readers.load(session.database, checked_name(name)).seen if seen.mark in wanted]
    partly = {key_of(seen.collection, seen.document) for seen in history if seen.sentences and not seen.whole}
    held = {report.key: report.sentences for report in documents.load(session.database, sorted(partly))}
    found = []
    for seen in history:
        sentences = () if seen.whole else held.get(key_of(seen.collection, seen.document), ())
        texts = {s.position: s.text for s in sentences if fingerprint(s.text) in seen.sentences}
        found.append(Marked(seen.mark, seen.collection, seen.document, seen.whole, texts))
    return found


def _shortened(text: str) -> str:
    if len(text) <= OPENING_CHARACTERS:
        return " ".join(text.split())
    return f"{' '.join(text.split()[:-1]) or text.strip()}…"
