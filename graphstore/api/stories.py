"""Group a collection into stories."""

from collections.abc import Iterable

from graphstore.api.session import Session
from graphstore.model.catalog import Entry
from graphstore.model.stories import Story


def stories(session: Session, collection: str, ids: Iterable[str] | None = None) -> list[Story]:
    """The stories of a collection, or of some of its documents, by falling number of distinct texts.

    Each document is in exactly one. A label is saved when it is first given, and lasts as reports are added.
    """
    from graphstore.stories.stored import stories_of

    session._refresh(collection)
    return stories_of(session.database, collection, ids)


def story(session: Session, collection: str, name: str | int) -> Story:
    """One story: by its number in `stories` (from 1), its label, or words that only its label has."""
    from graphstore.stories.grouping import pick

    return pick(stories(session, collection), name)


def documents(session: Session, collection: str, name: str | None) -> list[Entry]:
    """The documents of one story, or with no name of the whole collection. Their origins are current."""
    session._refresh(collection)
    told = set(story(session, collection, name).documents) if name else None
    return [entry for entry in session.documents(collection) if told is None or entry.id in told]
