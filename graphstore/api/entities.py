"""Who is who in a collection."""

from typing import get_args

from graphstore.api.session import Session
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.entities import Entity, EntityKind, Portrait
from graphstore.notices import log
from graphstore.store import entities as stored

READ_SENTENCES = 500
"""A portrait is drawn from this many of an entity's first sentences, and as many of its last."""


def entities(
    session: Session, collection: str, *, kind: EntityKind | None = None, limit: int | None = None
) -> list[Entity]:
    """The people, organisations and places that a collection's reports name, the most important first."""
    if kind not in (None, *get_args(EntityKind)):
        raise UsageError(f"The kind must be one of {', '.join(get_args(EntityKind))}.")
    if limit is not None and limit < 1:
        raise UsageError("The limit must be at least 1.")
    session._resolve(collection)
    if not (found := stored.listed(session.database, collection, kind, top=limit)):
        session.documents(collection)
    return list(found.values())


def who(session: Session, collection: str, name: str, *, kind: EntityKind | None = None, limit: int = 5) -> Portrait:
    """What the reports tell of one entity, with at most `limit` sentences of what it said and of what was said of it.

    `name` is any form of its name, in any case.
    """
    from graphstore.entities.portraits import portrait

    if limit < 1:
        raise UsageError("The limit must be at least 1.")
    key, entity = the_one(session, collection, name, kind)
    if not (sentences := list(stored.sentences(session.database, collection, key, READ_SENTENCES))):
        raise NotFoundError(f"'{collection}' changed meanwhile; ask again.")
    return portrait(entity, sentences, limit)


def bearers(session: Session, collection: str, name: str, kind: EntityKind | None = None) -> dict[str, Entity]:
    """The entities that go by a name as a person types it, by their keys. One whose own name it is comes first."""
    from graphstore.entities.spelling import key_of_name, typed_forms

    session._resolve(collection)
    for form in typed_forms(name):
        if found := stored.listed(session.database, collection, kind, form):
            return dict(sorted(found.items(), key=lambda item: key_of_name(item[1].name) != form))
    return {}


def the_one(session: Session, collection: str, name: str, kind: EntityKind | None = None) -> tuple[str, Entity]:
    """The key and the entity that a name most likely means. A notice names any others that go by it."""
    from graphstore.entities.spelling import nearest

    if not (found := bearers(session, collection, name, kind)):
        known = entities(session, collection, kind=kind, limit=5000)
        near = nearest(
            name, {form: entity.name for entity in reversed(known) for form in (entity.name, *entity.aliases)}
        )
        hint = f"Did you mean {' or '.join(near)}?" if near else "`graphstore who` lists them."
        raise NotFoundError(
            f"'{collection}' names no {kind or 'person, organisation or place'} '{name.strip()}'. {hint}"
        )
    (key, entity), *others = found.items()
    if others:
        also = ", ".join(f"{other.name} ({other.kind})" for _, other in others[:5])
        log.warning("This is %s. '%s' may also mean %s.", entity.name, name.strip(), also)
    return key, entity
