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
SEARCHED = 30
"""Of a larger one, only this many are: those that best match the question's words."""


def likely_reports(database: "Database", collection: str, question: str) -> list[Report]:
    """The reports that may answer, oldest first."""
    (row,) = database.read("answers/documents", collection=collection, most=WHOLE)
    if not row["size"]:
        documents.catalog(database, collection)
    ids = row["ids"]
    if row["size"] > WHOLE:
        words = telling_words(question)
        aspect = aspect_of(question)
        cues = sorted(aspect.strong) if aspect and len(words) <= 1 else []
        ids = search.best_documents(database, " ".join(words + cues), collection, SEARCHED)
        log.info("Read the %d of %s documents that best match the question.", len(ids), f"{row['size']:,}")
    reports = documents.load(database, [key_of(collection, id) for id in ids])
    return sorted(reports, key=lambda report: (report.document.date or "~", report.document.id))
