"""Keep a collection's entities as nodes, and read them back."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from graphstore.model.entities import (
    CitedSentence,
    Entity,
    EntityKind,
    EntitySentence,
    EntityVote,
    FoundIn,
    NamedEntity,
    ReportNames,
    ResolvedEntity,
)
from graphstore.text.hashes import digest

if TYPE_CHECKING:
    from graphstore.store.database import Database, Transaction

_ALL = 2**31 - 1
_decoder = msgspec.msgpack.Decoder(ReportNames)


class NodeRow(NamedTuple):
    """An entity or an event as it is written. Its key is a hash of all the rest, so an unchanged one is left alone."""

    key: str
    node: dict[str, Any]
    edges: list[tuple[str, int, dict[str, Any]]]
    """From sentences: a document's key, a position in it, and the edge's properties."""

    @classmethod
    def of(cls, properties: dict[str, Any], edges: list[tuple[str, int, dict[str, Any]]], **rest: Any) -> "NodeRow":
        key = digest(msgspec.json.encode([properties, edges, rest]).decode())
        return cls(key, {"properties": properties | {"key": key}, **rest}, edges)


def packed(findings: ReportNames) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(findings), 1)


def findings(database: "Database", collection: str, keys: Sequence[str] | None = None) -> list[FoundIn]:
    """Of a whole collection, or of the documents with these keys."""
    found = database.read("entities/findings", collection=collection, keys=keys)
    rows = [row for listing in found for row in listing["documents"]]
    return [
        FoundIn(key, id, origin, date, _decoder.decode(zlib.decompress(data))) for key, id, origin, date, data in rows
    ]


def row_of(entity: ResolvedEntity, ids: Mapping[str, str]) -> NodeRow:
    """`ids` has the id of each document, by its key."""
    edges: dict[tuple[str, int], dict[str, Any]] = {}
    for naming in entity.namings:
        use = naming.use
        edge = edges.setdefault((naming.document, use.position), {})
        if naming.is_sure:
            edge.setdefault("tokens", []).extend((use.start, use.end))
        if use.says:
            edge["says"] = True
        if naming is entity.role:
            edge["gives_role"] = True
    properties = {
        "name": entity.name,
        "kind": entity.kind,
        "aliases": entity.aliases,
        "forms": entity.forms,
        "role": entity.role.use.role if entity.role else None,
        "role_document": ids[entity.role.document] if entity.role else None,
        "weight": entity.weight,
        "texts": entity.texts,
        "sentences": len(edges),
    }
    concepts = sorted({naming.use.concept for naming in entity.namings} - {""})
    return NodeRow.of(properties, [(*place, edge) for place, edge in edges.items()], concepts=concepts)


def by_document(rows: Sequence[NodeRow]) -> list[dict[str, Any]]:
    """The edges from sentences to these nodes, as the queries that create them take them."""
    grouped = defaultdict(list)
    for index, row in enumerate(rows):
        for document, position, properties in row.edges:
            grouped[document].append((position, index, properties))
    return [{"key": key, "edges": edges} for key, edges in grouped.items()]


def create(tx: "Transaction", collection: str, rows: Sequence[NodeRow]) -> dict[str, str]:
    """Returns the element id of each new node, by its key."""
    nodes = [row.node for row in rows]
    (made,) = tx.run("entities/create", collection=collection, entities=nodes, documents=by_document(rows))
    return dict(zip([row.key for row in rows], made["ids"], strict=True))


def listed(
    database: "Database",
    collection: str,
    kind: EntityKind | None = None,
    form: str | None = None,
    top: int | None = None,
) -> dict[str, Entity]:
    """Entities by their keys, most important first. `form` is the key of a name that they go by."""
    found = database.read("entities/list", collection=collection, kind=kind, form=form, top=top or _ALL)
    return {row[-1]: Entity(*row[:-1]) for listing in found for row in listing["entities"]}


def sentences(database: "Database", collection: str, key: str, most: int) -> Iterator[EntitySentence]:
    for row in database.read("entities/sentences", collection=collection, key=key, most=most):
        others = sorted([(name, kind) for name, kind in row["others"]])
        cited = CitedSentence(*row["sentence"])
        yield EntitySentence(cited, row["origin"], row["position"], row["says"], row["gives_role"], others)


def named_in(database: "Database", keys: Iterable[str]) -> dict[tuple[str, int], list[NamedEntity]]:
    """The entities of each sentence of some documents, by the document's key and the sentence's position."""
    found = defaultdict(list)
    for row in database.read("entities/named_in", keys=list(keys)):
        for position, name, kind, aliases, tokens in row["namings"]:
            found[row["key"], position].append(
                NamedEntity(name, kind, aliases, list(zip(tokens[::2], tokens[1::2], strict=True)))
            )
    return dict(found)


def votes(database: "Database", collection: str, keys: Sequence[str]) -> list[EntityVote]:
    """The entities that some documents of a collection name, most important first."""
    return [EntityVote(**row) for row in database.read("entities/concepts", collection=collection, keys=list(keys))]
