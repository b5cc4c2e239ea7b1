"""Cited briefings of a collection, or of inputs that are stored on the way."""

from collections.abc import Callable, Iterable
from typing import Unpack

from graphstore.api.documents import Source, ingest
from graphstore.api.session import Session
from graphstore.briefing.request import checked
from graphstore.briefing.result import Briefing
from graphstore.errors import UnreadableError
from graphstore.model.briefings import Options
from graphstore.model.catalog import Ingested

Deliver = Callable[[Briefing], object]


def summarize(
    session: Session, collection: str, *, deliver: Deliver | None = None, **options: Unpack[Options]
) -> Briefing:
    """A cited briefing of a stored collection. `graphstore.model.briefings.Options` describes the options.

    `deliver` gets the briefing before `mark_read` takes effect, so that one that fails to arrive stays unread.
    """
    from graphstore.briefing import pipeline

    request = checked(options)
    session._refresh(collection)
    return pipeline.run(session.database, {collection: session.documents(collection)}, request, None, deliver)


def brief(
    session: Session,
    sources: Source | Iterable[Source] | Ingested,
    collection: str | None = None,
    *,
    deliver: Deliver | None = None,
    **options: Unpack[Options],
) -> Briefing:
    """Store the inputs as `ingest` does, and brief exactly those: story by story, if they are mixed.

    For the other options of `ingest`, call it first and pass its result. The rest is as in `summarize`.
    """
    from graphstore.briefing import pipeline

    request = checked(options)
    ingested = sources if isinstance(sources, Ingested) else ingest(session, sources, collection, briefing=True)
    if not ingested.collections:
        first = next((f" ({skipped.path}: {skipped.reason})" for skipped in ingested.skipped), "")
        raise UnreadableError(f"There is nothing to brief, since no input held a readable report{first}.")
    session._refresh(*ingested.collections)
    wanted = {name: set(ids) for name, ids in ingested.collections.items()}
    held = {name: [entry for entry in session.documents(name) if entry.id in ids] for name, ids in wanted.items()}
    return pipeline.run(session.database, held, request, ingested, deliver)
