"""The stories of stored documents, whose labels last from one call to the next."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from graphstore.errors import DatabaseError, NotFoundError
from graphstore.model.documents import Report
from graphstore.model.reports import key_of
from graphstore.model.stories import Story
from graphstore.notices import log, progress
from graphstore.store import documents
from graphstore.store.stories import load_names, save_names
from graphstore.stories.grouping import group

if TYPE_CHECKING:
    from graphstore.store.database import Database


def stories_of(
    database: "Database", collection: str, ids: Iterable[str] | None = None, loaded: Mapping[str, Report] | None = None
) -> list[Story]:
    """The stories of a collection, or of some of its documents, which may be `loaded` by key. New labels are saved."""
    wanted = [entry.id for entry in documents.catalog(database, collection)] if ids is None else sorted(set(ids))
    known = load_names(database, collection)
    at_hand = filter(None, (loaded.get(key_of(collection, id)) for id in wanted)) if loaded else None
    found, names = group(at_hand or _each_report(database, collection, wanted), known)
    if ids is not None and (missing := set(wanted).difference(*(story.documents for story in found))):
        raise NotFoundError(f"'{collection}' has no document '{min(missing)}'; `graphstore list` shows the ids.")
    # A briefing of one story shows no label, so it need not wait for the write lock.
    if ids is None or len(found) > 1:
        try:
            save_names(database, collection, {id: name for id, name in names.items() if known.get(id) != name})
        except DatabaseError as error:
            log.warning("The stories' labels were not saved, and may change. %s", error)
    return found


def _each_report(database: "Database", collection: str, ids: list[str]) -> Iterator[Report]:
    with progress("Reading", len(ids), "documents") as advance:
        for report in documents.load(database, (key_of(collection, id) for id in ids)):
            yield report
            advance(1)
