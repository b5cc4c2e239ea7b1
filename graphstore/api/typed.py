"""Turn the parameters of a named query, as a person types them, into the names that the store has."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, get_args

from graphstore.api import entities
from graphstore.api.events import period_of
from graphstore.api.session import Session
from graphstore.entities.spelling import key_of_name, nearest, typed_forms
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.entities import EntityKind
from graphstore.model.queries import NamedQuery
from graphstore.store import aliases, documents, readers
from graphstore.text.words import ALPHANUMERIC, singular

_EVERYDAY = 42
"""A word at least this frequent, as in `Sentence.zipf`, is too general to tie two things together."""
_KINDS = {"people": "person", "organization": "organisation", "company": "organisation", "location": "place"}


class _Known(NamedTuple):
    """A concept, with the key and kind of each entity that goes by it."""

    name: str
    entities: list[list[str]]


def understood(session: Session, query: NamedQuery, given: dict[str, object]) -> dict[str, object]:
    """A name that matches nothing is an error, since it must not pass for an empty answer."""
    texts = {key: " ".join(value.split()) for key, value in given.items() if isinstance(value, str)}
    values = given | texts
    if reader := texts.get("reader"):
        values["reader"] = readers.profile(session.database, reader).name
    for key, end in (("since", 0), ("until", 1)):
        if texts.get(key) or (key in texts and _is_required(query, key)):
            values[key] = period_of(texts[key], key)[end]
    if kind := singular(texts.get("kind", "").lower()):
        values["kind"] = kind = _KINDS.get(kind, kind)
        if kind not in get_args(EntityKind):
            raise UsageError(f"kind must be one of {', '.join(get_args(EntityKind))}.")
    if part := texts.get("containing", "").lower():
        values["containing"] = singular(part) if part.startswith(singular(part)) else part.removesuffix("ies")
    if "collection" not in given:
        return values | ({"concept": _anywhere(session, texts["concept"])} if "concept" in texts else {})
    names = [found.name for found in documents.collections(session.database)]
    values["collection"] = collection = _among(str(given["collection"]), names) or str(given["collection"])
    if collection not in names or any(texts.get(key) is not None for key in ("document", "other", "source")):
        entries = session.documents(collection)
        for key in {"document", "other"} & texts.keys():
            values[key] = _one_of(str(given[key]), [entry.id for entry in entries], collection, "document")
        if texts.get("source"):
            values["source"] = _one_of(texts["source"], [e.source or e.id for e in entries], collection, "source")
    for key in ("entity", "concept", "with", "to"):
        if not texts.get(key) and not _is_required(query, key):
            continue
        if key == "entity":
            values[key] = entities.the_one(session, collection, texts[key])[1].name
        else:
            found = _meant(session, collection, texts[key], query)
            values[key] = found if f"[] + ${key}" in query.cypher else found[0]
    if "avoid" in texts:
        values["avoid"] = [texts["avoid"], *_everyday(session, collection)]
    return values


def _is_required(query: NamedQuery, key: str) -> bool:
    return any(parameter.name == key and parameter.default is None for parameter in query.parameters)


def _among(typed: str, names: Iterable[str]) -> str | None:
    """The name itself, or else the only one that differs from it in no more than case and spaces."""
    alike = {name for name in names if name.casefold().split() == typed.casefold().split()}
    return typed if typed in alike else alike.pop() if len(alike) == 1 else None


def _one_of(typed: str, names: list[str], collection: str, what: str) -> str:
    if found := _among(typed, names):
        return found
    raise _unknown(f"'{collection}' has no {what}", typed, names, "`graphstore list` shows them")


def _unknown(lacking: str, typed: str, names: Sequence[str], remedy: str) -> NotFoundError:
    near = nearest(typed, {name: name for name in reversed(names[:20_000])})
    return NotFoundError(f"{lacking} '{typed}'" + (f". Did you mean {' or '.join(near)}?" if near else f"; {remedy}."))


def _words(name: str) -> str:
    """A name's words in the singular, with a space on either side of each."""
    return f" {' '.join(map(singular, key_of_name(name).split()))} "


def _concepts(session: Session, collection: str, parts: list[str]) -> list[_Known]:
    rows = session.database.read("lookup/concepts", collection=collection, parts=parts)
    return [_Known(*found) for row in rows for found in row["concepts"]]


def _parts(name: str) -> list[str]:
    """Letters that any form of a name holds: the start of its longest word, which a plural leaves alone."""
    word = max(ALPHANUMERIC.findall(name.lower()), key=len, default=name.lower())
    return [word[:4], singular(word)[:4]]


def _meant(session: Session, collection: str, typed: str, query: NamedQuery) -> list[str]:
    """The concepts and entities that a typed name stands for, the nearest first.

    A query that finds sentences also gets the longer names that hold it. Any but `kinds` and `path` gets its kinds.
    """
    name = typed.lower().replace("\\", " ")
    if not 0 < len(name) <= 500 or not key_of_name(name):
        raise UsageError("A concept's name must have a letter or a digit, and at most 500 characters.")
    name = aliases.load(session.database, collection).get(name, name)
    words, of_sentences = _words(name), "NAMES" in query.cypher
    loose = entities.bearers(session, collection, name)
    forms = {key: {key_of_name(form) for form in (entity.name, *entity.aliases)} for key, entity in loose.items()}
    parts = [*_parts(name), *(part for e in loose.values() for form in (e.name, *e.aliases) for part in _parts(form))]
    known = _concepts(session, collection, sorted(set(parts)))
    holding = [concept for concept in known if words in _words(concept.name)]
    is_entity = any(not own.isdisjoint(typed_forms(name)) for own in forms.values())
    is_name = loose and (is_entity or all(concept.entities for concept in holding))
    key, entity = entities.the_one(session, collection, name) if is_name else ("", None)
    own = [
        concept.name
        for concept in known
        if [found for found, _ in concept.entities] == [key] or (entity and _words(concept.name) == _words(entity.name))
    ]
    # Another person's name is never a form of this one, and a surname is ambiguous where the entity is not.
    holding = [concept for concept in holding if all(kind != "person" for _, kind in concept.entities)]
    same = [concept.name for concept in holding if _words(concept.name) == words]
    if entity and entity.kind == "person":
        holding = []
    found = own + same
    if of_sentences:
        is_phrase = " " in name and (
            holding or session.database.read("lookup/phrase", collection=collection, phrase=singular(name))
        )
        start = [name if entity else singular(name)] if is_phrase else []
        is_person = entity is not None and entity.kind == "person"
        found = [
            *start,
            *([entity.name] if entity else []),
            *(same if is_person else found),
            *(c.name for c in holding),
        ]
    elif not found or query.name == "related":
        found += [concept.name for concept in holding if not found or _words(concept.name).endswith(words)]
    if same and not entity and query.name not in ("kinds", "path"):
        found += [row["name"] for row in session.database.read("lookup/kinds", collection=collection, names=same)]
    if entity and not found:
        # The graph has this name only in pieces.
        found = [concept.name for concept in known if _words(concept.name) in _words(entity.name)]
    if not found:
        names = [found.name for found in entities.entities(session, collection, limit=2000)]
        names += [concept.name for concept in _concepts(session, collection, [""])]
        raise _unknown(f"'{collection}' has no concept", typed, names, "the query `concepts` lists them")
    return list(dict.fromkeys(found))


def _anywhere(session: Session, typed: str) -> list[str]:
    start = min(typed.lower().removeprefix("the "), singular(typed.lower()), key=len)[:2]
    names = (
        [name for row in session.database.read("lookup/anywhere", start=start) for name in row["names"]]
        if start
        else []
    )
    if found := [name for name in names if _words(name) == _words(typed)]:
        return found
    raise _unknown("No collection has the concept", typed, names, "the query `concepts` lists a collection's")


def _everyday(session: Session, collection: str) -> list[str]:
    from graphstore.text.frequencies import zipf_of

    known = _concepts(session, collection, [""])
    return [name for name, own in known if " " not in name and not own and zipf_of(name, "en") >= _EVERYDAY]
