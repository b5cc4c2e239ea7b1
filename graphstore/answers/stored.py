"""Which stored documents are read for a question."""

from typing import TYPE_CHECKING

from graphstore.answers.aspects import aspect_of
from graphstore.answers.questions import telling_words
from graphstore.model.documents import Report
from graphstore.model.reports import key_of
from graphstore.notices import log
from graphstore.store import documents, search

if TYPE_CHECKING:
    from graphstore.store.database import Database

WHOLE = 60
"""A collection of up to this many documents is read whole."""
SEARCHED = 24
"""Of a larger one, only this many are: those that best match the question's words."""
NEWEST = 6
"""And this many more: the newest of those that match well, which may have overtaken the others."""


def likely_reports(
    database: "Database", collection: str, question: str, among: list[str] | None = None
) -> list[Report]:
    """The reports that may answer, oldest first. They are of the whole collection, or of the ids in `among`."""
    (row,) = database.read("answers/documents", collection=collection, most=WHOLE)
    if not row["size"]:
        documents.catalog(database, collection)
    ids, size = (among, len(among)) if among else (row["ids"], row["size"])
    if size > WHOLE:
        ids = _likely_ids(database, collection, question, among or [], row["size"])
        log.info("Read the %d of %s documents that best match the question.", len(ids), f"{size:,}")
    reports = documents.load(database, [key_of(collection, id) for id in ids])
    return sorted(reports, key=lambda report: (report.document.date or "~", report.document.id))


def _likely_ids(database: "Database", collection: str, question: str, among: list[str], size: int) -> list[str]:
    words, aspect = telling_words(question), aspect_of(question)
    if aspect:
        named = " ".join(match[0] for match in aspect.mentions(question))
        if all(word.lower() in named for word in words):
            words = sorted(aspect.strong)
    wants_latest = bool(aspect and aspect.recency > 1)
    most, allowed = SEARCHED * (40 if wants_latest else 4), set(among)
    best = search.best_documents(database, " ".join(words), collection, size if among else most)
    best = [id for id in best if id in allowed or not among][:most]
    if words and not best:
        return []
    limit = NEWEST if best else SEARCHED
    (newest,) = database.read("answers/newest", collection=collection, ids=best or among, limit=limit)
    return list(dict.fromkeys(best[:SEARCHED] + newest["ids"]))
